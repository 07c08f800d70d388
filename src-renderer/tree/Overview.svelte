<!-- @component The tree from afar: a mark for each node. Marks of one colour share a path, so that thousands stay quick. -->
<script lang="ts">
  import { branchCurve, branchWidth, CARD, joinPaths, type Placed } from './layout';
  import { colourOf, type Scene } from './scene';

  interface Props {
    scene: Scene;
    shown: Placed[];
    current: Placed;
    pitch: number;
    scale: number;
    /** The mark of a branch narrower than this reaches down to its lowest leaf. */
    grain: number;
  }

  const { scene, shown, current, pitch, scale, grain }: Props = $props();
  const { tree } = $derived(scene);
  const width = $derived(Math.max(CARD.width, 4 / scale));

  function mark({ x, depth, left, right, deepest }: Placed): string {
    const height = Math.max(CARD.height, 4 / scale) + (right - left < grain ? deepest - depth : 0) * pitch;
    return `M${Math.round(x - width / 2)} ${Math.round(depth * pitch)}h${width}v${height}h${-width}z`;
  }

  const marks = $derived(joinPaths(shown.map((placed) => [colourOf(scene, tree.nodes[placed.index]), mark(placed)])));
  const branches = $derived(
    joinPaths(
      shown.map((placed) => [Math.ceil(0.4 * branchWidth(tree, placed.index)), branchCurve(tree, placed, pitch)]),
    ),
  );
</script>

<g aria-hidden="true">
  {#each branches as [pixels, d] (pixels)}<path class="branches" {d} stroke-width={pixels / scale} />{/each}
  {#each marks as [colour, d] (colour)}<path {d} style:fill={colour} />{/each}
  <path class="current" d={mark(current)} stroke-width={2.5 / scale} />
</g>

<style>
  g {
    pointer-events: none;
  }

  .branches {
    fill: none;
    stroke: var(--mark);
    stroke-opacity: 0.5;
  }

  .current {
    fill: none;
    stroke: var(--text);
  }
</style>
