<!-- @component Values of a column that are to count as missing, and marks such as NA that are not to. -->
<script lang="ts">
  import type { ColumnSummary } from '$shared/table';
  import Callout from '../components/Callout.svelte';
  import Section from '../components/Section.svelte';
  import { app } from '../store.svelte';
  import { chosenType, keepMarks } from './columns';
  import Chips from './steps/Chips.svelte';
  import { currentSteps, setSteps, stepOf, withColumnStep } from './steps/steps';

  const { column }: { column: ColumnSummary } = $props();
  const step = $derived(stepOf('missing', column.name));
  const error = $derived(step && app.data?.summary?.steps?.[currentSteps().indexOf(step)]?.error);
  const kept = $derived(chosenType(column.name)?.keep ?? []);
  const example = $derived(column.type === 'date' ? '1900-01-01' : column.type === 'numeric' ? '-999' : 'unknown');

  function mark(values: string[]): void {
    const steps = currentSteps().filter((other) => other !== step);
    setSteps(values.length > 0 ? withColumnStep(steps, { kind: 'missing', column: column.name, values }) : steps);
  }
</script>

<Section title="Missing marks">
  <p class="help">Values that mean “missing”</p>
  <Chips
    label="Values that mean missing"
    placeholder="Such as {example}"
    values={step?.values ?? []}
    suggestions={column.levels?.map(({ name }) => name)}
    onchange={mark}
  />
  {#if error}<Callout tone="danger" message={error} />{/if}
  {#if column.levels && !column.sources && (column.missing > 0 || kept.length > 0)}
    <p class="help">Marks that are categories, not missing</p>
    <Chips
      label="Marks that are categories"
      placeholder="Such as NA"
      values={kept}
      suggestions={['NA', 'N/A', '?', 'NULL']}
      onchange={(marks) => keepMarks(column, marks)}
    />
  {/if}
</Section>
