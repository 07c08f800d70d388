<!-- @component The table's rows: its cells or, where the columns are pixels, its pictures. -->
<script lang="ts">
  import { pixelGrid } from '$shared/pixel-grid';
  import type { NodePage } from '$shared/studio';
  import type { GridPage, GridRange, TableSummary } from '$shared/table';
  import { app, main } from '../store.svelte';
  import type { ColumnRole } from './columns';
  import Grid from './grid/Grid.svelte';
  import FormChoice from './images/FormChoice.svelte';
  import Gallery from './images/Gallery.svelte';
  import { exactValue } from './values';
  import { view } from './view.svelte';

  const { summary, roles, selected }: { summary: TableSummary; roles: ColumnRole[]; selected: number } = $props();
  const { columns } = $derived(summary);
  const grid = $derived(pixelGrid(columns.map(({ name }) => name)));
  /** The column that names a picture: the target, or until there is one, the first that is no pixel. */
  const naming = $derived(
    columns.findIndex(({ name }, place) =>
      app.design.target ? name === app.design.target : grid?.cells[place] === -1,
    ),
  );

  const captionOf = (cells: GridPage[number]): string =>
    naming < 0 ? '' : String(exactValue(columns[naming], cells[naming]) ?? 'missing');

  async function page(range: GridRange): Promise<NodePage> {
    const cells = await main.page(range);
    return { cells, rows: cells.map((_, place) => range.rowStart + place) };
  }
</script>

{#if grid}
  <div>
    <p class="help truncate">
      Each row is a picture of {grid.width} × {grid.height} pixels{naming < 0
        ? ''
        : `, with its ${columns[naming].name}`}.
    </p>
    <FormChoice />
  </div>
{/if}
{#if grid && view.pixels === 'pictures'}
  {#key summary}<Gallery {columns} {grid} rows={summary.rows} {page} {captionOf} />{/key}
{:else}
  <Grid {summary} {roles} {selected} />
{/if}

<style>
  div {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-2) var(--space-3) var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
    gap: var(--space-3);
  }
</style>
