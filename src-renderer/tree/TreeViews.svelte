<!-- @component The views of one tree. They lie on top of each other, so that each is as it was left when it is shown again. -->
<script lang="ts" module>
  export const VIEWS = [
    { value: 'diagram', label: 'Diagram' },
    { value: 'rules', label: 'Rules' },
    { value: 'stability', label: 'Stability' },
  ] as const;

  export type ViewName = (typeof VIEWS)[number]['value'];
</script>

<script lang="ts">
  import { tick } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import type { ModelEntry } from '$shared/protocol';
  import Diagram from './Diagram.svelte';
  import Rules from './rules/Rules.svelte';
  import type { Scene } from './scene';
  import Stability from './stability/Stability.svelte';

  interface Props {
    model: ModelEntry;
    scene: Scene;
    selected: number;
    view: ViewName;
  }

  let { model, scene, selected = $bindable(), view = $bindable() }: Props = $props();
  let diagram: Diagram;
  const visited = new SvelteSet<ViewName>();

  $effect(() => void visited.add(view));

  export const openNodes = (): Set<number> => diagram.openNodes();

  async function locate(): Promise<void> {
    view = 'diagram';
    await tick();
    diagram.focus();
  }
</script>

<div class="views">
  <div hidden={view !== 'diagram'}><Diagram bind:this={diagram} {scene} bind:selected /></div>
  {#if visited.has('rules')}
    <div hidden={view !== 'rules'}>
      <Rules {scene} {selected} onchoose={(leaf) => diagram.show(leaf)} onlocate={locate} />
    </div>
  {/if}
  {#if visited.has('stability')}
    <div hidden={view !== 'stability'}><Stability {model} study={scene.study} /></div>
  {/if}
</div>

<style>
  .views {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .views > div {
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
  }

  [hidden] {
    visibility: hidden;
  }
</style>
