<script lang="ts">
  import { counted } from '$shared/format';
  import type { FitDetails } from '$shared/results';
  import { boostingChart } from './boosting-curve';
  import ChartCard from './ChartCard.svelte';

  const { curve }: { curve: NonNullable<FitDetails['curve']> } = $props();
</script>

<ChartCard
  title="Loss by step"
  caption={curve.validation.length > 0
    ? 'Learning rows were held out to find when to stop.'
    : 'On the learning rows, where more steps always seem to help.'}
  description="{curve.loss} after each step of boosting. The model keeps {counted(curve.chosen, 'step')}."
  rows={() => [
    ['Step', `${curve.loss}, learning`, `${curve.loss}, held out`],
    ...curve.steps.map((step, index) => [step, curve.learning[index], curve.validation[index]]),
  ]}
  drawing={(theme) => boostingChart(curve, theme)}
/>
