<!-- @component One equation's coefficients, to search and sort. Copying takes every term of every equation. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { counted, formatFixed, formatNumber } from '$shared/format';
  import { coefficientRows, formatP, type Coefficient, type Regression } from '$shared/linear';
  import Button from '../../components/Button.svelte';
  import Card from '../../components/Card.svelte';
  import CopyTableButton from '../../components/CopyTableButton.svelte';
  import SortHeading from '../../components/SortHeading.svelte';

  interface Props {
    regression: Regression;
    coefficients: Coefficient[];
    /** Empty for regression. */
    classes: string[];
    subtitle: string;
    controls: Snippet;
  }

  const { regression, coefficients, classes, subtitle, controls }: Props = $props();
  const PAGE = 200;
  const PRINTED = 40;
  const FLAGS = {
    collinear: 'Left out, since it is a combination of earlier terms',
    separating: 'It tells some rows’ classes apart without error',
  };

  type Key = 'place' | 'estimate' | 'standardError' | 'statistic' | 'pValue';
  let order = $state<{ by: Key; falling: boolean }>({ by: 'place', falling: false });
  let search = $state('');
  let shown = $state(PAGE);

  const odds = $derived(classes.length > 0);
  const tested = $derived(Boolean(regression.equations[0].standardErrors));
  const listed = $derived.by(() => {
    const wanted = search.trim().toLowerCase();
    // Many p-values round to zero, and their statistics still tell them apart.
    const keyOf = (line: Coefficient): number | null =>
      order.by === 'pValue' ? line.statistic && -Math.abs(line.statistic) : line[order.by];
    return coefficients
      .filter(({ name }) => name.toLowerCase().includes(wanted))
      .map((line) => ({ line, key: keyOf(line) }))
      .sort(({ key: a }, { key: b }) =>
        a === null || b === null ? +(a === null) - +(b === null) : order.falling ? b - a : a - b,
      )
      .map(({ line }) => line);
  });

  const printed = $derived.by(() => {
    const weight = ({ place, statistic, estimate, step }: Coefficient): number =>
      place === 0 ? Infinity : Math.abs(tested ? (statistic ?? 0) : (estimate ?? 0) * step);
    const weightiest = listed.toSorted((a, b) => weight(b) - weight(a)).slice(0, PRINTED);
    return new Set(weightiest.map(({ place }) => place));
  });
  const paged = $derived(new Set(listed.slice(0, shown).map(({ place }) => place)));
  const lines = $derived(listed.filter(({ place }) => paged.has(place) || printed.has(place)));

  const sort = (by: Key): void =>
    void (order = { by, falling: order.by === by ? !order.falling : by !== 'place' && by !== 'pValue' });
  const figure = (value: number | null, digits = 4): string => formatNumber(value ?? NaN, digits);
  const ratio = (value: number | null, digits = 4): string =>
    Math.abs(value ?? 0) > 9.3 ? Math.exp(value!).toExponential(0) : figure(Math.exp(value ?? NaN), digits);
</script>

