<!-- @component The held-out cost at every threshold, with one of them marked. -->
<script lang="ts">
  import { positiveOf, type ThresholdCounts } from '$shared/decisions';
  import { formatNumber } from '$shared/format';
  import type { Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import { costLabel, formatCost, operatingAt, operatingCurve, thresholdChart } from './threshold-chart';

  interface Props {
    counts: ThresholdCounts;
    /** For the positive class. */
    threshold: number;
    study: Study;
    /** Ends the caption. */
    note?: string;
  }

  const { counts, threshold, study, note = '' }: Props = $props();
  const { costs, classes } = $derived(study);
  const positive = $derived(positiveOf(study));
  const curve = $derived(operatingCurve(counts, positive, costs));
  const at = $derived(operatingAt(counts, positive, threshold, costs));
  const least = $derived(formatCost(Math.min(...curve.map(({ cost }) => cost)), costs));
</script>

<ChartCard
  title="{costs ? 'Cost' : 'Error'} against threshold"
  caption="On cross-validated predictions. The lowest point, {least}, owes something to luck, and so flatters the model. {note}"
  description="{costLabel(costs)} is {formatCost(at.cost, costs)} at a threshold of {formatNumber(
    threshold,
    3,
  )}, and {least} at its lowest."
  rows={() => [
    ['Threshold', costLabel(costs), 'Precision', 'Recall'],
    ...curve.map(({ threshold, cost, precision, recall }) =>
      [threshold, cost, precision, recall].map((value) => (Number.isNaN(value) ? '' : value)),
    ),
  ]}
  drawing={(theme) => thresholdChart(curve, at, classes[positive], theme, costs)}
  height={200}
/>
