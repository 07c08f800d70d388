<!-- @component Every model's figures side by side: current ones first and best at the top, then the rest with their state. -->
<script lang="ts">
  import { counted, formatPercent } from '$shared/format';
  import { METRICS, TASK_METRICS } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import { listed } from '$shared/verdict';
  import { ROW_SETS, rowSetsOf } from '../charts/row-sets';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import Progress from '../components/Progress.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import Figure from './Figure.svelte';
  import ShapeBadge from './ShapeBadge.svelte';
  import { isCurrent, type Entry } from './standing';
  import { comparisonRows, formatSeconds, scaleOf } from './table';

  interface Props {
    entries: Entry[];
    study: Study;
    selected?: string;
    /** Lets a row with current figures be selected. */
    onselect?: (id: string) => void;
  }

  const { entries, study, selected, onselect }: Props = $props();
  const group = $props.id();
  const sets = $derived(rowSetsOf(study));
  const metrics = $derived(TASK_METRICS[study.task]);
  const current = $derived(listed(entries.filter(isCurrent), study.task));
  const lines = $derived<Entry[]>([...current, ...entries.filter((entry) => !isCurrent(entry))]);
  const finished = $derived(
    lines.flatMap(({ name, result, stale }) =>
      result ? { name: stale ? `${name} (out of date)` : name, result } : [],
    ),
  );
  const rows = (): SpreadsheetRows => comparisonRows(finished, study);
</script>

<section aria-label="Comparison">
  <table class="table">
    <colgroup><col class="names" /></colgroup>
    {#each sets as set (set)}<colgroup span={metrics.length}></colgroup>{/each}
    <thead>
      <tr class="sets">
        <td></td>
        {#each sets as set (set)}
          <th scope="colgroup" colspan={metrics.length} class="first" title={ROW_SETS[set].help}>
            {ROW_SETS[set].label}
            <span class="help">{counted(set === 'test' ? study.testRows : study.learningRows, 'row')}</span>
          </th>
        {/each}
        <td class="first copy"><span class="needs-script"><CopyTableButton {rows} label="Copy comparison" /></span></td>
      </tr>
      <tr>
        <th scope="col">Model <span class="help">± standard error</span></th>
        {#each sets as set (set)}
          {#each metrics as metric, place (metric)}
            {const { label, help, better } = $derived(METRICS[metric])}
            <th scope="col" class={['number', { first: place === 0 }]} title="{help} The {better} the better.">
              {label}
            </th>
          {/each}
        {/each}
        <th scope="col" class="number first" title="The time of the fit on all learning rows, summed over threads.">
          Fit time
        </th>
      </tr>
    </thead>
    <tbody>
      {#each lines as entry (entry.id)}
        {const { id, name, shape, result, stale, progress, error } = $derived(entry)}
        {const best = $derived(current[1]?.result.cv && entry === current[0])}
        {const select = $derived(onselect && isCurrent(entry) ? () => onselect(id) : undefined)}
        {const showsFigures = $derived(isCurrent(entry) || (progress === null && error === null))}
        <tr class={{ selected: id === selected, selectable: select, stale, best }} onclick={select}>
          <th scope="row">
            <div class="name">
              {#if select}
                <input type="radio" name={group} aria-label={name} checked={id === selected} onchange={select} />
              {:else if onselect}
                <input type="radio" aria-label={name} disabled />
              {/if}
              <span class="truncate" title={name}>{name}</span>
              <ShapeBadge {shape} />
              {#if best}<span class="badge accent" title="Best in cross-validation">Best</span>{/if}
              {#if result && stale && showsFigures}<span class="badge warning">Out of date</span>{/if}
            </div>
          </th>
          {#if result && showsFigures}
            {#each sets as set (set)}
              {#each result[set] ? metrics : [] as metric, place (metric)}
                <td class={['number', set, { first: place === 0 }]}>
                  <Figure {metric} estimate={result[set]?.metrics[metric]} scale={scaleOf(finished, metric)} />
                </td>
              {:else}
                <td class="number first help" colspan={metrics.length}>Not cross-validated</td>
              {/each}
            {/each}
            <td class="number first muted">{formatSeconds(result.fitSeconds)}</td>
          {:else}
            <td class="first" colspan={sets.length * metrics.length + 1}>
              <div class="state">
                {#if progress !== null}
                  <span class="bar"><Progress fraction={progress} label="Fitting {name}" /></span>
                  <span class="help">{progress > 0 ? formatPercent(progress, 0) : 'Waiting'}</span>
                {:else if error !== null}
                  <span class="badge danger">Failed</span> {error}
                {:else}
                  <span class="help">Not run yet</span>
                {/if}
              </div>
            </td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
</section>

<style>
  section {
    flex: none;
    overflow-x: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    break-inside: avoid;
  }

  th,
  td {
    padding: 0.1875rem var(--space-2);
  }

  tr > :first-child {
    padding-left: var(--space-4);
  }

  .names {
    width: 22%;
  }

  thead th {
    white-space: nowrap;
  }

  .help {
    margin-left: var(--space-1);
    font-weight: 400;
  }

  .sets > * {
    height: 1.75rem;
    padding-block: 2px 0;
    border-bottom: 0;
    color: var(--text);
    font-weight: 600;
    text-align: right;
  }

  .copy {
    padding-right: 2px;
    line-height: 0;
  }

  .first {
    border-left: 1px solid var(--border);
  }

  tbody tr {
    height: 2.4375rem;
  }

  tbody th {
    max-width: 0;
  }

  .name,
  .state {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    overflow-wrap: anywhere;
  }

  .bar {
    display: grid;
    width: 12rem;
  }

  input {
    flex: none;
    margin: 0;
  }

  .selectable {
    cursor: pointer;

    &:hover:not(.selected) {
      background: var(--hover);
    }
  }

  .selected .badge {
    background: var(--accent);
    color: var(--on-accent);
  }

  .learning {
    color: var(--text-muted);
  }

  .best .cv.first {
    font-weight: 650;
  }

  .stale .number {
    color: var(--text-faint);
    text-decoration: line-through;
  }
</style>