{#snippet heading(by: Key, label: string, help: string)}
  <SortHeading
    {label}
    {help}
    number={by !== 'place'}
    falling={order.by === by ? order.falling : undefined}
    onsort={() => sort(by)}
  />
{/snippet}

<Card title="Coefficients" {subtitle} flush long>
  {#snippet actions()}
    <div class="actions needs-script">
      {@render controls()}
      {#if coefficients.length > 12}
        <input class="input" type="search" placeholder="Find a term" aria-label="Find a term" bind:value={search} />
      {/if}
      <CopyTableButton label="Copy coefficients" rows={() => coefficientRows(regression, classes)} />
    </div>
  {/snippet}
  <div class="box">
    <table class={['table', { tested }]} aria-label="Coefficients">
      <thead>
        <tr>
          {@render heading('place', 'Term', 'In the order of the model')}
          {@render heading(
            'estimate',
            tested ? 'Estimate (95%)' : 'Estimate',
            'The change for one more unit of the term, the others staying the same',
          )}
          {#if tested}
            {@render heading('standardError', 'Std. error', 'The standard error of the estimate')}
            {@render heading('statistic', odds ? 'z' : 't', 'The estimate over its standard error')}
            {@render heading('pValue', 'p', 'The chance of an estimate this far from zero, were the true one zero')}
          {/if}
          {#if odds}<th scope="col" class="number plain">Odds ratio</th>{/if}
        </tr>
      </thead>
      <tbody>
        {#each lines as { place, name, against, flag, estimate, standardError, low, high, statistic, pValue } (place)}
          <tr class={{ 'paper-only': !paged.has(place), 'screen-only': !printed.has(place) }}>
            <th scope="row">
              <div class="truncate" title={name}>{name}</div>
              <div class="help truncate" title={against}>
                {#if flag}<span class="badge warning" title={FLAGS[flag]}>{flag}</span>{/if}
                {#if against !== undefined}against {against}{/if}
              </div>
            </th>
            <td class="number">
              {figure(estimate)}
              {#if low !== null}<div class="help">{figure(low, 3)} to {figure(high, 3)}</div>{/if}
            </td>
            {#if tested}
              <td class="number">{figure(standardError, 3)}</td>

              <td class="number">
                {statistic === null
                  ? '–'
                  : Math.abs(statistic) < 1e4
                    ? formatFixed(statistic, 2)
                    : figure(statistic, 3)}
              </td>
              <td class="number">{formatP(pValue)}</td>
            {/if}
            {#if odds}
              <td class="number">
                {#if place > 0}
                  {ratio(estimate)}
                  {#if low !== null}<div class="help">{ratio(low, 3)} to {ratio(high, 3)}</div>{/if}
                {/if}
              </td>
            {/if}
          </tr>
        {/each}
      </tbody>
    </table>
    {#if listed.length === 0}
      <p class="help">No term has that in its name.</p>
    {:else if listed.length > shown}
      <p class="help screen-only">
        {shown} of {counted(listed.length, 'term')}.
        <span class="needs-script"><Button variant="ghost" onclick={() => (shown += 2 * PAGE)}>Show more</Button></span>
      </p>
    {/if}
    {#if listed.length > PRINTED}
      <p class="help paper-only">
        The {PRINTED}
        {tested ? 'clearest' : 'largest'} of {counted(listed.length, 'term')}. The report’s workbook lists them all.
      </p>
    {/if}
  </div>
</Card>

<style>
  .actions {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  input {
    width: 7.5rem;
  }

  .box {
    container-type: inline-size;
  }

  @media screen {
    .box {
      max-height: 26rem;
      overflow: auto;
      border-radius: 0 0 var(--radius-lg) var(--radius-lg);
    }
  }

  table :global(.number) {
    padding-left: 0;
    white-space: nowrap;
  }

  .plain {
    position: sticky;
    top: 0;
    background: var(--surface);
  }

  tbody tr > * {
    padding-block: var(--space-1);
    vertical-align: top;
  }

  tbody th {
    width: 50%;
    min-width: 8rem;
    max-width: 0;
    font-weight: 400;
  }

  @media print {
    table {
      font-size: var(--text-sm);
    }

    tbody tr > * {
      padding-block: 2px;
    }

    tbody th {
      width: 40%;
    }

    tbody :is(th > div, td > div) {
      display: inline-block;
      vertical-align: top;
    }

    td > div::before {
      content: '(';
    }

    td > div::after {
      content: ')';
    }
  }

  /* In a narrow window the statistic gives way. It is still in the copy. */
  @container (width < 40rem) {
    table {
      font-size: var(--text-sm);
    }

    tbody th {
      width: auto;
    }

    td .help {
      white-space: normal;
    }

    .tested :global(tr > :nth-child(4)) {
      display: none;
    }
  }

  p {
    padding: var(--space-2) var(--space-4);
  }
</style>
