<!-- @component One row's pixels, as ink on the page. It is too small and too numerous to be a chart. -->
<script lang="ts">
  import type { PixelGrid } from '$shared/pixel-grid';
  import type { GridPage } from '$shared/table';

  interface Props {
    grid: PixelGrid;
    /** In the order of the grid's `cells`. */
    cells: GridPage[number];
    range: [low: number, high: number];
  }

  const { grid, cells, range }: Props = $props();

  function paint(canvas: HTMLCanvasElement): void {
    const [low, high] = range;
    const image = new ImageData(grid.width, grid.height);
    grid.cells.forEach((cell, place) => {
      const value = cells[place];
      if (cell >= 0 && typeof value === 'number') image.data[4 * cell + 3] = (255 * (value - low)) / (high - low);
    });
    [canvas.width, canvas.height] = [grid.width, grid.height];
    canvas.getContext('2d')!.putImageData(image, 0, 0);
  }
</script>

<canvas aria-hidden="true" {@attach paint}></canvas>

<style>
  canvas {
    display: block;
    width: 100%;
    image-rendering: pixelated;
  }

  @media (prefers-color-scheme: dark) {
    canvas {
      filter: invert(1);
    }
  }
</style>
