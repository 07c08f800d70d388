<!-- @component Which columns the comparison shows, and which class precision and recall are about. -->
<script lang="ts">
  import { metricsOf, positiveName, rankingMetric, METRICS } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import Select from '../components/Select.svelte';
  import { chooseColumn, chosenColumns } from './chosen.svelte';
  import { EXTRAS, type Choice } from './columns';

  const { study, onpositive }: { study: Study; onpositive?: (name: string) => void } = $props();
  const positive = $derived(positiveName(study));
  const choices = $derived<{ id: Choice; label: string; help?: string }[]>([
    ...metricsOf(study).map((id) => ({ id, ...METRICS[id] })),
    ...Object.entries(EXTRAS).map(([id, label]) => ({ id: id as Choice, label })),
  ]);
</script>

<!-- It opens above its button, where Tab would not lead. -->
<div
  role="group"
  aria-label="Columns to show"
  {@attach (group) => group.querySelector<HTMLElement>('input:enabled')?.focus()}
>
  {#each choices as { id, label, help } (id)}
    <label title={help}>
      <input
        type="checkbox"
        checked={chosenColumns(study).includes(id)}
        disabled={id === rankingMetric(study)}
        onchange={({ currentTarget }) => chooseColumn(study, id, currentTarget.checked)}
      />
      {label}
    </label>
  {/each}
  {#if onpositive && positive !== undefined}
    <label class="positive">
      Positive class
      <Select
        value={positive}
        options={study.classes.map((name) => ({ value: name, label: name }))}
        onchange={onpositive}
      />
    </label>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-4);
    padding: var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  label {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--control-height);
    white-space: nowrap;
  }

  .positive {
    max-width: 20rem;
  }

  input {
    margin: 0;
  }
</style>
