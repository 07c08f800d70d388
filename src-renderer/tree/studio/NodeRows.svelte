<!-- @component The learning rows of a node, in the Data screen's grid. -->
<script lang="ts">
  import { SvelteMap } from 'svelte/reactivity';
  import { rolesOf } from '$shared/analysis';
  import type { GridPage, GridRange } from '$shared/table';
  import Grid from '../../data/grid/Grid.svelte';
  import { view } from '../../data/view.svelte';
  import { app, main } from '../../store.svelte';
  import type { Subject } from './studio.svelte';

  const { subject, rows }: { subject: Subject; rows: number } = $props();
  const summary = $derived(app.data!.summary!);
  const selected = $derived(summary.columns.findIndex(({ name }) => name === (view.column ?? app.design.target)));
  const places = new SvelteMap<number, number>();

  async function page(range: GridRange): Promise<GridPage> {
    const { rows, cells } = await main.nodePage(subject.id, subject.node, range);
    rows.forEach((row, offset) => places.set(range.rowStart + offset, row));
    return cells;
  }
</script>

<Grid
  {summary}
  roles={rolesOf(summary.columns, app.design)}
  selected={Math.max(0, selected)}
  part={{ label: 'Learning rows of the node', rows, page, placeOf: (row) => places.get(row) }}
/>
