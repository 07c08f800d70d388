<!-- @component The steps that shape the table, in their order, with the one that is being written in its place. -->
<script lang="ts">
  import CopyMinus from '@lucide/svelte/icons/copy-minus';
  import Funnel from '@lucide/svelte/icons/funnel';
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { counted } from '$shared/format';
  import { deduplicateStep, describeStep, STEP_LABELS, type Step, type StepReport } from '$shared/shaping';
  import type { TableSummary } from '$shared/table';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { view } from '../view.svelte';
  import { editing } from './editing.svelte';
  import StepEditor from './StepEditor.svelte';
  import { addSteps, currentSteps, putStep } from './steps';

  const { summary }: { summary: TableSummary } = $props();
  const steps = $derived(currentSteps());
  const busy = $derived(editing.step !== null);

  /** The summary lags behind the steps while they are applied. */
  function reportOn(step: Step, place: number): StepReport | undefined {
    const report = summary.steps?.[place];
    return report && describeStep(report.step) === describeStep(step) ? report : undefined;
  }

  const isOrphan = (step: Step): boolean =>
    'column' in step && !summary.columns.some(({ name }) => name === step.column);

  function edit(step: Step): void {
    if (step.kind !== 'order' && step.kind !== 'missing') return editing.start(step, true);
    view.ticked = [];
    view.column = step.column;
    view.tab = 'columns';
  }
</script>

<div class="tools">
  <Button icon={Plus} disabled={busy} onclick={() => editing.start({ kind: 'formula', name: '', formula: '' })}>
    Add a column
  </Button>
  <Button icon={Funnel} disabled={busy} onclick={() => editing.start({ kind: 'filter', formula: '' })}>
    Filter rows
  </Button>
  <Button icon={CopyMinus} disabled={busy} onclick={() => addSteps(deduplicateStep(summary.columns))}>
    Drop duplicates
  </Button>
  <span class="help truncate">{counted(summary.rows, 'row')}, {counted(summary.columns.length, 'column')}</span>
</div>

<div class="steps">
  {#if steps.length === 0 && !busy}
    <EmptyState
      icon={ListOrdered}
      title="No steps yet"
      message="The table is as its file has it. Steps never change the file."
    />
  {:else}
    <ol class="plain-list" aria-label="Steps">
      {#each steps as step, place (place)}
        {const report = $derived(reportOn(step, place))}
        {#if editing.step && editing.place === place}
          <li><StepEditor bind:step={editing.step} {summary} /></li>
        {:else}
          <li class={['step', { failed: report?.error }]}>
            <div>
              <h2>{place + 1}. {STEP_LABELS[step.kind]} <span class="help">{report?.outcome}</span></h2>
              <p class="muted">{describeStep(step)}</p>
              {#if report?.error}<p class="error" role="alert">Not applied. {report.error}</p>{/if}
            </div>
            <Button
              variant="ghost"
              icon={Pencil}
              label="Edit step {place + 1}"
              disabled={busy || isOrphan(step)}
              onclick={() => edit(step)}
            />
            <Button
              variant="ghost"
              icon={Trash}
              label="Remove step {place + 1}"
              disabled={busy}
              onclick={() => putStep(place)}
            />
          </li>
        {/if}
      {/each}
      {#if editing.step && editing.place === null}<li><StepEditor bind:step={editing.step} {summary} /></li>{/if}
    </ol>
  {/if}
</div>

<style>
  .tools {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4);
    border-bottom: 1px solid var(--border);
  }

  .tools span {
    margin-left: auto;
  }

  .steps {
    display: flex;
    flex: 1;
    flex-direction: column;
    padding: var(--space-4);
    overflow-y: auto;
  }

  li + li {
    margin-top: var(--space-2);
  }

  .step {
    display: flex;
    align-items: center;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  .step div {
    flex: 1;
    overflow-wrap: anywhere;
  }

  h2 span {
    margin-left: var(--space-2);
    font-weight: 400;
  }

  .failed {
    border-color: var(--danger);
  }

  .error {
    color: var(--danger);
  }
</style>
