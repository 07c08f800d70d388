<script lang="ts">
  import { untrack } from 'svelte';
  import { currentTheme, keepDrawn } from './draw';
  import PointChooser from './PointChooser.svelte';
  import type { Drawing, Point } from './style';

  interface Props {
    drawing: Drawing;
    /** What the chart shows, for those who cannot see it. With scripts off it stands in for the chart. */
    description: string;
    /** In pixels. The chart grows to fill a taller card. */
    height: number;
    /** Its data change often, and its plugins never, so it is updated in place. */
    live?: boolean;
    /** Lets a point be chosen. */
    onchoose?: (point: Point) => void;
  }

  const { drawing, description, height, live = false, onchoose }: Props = $props();
  let canvas = $state<HTMLCanvasElement>();

  function show(canvas: HTMLCanvasElement): () => void {
    // A new drawing often has the same content, and drawing that again would close the tooltip.
    const content = $derived(JSON.stringify(drawing(currentTheme())));
    const chart = untrack(() => keepDrawn(canvas, (theme) => drawing(theme)));
    let drawn = untrack(() => content);
    $effect(() => {
      if (content !== drawn) untrack(live ? chart.update : chart.redraw);
      drawn = content;
    });
    return chart.dispose;
  }
</script>

<div style:--height="{height}px">
  <span role="img" aria-label={description}><canvas bind:this={canvas} {@attach show}>{description}</canvas></span>
  {#if onchoose && canvas}<PointChooser {canvas} {onchoose} />{/if}
</div>

<style>
  @media (scripting: enabled) {
    div {
      position: relative;
      flex: 1;
      min-height: calc(var(--height) * var(--chart-scale, 1));
    }

    span {
      position: absolute;
      inset: 0;
    }

    canvas {
      position: absolute;
      max-width: 100%;
      max-height: 100%;
      object-fit: contain;
    }
  }
</style>
