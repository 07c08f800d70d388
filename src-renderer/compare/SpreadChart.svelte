<!-- @component How far one figure varies from split to split, for each model. -->
<script lang="ts">
  import { formatMetric } from '$shared/format';
  import { metricsOf, metricTitle, rankingMetric, type Metric } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import { ranked, type Contender } from '$shared/verdict';
  import ChartCard from '../charts/ChartCard.svelte';
  import { bySplit, spreadChart } from '../charts/comparison';
  import type { SpreadsheetRows } from '../components/spreadsheet';
  import MetricSelect from './MetricSelect.svelte';

  const { models, study }: { models: Contender[]; study: Study } = $props();
  const validated = $derived(ranked(models, study));
  let wanted = $state<Metric>();
  const metric = $derived(metricsOf(study).find((offered) => offered === wanted) ?? rankingMetric(study));
  const ranges = $derived(
    validated.flatMap(({ name, result }) => {
      const values = bySplit(result, study, metric).filter((value) => value !== undefined);
      const ends = [Math.min(...values), Math.max(...values)];
      return values.length > 0 ? `${name} ${ends.map((end) => formatMetric(metric, end)).join(' to ')}` : [];
    }),
  );

  function rows(): SpreadsheetRows {
    const columns = validated.map(({ result }) => bySplit(result, study, metric));
    return [
      ['Split', ...validated.map(({ name }) => name)],
      ...columns[0].map((_, split) => [split + 1, ...columns.map((values) => values[split])]),
    ];
  }
</script>

{#if validated.length > 0 && study.folds > 1}
  <ChartCard
    title="{metricTitle(metric, study)} by split"
    caption="A dot for each of the {study.folds} splits, in order from the top. The bar is the figure over all of them."
    description="{metricTitle(metric, study)} across the splits: {ranges.join('; ')}."
    {rows}
    drawing={(theme) => spreadChart(validated, study, metric, theme)}
    height={48 + 36 * Math.max(3, validated.length)}
  >
    {#snippet controls()}
      <MetricSelect {study} label="Figure by split" value={metric} onchange={(value) => (wanted = value)} />
    {/snippet}
  </ChartCard>
{/if}
