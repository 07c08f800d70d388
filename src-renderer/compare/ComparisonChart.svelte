<script lang="ts">
  import { formatMetric } from '$shared/format';
  import { METRICS, TASK_METRICS, type Metric } from '$shared/metrics';
  import type { Study } from '$shared/results';
  import type { Contender } from '$shared/verdict';
  import ChartCard from '../charts/ChartCard.svelte';
  import { comparisonChart } from '../charts/comparison';
  import Segmented from '../components/Segmented.svelte';
  import { comparisonRows } from './table';

  const { models, study }: { models: Contender[]; study: Study } = $props();
  const metrics = $derived(TASK_METRICS[study.task]);
  let wanted = $state<Metric>();
  const metric = $derived(metrics.find((offered) => offered === wanted) ?? metrics[0]);
  const figures = $derived(
    models.flatMap(({ name, result }) => {
      const estimate = result.cv?.metrics[metric];
      return estimate ? `${name} ${formatMetric(metric, estimate.value)}` : [];
    }),
  );
</script>

<ChartCard
  title="{METRICS[metric].label} by model"
  caption="Lines are 95% intervals. An arrow points to a figure off the scale."
  description="{METRICS[metric].label} in cross-validation: {figures.join('; ')}."
  rows={() => comparisonRows(models, study)}
  drawing={(theme) => comparisonChart(models, study, metric, theme)}
  height={66 + 36 * Math.max(3, models.length)}
>
  {#snippet controls()}
    <Segmented
      label="Metric"
      value={metric}
      options={metrics.map((value) => ({ value, label: METRICS[value].label }))}
      onchange={(value) => (wanted = value)}
    />
  {/snippet}
</ChartCard>
