<script lang="ts">
  import { keepDrawn } from './draw';
  import type { Drawing } from './style';

  interface Props {
    drawing: Drawing;
    /** What the chart shows, for those who cannot see it. With scripts off it stands in for the chart. */
    description: string;
    /** In pixels. The chart grows to fill a taller card. */
    height: number;
  }

  const { drawing, description, height }: Props = $props();
</script>

<div role="img" aria-label={description} style:--height="{height}px">
  <canvas {@attach (canvas) => keepDrawn(canvas, drawing)}>{description}</canvas>
</div>

<style>
  @media (scripting: enabled) {
    div {
      position: relative;
      flex: 1;
      min-height: var(--height);
    }

    canvas {
      position: absolute;
      max-width: 100%;
      max-height: 100%;
      object-fit: contain;
    }
  }
</style>
