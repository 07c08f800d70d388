<!-- @component A model's prediction intervals, and how they fare on the test rows. -->
<script lang="ts">
  import { counted, formatNumber, formatPercent } from '$shared/format';
  import { DEFAULT_INTERVAL_LEVEL, intervalAt, type Intervals } from '$shared/intervals';
  import type { ModelResult, Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import { gridNote, rowsIn } from '../charts/scatter';
  import Segmented from '../components/Segmented.svelte';
  import { intervalChart, levelName } from './interval-chart';

  const { intervals, result, study }: { intervals: Intervals[]; result: ModelResult; study: Study } = $props();
  let wanted = $state(DEFAULT_INTERVAL_LEVEL);
  const { rule, test } = $derived(intervals.find(({ rule }) => rule.level === wanted) ?? intervals[0]);
  const { rows, scatter } = $derived((result.test ?? result.cv)!);
  const { actual, predicted, counts } = $derived(scatter!);
  const shown = $derived(
    (rowsIn(scatter!) < rows ? 'An even sample of ' : '') +
      (test
        ? `${counted(rows, 'test row')}, which had no part in the intervals.`
        : `${counted(rows, 'learning row')}, cross-validated.`),
  );
</script>

{#snippet controls()}
  <Segmented
    label="Level"
    value={rule.level}
    options={intervals.map(({ rule: { level } }) => ({ value: level, label: levelName(level) }))}
    onchange={(level) => (wanted = level)}
  />
{/snippet}

{#snippet beside()}
  {#if test}
    <table class="table" aria-label="Intervals on the test rows">
      <thead>
        <tr>
          <th scope="col">Level</th>
          <th scope="col" class="number">Test rows covered</th>
          <th scope="col" class="number">Mean width</th>
        </tr>
      </thead>
      <tbody>
        {#each intervals as own (own.rule.level)}
          {const { coverage, meanWidth } = $derived(own.test!)}
          <tr class={{ selected: own.rule === rule }}>
            <th scope="row">{levelName(own.rule.level)}</th>
            <td class="number">
              {formatPercent(coverage.value)} <span class="muted">± {formatPercent(coverage.standardError)}</span>
            </td>
            <td class="number">{formatNumber(meanWidth)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
  <p class="muted">
    The intervals come from the model’s cross-validated misses.
    {rule.spread.at.length > 1
      ? 'Their width follows the prediction, as the size of those misses does.'
      : 'Those are about as large for every prediction, and so is the width.'}
    They hold for {levelName(rule.level)} of new rows that are like these, taken together.
    {test ? '± is one standard error.' : 'No rows were held back to check that.'}
  </p>
{/snippet}

<ChartCard
  title="Prediction intervals"
  caption={shown + gridNote(scatter!)}
  description="{levelName(rule.level)} intervals around predicted {study.target}{test
    ? `, covering ${formatPercent(test.coverage.value)} of the test rows`
    : ''}."
  rows={() => [
    ['Actual', 'Predicted', 'Lower', 'Upper', ...(counts ? ['Rows'] : [])],
    ...predicted.map((own, row) => [actual[row], own, ...intervalAt(rule, own), ...(counts ? [counts[row]] : [])]),
  ]}
  drawing={(theme) => intervalChart(rule, scatter!, study.target, theme)}
  height={300}
  {controls}
  {beside}
/>

<style>
  table {
    margin-bottom: var(--space-3);
  }

  th,
  td {
    padding-inline: var(--space-2);
  }
</style>
