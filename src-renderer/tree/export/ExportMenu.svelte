<!-- @component Saves the tree as it is shown. Each choice says beforehand how much of the tree it will hold. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { DropdownMenu } from 'bits-ui';
  import { fileNameOf } from '../../charts/image';
  import Button from '../../components/Button.svelte';
  import { attempt, saveFile } from '../../store.svelte';
  import { allSplits } from '../layout';
  import type { Scene } from '../scene';
  import { fitsPng, pngOf } from './png';
  import { sheetOf } from './sheet';
  import { svgOf } from './svg';
  import { textOf } from './text';

  interface Props {
    scene: Scene;
    name: string;
    /** The diagram's unfolded nodes, if there is a diagram. */
    openNodes: () => Set<number> | undefined;
  }

  interface Choice {
    label: string;
    help: string;
    extension: string;
    content: () => string | Promise<Uint8Array>;
  }

  const { scene, name, openNodes }: Props = $props();

  function pictures(open: Set<number>, suffix: string, help: string): Choice[] {
    return [
      { label: `SVG${suffix}`, help, extension: 'svg', content: () => svgOf(sheetOf(scene, open, name)) },
      {
        label: `PNG${suffix}`,
        help: fitsPng(scene, open) ? help : 'Too large for one image, so the smaller branches are folded',
        extension: 'png',
        content: () => pngOf(scene, open, name),
      },
    ];
  }

  function choices(): Choice[] {
    const all = allSplits(scene.tree);
    const open = openNodes() ?? all;
    return [
      ...pictures(all, '', 'Every node'),
      { label: 'Text', help: 'Every node, indented', extension: 'txt', content: () => textOf(scene, name) },
      ...(open.size < all.size ? pictures(open, ' as folded', 'The nodes that are unfolded in the diagram') : []),
    ];
  }

  const save = ({ extension, content }: Choice): Promise<unknown> =>
    attempt(async () => {
      const made = await content();
      await saveFile(fileNameOf(name, extension), typeof made === 'string' ? new TextEncoder().encode(made) : made);
    });
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}<Button {...props} icon={Download}>Export</Button>{/snippet}
  </DropdownMenu.Trigger>
  <DropdownMenu.Content class="popup" align="end" sideOffset={4} preventScroll={false} aria-label="Export the tree">
    {#each choices() as choice (choice.label)}
      <DropdownMenu.Item class="popup-item" textValue={choice.label} onSelect={() => save(choice)}>
        <div>
          <strong>{choice.label}</strong>
          <p class="help">{choice.help}</p>
        </div>
      </DropdownMenu.Item>
    {/each}
  </DropdownMenu.Content>
</DropdownMenu.Root>

<style>
  strong {
    font-weight: 500;
  }
</style>
