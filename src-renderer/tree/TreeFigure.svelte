<!-- @component The tree as a still picture. One too large for the room shows its main branches, with the rest counted. -->
<script lang="ts">
  import type { Study } from '$shared/results';
  import type { TreeView } from '$shared/tree-view';
  import { branchShapes, stillCardShapes } from './card';
  import { describeNode, summaryOf } from './labels';
  import { CARD, layOut, openToFit, PITCH } from './layout';
  import Legend from './Legend.svelte';
  import { sceneOf } from './scene';
  import Shapes from './Shapes.svelte';

  interface Props {
    tree: TreeView;
    study: Study;
  }

  const { tree, study }: Props = $props();
  /** What stays legible when shrunk to a page. */
  const ROOM = { width: 940, height: 900 };

  const scene = $derived(sceneOf(tree, study));
  const open = $derived(openToFit(tree, ROOM));
  const { places, width, height } = $derived(layOut(tree, open));
  const shown = $derived([...places.values()]);
</script>

<figure>
  <svg viewBox="-1 -1 {width + 2} {height + 2}" width={width + 2} role="list" aria-label="Tree for {study.target}">
    <g aria-hidden="true"><Shapes shapes={branchShapes(scene, shown, PITCH)} /></g>
    {#each shown as placed (placed.index)}
      {const { index, x, depth } = $derived(placed)}
      <g transform="translate({x - CARD.width / 2} {depth * PITCH})" role="listitem">
        <title>{describeNode(tree, index, study)}</title>
        <Shapes shapes={stillCardShapes(scene, placed)} />
      </g>
    {/each}
  </svg>
  <figcaption>
    <Legend {scene} />
    <p class="help">{summaryOf(tree, shown.length)}</p>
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
