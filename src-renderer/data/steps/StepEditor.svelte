<script lang="ts">
  import { STEP_LABELS, type Step } from '$shared/shaping';
  import type { TableSummary } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import Chips from './Chips.svelte';
  import { editing } from './editing.svelte';
  import FormulaEditor from './FormulaEditor.svelte';
  import { currentSteps, putStep } from './steps';

  let { step = $bindable(), summary }: { step: Step; summary: TableSummary } = $props();
  const place = $derived(editing.place ?? currentSteps().length);
  let valid = $state(false);
  const ready = $derived(!('formula' in step) || valid);

  const levelsOf = (column: string): string[] | undefined =>
    summary.columns.find(({ name }) => name === column)?.levels?.map(({ name }) => name);

  function save(event: SubmitEvent): void {
    event.preventDefault();
    if (!ready) return;
    const saved = $state.snapshot(step);
    putStep(place, saved.kind === 'formula' ? { ...saved, name: saved.name.trim().normalize() } : saved);
    editing.stop();
  }
</script>

<Card title="{place + 1}. {STEP_LABELS[step.kind]}" subtitle={'column' in step ? step.column : undefined}>
  <form onsubmit={save}>
    {#if step.kind === 'formula' || step.kind === 'filter'}
      <FormulaEditor bind:step {place} bind:valid />
    {:else if step.kind === 'merge'}
      {const suggestions = $derived(levelsOf(step.column))}
      {#each step.groups as group, index (index)}
        <div class="group">
          <Chips
            label="Another level for {group.into}"
            placeholder="Another level"
            values={group.levels}
            {suggestions}
            onchange={(levels) => (group.levels = levels)}
          />
          <label>into <input class="input" required bind:value={group.into} /></label>
        </div>
      {/each}
    {:else if step.kind === 'deduplicate'}
      {const own = $derived(step)}
      <p class="muted">The first of rows that agree is kept. These columns are not compared:</p>
      <Chips
        label="Columns that are not compared"
        placeholder="A column"
        values={own.except}
        suggestions={summary.columns.map(({ name }) => name)}
        onchange={(names) => (own.except = names)}
      />
    {/if}
    <div class="buttons">
      <Button variant="primary" type="submit" disabled={!ready}>
        {editing.place === null ? 'Add step' : 'Save step'}
      </Button>
      <Button onclick={() => editing.stop()}>Cancel</Button>
    </div>
  </form>
</Card>

<style>
  form {
    display: grid;
    gap: var(--space-3);
  }

  .group {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: var(--space-3);
  }

  .buttons {
    display: flex;
    gap: var(--space-2);
  }
</style>
