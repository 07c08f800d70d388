<!-- @component The branches that lead to some nodes, each as wide as its share of the rows. -->
<script lang="ts">
  import { CARD, PITCH, type Placed } from './layout';
  import { colourOf, type Scene } from './scene';

  interface Props {
    scene: Scene;
    shown: Placed[];
    /** The nodes on the way to the selected one. */
    path?: ReadonlySet<number>;
    pitch?: number;
    /** Enlarges the widths, for a distant view. */
    boost?: number;
  }

  const { scene, shown, path, pitch = PITCH, boost = 1 }: Props = $props();
  const { nodes } = $derived(scene.tree);
  const WIDEST = 34;
  const widthOf = (index: number): number => (boost * WIDEST * nodes[index].rows) / nodes[0].rows;

  /** The two branches leave their parent side by side, like a stream that divides. */
  function curve({ index, x, depth }: Placed, parent: Placed): string {
    const from = parent.x + (Math.sign(x - parent.x) * (widthOf(parent.index) - widthOf(index))) / 2;
    const top = parent.depth * pitch + CARD.height;
    const bottom = depth * pitch;
    const middle = (top + bottom) / 2;
    return `M${from} ${top - 8}V${top}C${from} ${middle} ${x} ${middle} ${x} ${bottom}v8`;
  }
</script>

<g aria-hidden="true">
  {#each shown as placed (placed.index)}
    {#if placed.parent}
      <path
        d={curve(placed, placed.parent)}
        class={{ followed: path?.has(placed.index) }}
        stroke-width={Math.max(1.25 * Math.max(1, 1.6 * boost - 0.6), widthOf(placed.index))}
        style:stroke={colourOf(scene, nodes[placed.index])}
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
