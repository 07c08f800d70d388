<!-- @component The learning rows of a node, in the Data screen's grid. -->
<script lang="ts">
  import { rolesOf } from '$shared/analysis';
  import PartGrid from '../../data/grid/PartGrid.svelte';
  import { view } from '../../data/view.svelte';
  import { app, main } from '../../store.svelte';
  import type { Subject } from './studio.svelte';

  const { subject, rows }: { subject: Subject; rows: number } = $props();
  const summary = $derived(app.data!.summary!);
  const selected = $derived(summary.columns.findIndex(({ name }) => name === (view.column ?? app.design.target)));
</script>

<PartGrid
  label="Learning rows of the node"
  {summary}
  roles={rolesOf(summary.columns, app.design)}
  selected={Math.max(0, selected)}
  {rows}
  page={(range) => main.nodePage(subject.id, subject.node, range)}
/>
