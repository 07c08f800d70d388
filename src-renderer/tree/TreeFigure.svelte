<!-- @component The tree as a still picture. One too large for the room shows its main branches, with the rest counted. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import type { Study } from '$shared/results';
  import type { TreeView } from '$shared/tree-view';
  import Branches from './Branches.svelte';
  import { describeNode, leafCount } from './labels';
  import { CARD, layOut, openToFit, PITCH, type Size } from './layout';
  import Legend from './Legend.svelte';
  import NodeCard from './NodeCard.svelte';
  import { sceneOf } from './scene';

  interface Props {
    tree: TreeView;
    study: Study;
    /** By default, what stays legible when shrunk to a page. */
    room?: Size;
    /** The nodes that may be opened; by default, all. */
    allowed?: Set<number>;
  }

  const { tree, study, room = { width: 1120, height: 1100 }, allowed }: Props = $props();
  const scene = $derived(sceneOf(tree, study));
  const open = $derived(openToFit(tree, room, allowed));
  const { places, width, height } = $derived(layOut(tree, open));
  const shown = $derived([...places.values()]);
  const summary = $derived(
    `${leafCount(scene.leaves[0])}, from ${counted(tree.nodes[0].rows, 'learning row')}.` +
      (shown.length < tree.nodes.length ? ' The main branches are shown; a tab counts the leaves under a node.' : ''),
  );
</script>

<figure>
  <svg viewBox="-1 -1 {width + 2} {height + 2}" width={width + 2} role="list" aria-label="Tree for {study.target}">
    <Branches {scene} {shown} />
    {#each shown as { index, x, depth } (index)}
      <g transform="translate({x - CARD.width / 2} {depth * PITCH})" role="listitem">
        <title>{describeNode(tree, index, study)}</title>
        <NodeCard {scene} {index} open={open.has(index)} selected={false} foldable={false} />
      </g>
    {/each}
  </svg>
  <figcaption>
    <Legend {scene} />
    <p class="help">{summary}</p>
  </figcaption>
</figure>

<style>
  figure {
    break-inside: avoid;
  }

  svg {
    display: block;
    max-width: 100%;
    margin: 0 auto var(--space-2);
  }

  p {
    margin-top: var(--space-1);
  }
</style>
