<!-- @component The branches that lead to some nodes, each as wide as its share of the rows. -->
<script lang="ts">
  import { branchCurve, branchWidth, PITCH, type Placed } from './layout';
  import { colourOf, type Scene } from './scene';

  interface Props {
    scene: Scene;
    shown: Placed[];
    /** The nodes on the way to the selected one. */
    path?: ReadonlySet<number>;
    pitch?: number;
  }

  const { scene, shown, path, pitch = PITCH }: Props = $props();
  const { tree } = $derived(scene);
</script>

<g aria-hidden="true">
  {#each shown as placed (placed.index)}
    {#if placed.parent}
      <path
        d={branchCurve(tree, placed, pitch)}
        class={{ followed: path?.has(placed.index) }}
        stroke-width={Math.max(1.25, branchWidth(tree, placed.index))}
        style:stroke={colourOf(scene, tree.nodes[placed.index])}
      />
    {/if}
  {/each}
</g>

<style>
  path {
    fill: none;
    stroke-opacity: 0.5;
  }

  .followed {
    stroke-opacity: 1;
  }
</style>
