<!-- @component A row whose columns are pixels, as it is and as it was changed. It shows nothing for other rows. -->
<script lang="ts">
  import { endsOf } from '$shared/numbers';
  import { pixelGrid } from '$shared/pixel-grid';
  import type { Cell, OpenRow } from '$shared/what-if';
  import PixelImage from '../../charts/PixelImage.svelte';
  import { app } from '../../store.svelte';

  const { open, values }: { open: OpenRow; values: Map<string, Cell> } = $props();

  const names = $derived(open.columns.map(({ name }) => name));
  const among = $derived(app.data?.summary?.columns.map(({ name }) => name));
  const grid = $derived(pixelGrid(names, among));
  const range = $derived.by((): [number, number] => {
    const ends = open.columns.flatMap(({ range = [] }, place) => (grid && grid.cells[place] >= 0 ? range : []));
    return endsOf(ends);
  });

  const shade = (cell: Cell | undefined): number => (typeof cell === 'number' ? cell : NaN);
  const own = $derived(open.cells.map(shade));
  const changed = $derived(names.map((name, place) => (values.has(name) ? shade(values.get(name)) : own[place])));
</script>

{#snippet picture(caption: string, shades: number[])}
  {#if grid}
    <figure>
      <PixelImage {grid} {names} values={shades} {range} shading="image" height={112} description="The row {caption}" />
      <figcaption class="help">The row {caption}</figcaption>
    </figure>
  {/if}
{/snippet}

{#if grid}
  <div>
    {@render picture('as it is', own)}
    {@render picture('as changed', changed)}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    margin-bottom: var(--space-2);
    text-align: center;
  }
</style>
