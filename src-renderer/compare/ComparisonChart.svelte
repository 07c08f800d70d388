<script lang="ts">
  import { formatMetric } from '$shared/format';
  import { measuresOf, metricsOf, metricTitle, rankingMetric, type Metric } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import type { Contender } from '$shared/verdict';
  import ChartCard from '../charts/ChartCard.svelte';
  import { comparisonChart } from '../charts/comparison';
  import MetricSelect from './MetricSelect.svelte';
  import { comparisonRows } from './table';

  const { models, study }: { models: Contender[]; study: Study } = $props();
  let wanted = $state<Metric>();
  const metric = $derived(metricsOf(study).find((offered) => offered === wanted) ?? rankingMetric(study));
  const figures = $derived(
    models.flatMap(({ name, result }) => {
      const measure = measuresOf(result.cv, study)[metric];
      return measure ? `${name} ${formatMetric(metric, measure.value)}` : [];
    }),
  );
</script>

<ChartCard
  title="{metricTitle(metric, study)} by model"
  caption="Lines are 90% intervals. An arrow points to a figure off the scale."
  description="{metricTitle(metric, study)} in cross-validation: {figures.join('; ')}."
  rows={() => comparisonRows(models, study, [metric])}
  drawing={(theme) => comparisonChart(models, study, metric, theme)}
  height={66 + 36 * Math.max(3, models.length)}
>
  {#snippet controls()}
    <MetricSelect {study} label="Figure by model" value={metric} onchange={(value) => (wanted = value)} />
  {/snippet}
</ChartCard>
