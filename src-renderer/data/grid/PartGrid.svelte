<!-- @component Some of the table's rows, each under its number in the table. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { SvelteMap } from 'svelte/reactivity';
  import type { NodePage } from '$shared/studio';
  import type { GridPage, GridRange } from '$shared/table';
  import Grid from './Grid.svelte';

  interface Props extends Omit<ComponentProps<typeof Grid>, 'part'> {
    label: string;
    rows: number;
    page: (range: GridRange) => Promise<NodePage>;
  }

  const { label, rows, page, ...grid }: Props = $props();
  const places = new SvelteMap<number, number>();

  async function cellsOf(range: GridRange): Promise<GridPage> {
    const { rows, cells } = await page(range);
    rows.forEach((row, offset) => places.set(range.rowStart + offset, row));
    return cells;
  }
</script>

<Grid {...grid} part={{ label, rows, page: cellsOf, placeOf: (row) => places.get(row) }} />
