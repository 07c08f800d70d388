<script lang="ts">
  import { counted, formatNumber } from '$shared/format';
  import type { Improvement } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { improvementChart } from './improvement';

  const { improvement }: { improvement: Improvement } = $props();
  const { loss, steps, each, total } = $derived(improvement);
</script>

<ChartCard
  title="Out-of-bag improvement"
  caption="{loss}: a step above zero lowered it on the rows that the step left out, and the sum peaks where steps stop helping them, usually before the best model."
  description="The fall in out-of-bag loss at each step. Over {counted(
    steps.at(-1)!,
    'step',
  )} it adds up to {formatNumber(total.at(-1)!)}."
  rows={() => [
    ['Step', 'Improvement', 'Running sum'],
    ...steps.map((step, index) => [step, each[index], total[index]]),
  ]}
  height={280}
  drawing={(theme) => improvementChart(improvement, theme)}
/>
