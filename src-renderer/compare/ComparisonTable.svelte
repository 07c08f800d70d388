<!-- @component Every model's figures side by side: current ones first and best at the top, then the rest with their state. -->
<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import { formatPercent } from '$shared/format';
  import { positiveName, METRICS } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import { gapsToBest, listed } from '$shared/verdict';
  import Button from '../components/Button.svelte';
  import CopyTableButton from '../components/CopyTableButton.svelte';
  import Progress from '../components/Progress.svelte';
  import SortHeading from '../components/SortHeading.svelte';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import { chosenColumns, chosenMetrics, usualColumns } from './chosen.svelte';
  import ThresholdBadge from '../decisions/ThresholdBadge.svelte';
  import ColumnChoices from './ColumnChoices.svelte';
  import { blocksOf, sortedBy, type Line } from './columns';
  import Figure from './Figure.svelte';
  import ShapeBadge from './ShapeBadge.svelte';
  import { isCurrent, type Entry } from './standing';
  import { comparisonRows } from './table';

  interface Props {
    entries: Entry[];
    study: Study;
    selected?: string;
    /** Shows the usual columns, whichever the user has chosen. */
    usual?: boolean;
    /** Lets a row with current figures be selected. */
    onselect?: (id: string) => void;
    /** Lets the positive class be changed. */
    onpositive?: (name: string) => void;
  }

  const { entries, study, selected, usual = false, onselect, onpositive }: Props = $props();
  const group = $props.id();
  let choosing = $state(false);
  let sorting = $state<{ id: string; falling: boolean }>();

  const current = $derived(listed(entries.filter(isCurrent), study));
  const gaps = $derived(gapsToBest(current, study));
  const compared = $derived(current.map((entry) => ({ ...entry, gap: gaps.get(entry) })));
  const rest = $derived(entries.filter((entry) => !isCurrent(entry)).map((entry) => ({ ...entry, gap: undefined })));
  const finished = (some: typeof lines): Parameters<typeof comparisonRows>[0] =>
    some.flatMap(({ name, result, stale, gap }) =>
      result ? { name: stale ? `${name} (out of date)` : name, result, gap } : [],
    );

  const chosen = $derived(usual ? usualColumns(study) : chosenColumns(study));
  const metrics = $derived(chosenMetrics(study, chosen));
  const blocks = $derived(blocksOf(finished([...compared, ...rest]), study, metrics, chosen));
  const columns = $derived(blocks.flatMap((block) => block.columns));
  const sorted = $derived(columns.find(({ id }) => id === sorting?.id));
  const lines: (Entry & Pick<Line, 'gap'>)[] = $derived([
    ...(sorted ? sortedBy(compared, sorted, sorting!.falling) : compared),
    ...rest,
  ]);
  const rows = (): SpreadsheetRows => comparisonRows(finished(lines), study, metrics);
  const classNote = $derived(
    positiveName(study) === undefined
      ? 'Precision, recall and F1 are means over the classes.'
      : `Precision, recall and F1 are of “${positiveName(study)}”.`,
  );
</script>

<section aria-label="Comparison">
  {#if choosing}<ColumnChoices {study} {onpositive} />{/if}
  <div class="scroller">
    <table class="table">
      <colgroup><col class="names" /></colgroup>
      {#each blocks as block (block.id)}<colgroup
          class={{ 'screen-only': block.id === 'fit' }}
          span={block.columns.length}
        ></colgroup>{/each}
      <thead>
        <tr class="sets">
          <td>
            <div class="tools needs-script">
              <Button variant="ghost" icon={Columns} aria-expanded={choosing} onclick={() => (choosing = !choosing)}>
                Columns
              </Button>
              <CopyTableButton {rows} label="Copy comparison" />
            </div>
          </td>
          {#each blocks as block (block.id)}
            <th
              scope="colgroup"
              colspan={block.columns.length}
              class={['first', { 'screen-only': block.id === 'fit' }]}
              title={block.help}
            >
              {block.label}
              {#if block.rows}<span class="help">{block.rows}</span>{/if}
            </th>
          {/each}
        </tr>
        <tr>
          <th scope="col">Model</th>
          {#each blocks as block (block.id)}
            {#each block.columns as { id, label, help, falling }, place (id)}
              <SortHeading
                {label}
                {help}
                number
                screenOnly={block.id === 'fit'}
                divided={place === 0}
                falling={sorting?.id === id ? sorting.falling : undefined}
                onsort={() => (sorting = { id, falling: sorting?.id === id ? !sorting.falling : falling })}
              />
            {/each}
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each lines as entry (entry.id)}
          {const { id, name, shape, result, gap, stale, progress, error } = $derived(entry)}
          {const best = $derived(current[1]?.result.cv && id === current[0].id)}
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
                <ThresholdBadge decision={result?.decision} {study} />
                {#if best}<span class="badge accent" title="Best in cross-validation">Best</span>{/if}
                {#if result && stale && showsFigures}<span class="badge warning">Out of date</span>{/if}
              </div>
            </th>
            {#if result && showsFigures}
              {#each blocks as block (block.id)}
                {#if block.id === 'cv' && !result.cv}
                  <td class="number first help" colspan={block.columns.length}>Not cross-validated</td>
                {:else if block.id === 'gap' && !gap}
                  <td class="first" colspan={block.columns.length}></td>
                {:else}
                  {#each block.columns as column, place (column.id)}
                    <td class={['number', block.id, { first: place === 0, 'screen-only': block.id === 'fit' }]}>
                      <Figure cell={column.cell({ result, gap })} />
                    </td>
                  {/each}
                {/if}
              {/each}
            {:else}
              <td class="first" colspan={columns.length}>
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
  </div>
  <p class="help">
    Under each figure is its 90% interval. A gap to the best has a 95% one, and is clear if that leaves out zero.
    {#if metrics.some((metric) => 'ofClass' in METRICS[metric])}{classNote}{/if}
  </p>
</section>

<style>
  section {
    flex: none;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    break-inside: avoid;
  }

  .scroller {
    overflow-x: auto;
  }

  p {
    padding: var(--space-1) var(--space-3);
    border-top: 1px solid var(--border);
  }

  table :global(:is(th, td)) {
    padding: 0.1875rem 0.3125rem;
  }

  table :global(tr > :last-child) {
    padding-right: var(--space-3);
  }

  table tr > :first-child {
    padding-left: var(--space-4);
  }

  .names {
    width: 20%;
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

  .tools {
    display: flex;
    margin-left: -0.625rem;
  }

  .first {
    border-left: 1px solid var(--border);
  }

  tbody tr {
    height: 2.4375rem;
  }

  tbody th {
    min-width: 11.5rem;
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

  .learning,
  .fit {
    color: var(--text-muted);
  }

  .best .cv.first {
    font-weight: 650;
  }

  .stale .number {
    color: var(--text-faint);
    text-decoration: line-through;
  }

  @media print {
    table {
      zoom: 0.88;
    }

    .names {
      width: 15%;
    }

    tbody th {
      min-width: 8rem;
    }

    .name {
      flex-wrap: wrap;
      row-gap: 0;
    }
  }
</style>
