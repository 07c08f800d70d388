<script lang="ts">
  import { counted } from '$shared/format';
  import type { Curve } from '$shared/results';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { AXIS_TITLES, curveChart, linesOf } from './learning-curve';

  const { curve }: { curve: Curve } = $props();
  const { loss, unit, steps, chosen } = $derived(curve);
  const lines = $derived(linesOf(curve));
  const caption = $derived(
    curve.outOfBag
      ? `Out of bag, each learning row is predicted only by the ${unit}s that did not learn from it.`
      : curve.validation
        ? 'Learning rows were held out to find when to stop.'
        : `On the learning rows, where more ${unit}s always seem to help.`,
  );
</script>

<ChartCard
  title="Learning curve"
  {caption}
  description="{loss} after each {unit}.{chosen === undefined ? '' : ` The model keeps ${counted(chosen, unit)}.`}"
  rows={() => [
    [AXIS_TITLES[unit], ...lines.map(({ label }) => `${loss}, ${label.toLowerCase()}`)],
    ...steps.map((step, index) => [step, ...lines.map(({ losses }) => losses[index])]),
  ]}
  drawing={(theme) => curveChart(curve, theme)}
/>
