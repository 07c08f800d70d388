<!-- @component What a formula gives on a few rows, or where it is at fault. -->
<script lang="ts">
  import { counted, formatDate, formatFixed } from '$shared/format';
  import type { FilterStep, FormulaStep, FormulaTrial } from '$shared/shaping';
  import type { ColumnType } from '$shared/table';
  import Callout from '../../components/Callout.svelte';
  import { TYPES } from '../columns';

  const { step, trial }: { step: FormulaStep | FilterStep; trial: FormulaTrial } = $props();

  function written(cell: number | string | null, type: ColumnType): string {
    if (typeof cell !== 'number') return cell ?? 'missing';
    return type === 'date' ? formatDate(cell) : String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(7)));
  }
</script>

<div>
  {#if 'error' in trial}
    {#if trial.end > 0}
      <!-- prettier-ignore -->
      <pre>{step.formula.slice(0, trial.start)}<mark>{step.formula.slice(trial.start, trial.end) || ' '}</mark>{step.formula.slice(trial.end)}</pre>
    {/if}
    <Callout tone="danger" message={trial.error} />
  {:else}
    {const { uses, examples, missing, kept, notes } = $derived(trial)}
    {const rows = $derived(`${trial.whole ? '' : 'the first '}${counted(trial.rows, 'row')}`)}
    {const result = $derived({ name: step.kind === 'formula' ? step.name : 'Row is', type: trial.type })}
    {#each notes as message (message)}<Callout tone="warning" {message} />{/each}
    <table class="table" aria-label="Preview">
      <thead>
        <tr>
          {#each [...uses, result] as { name }, place (place)}<th class="truncate" title={name}>{name}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each examples as cells, row (row)}
          <tr>
            {#each cells as cell, place (place)}
              {const decides = $derived(step.kind === 'filter' && place === uses.length)}
              <td class={['truncate', { muted: cell === null }]}>
                {decides ? (cell === 1 ? 'kept' : 'removed') : written(cell, (uses[place] ?? result).type)}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="help" role="status">
      {#if step.kind === 'filter'}
        Keeps {formatFixed(kept, 0)} of {rows}.
        {#if missing > 0}A missing value removes {formatFixed(missing, 0)}; to keep those, add “or isMissing(…)”.{/if}
      {:else}
        {TYPES[trial.type].label}, missing in {missing > 0 ? formatFixed(missing, 0) : 'none'} of {rows}.
      {/if}
    </p>
  {/if}
</div>

<style>
  div {
    display: grid;
    gap: var(--space-2);
  }

  pre {
    margin: 0;
    padding-inline: var(--space-2);
    font:
      var(--text-md) / 1.5 ui-monospace,
      monospace;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  mark {
    border-bottom: 2px solid var(--danger);
    background: var(--danger-soft);
    color: var(--danger);
  }

  table {
    table-layout: fixed;
    font-variant-numeric: tabular-nums;
  }

  td {
    padding-block: 0.1875rem;
  }

  tr > :last-child {
    background: var(--accent-soft);
    font-weight: 500;
  }
</style>
