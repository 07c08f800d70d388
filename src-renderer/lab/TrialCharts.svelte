<!-- @component The repeated fits of one trial, and its errors against complexity and sample size. -->
<script lang="ts">
  import { counted, decimalsFor, formatFixed, formatNumber } from '$shared/format';
  import { FAMILIES } from '$shared/lab/families';
  import { SAMPLE_SIZES } from '$shared/lab/lab';
  import CardGrid from '../charts/CardGrid.svelte';
  import { fitsFigure } from './charts';
  import ErrorCard from './ErrorCard.svelte';
  import FigureCard from './FigureCard.svelte';
  import { fitsReading, groundsOf, lowestOf, modelName, partLabels, type TrialView } from './trial-view';

  const { data }: { data: TrialView } = $props();
  const { trial, outcome, byValue, byRows, rulers } = $derived(data);
  const family = $derived(FAMILIES[trial.family]);
  const labels = $derived(partLabels(trial));
  const lowest = $derived(lowestOf(byValue));
  const setting = $derived(family.setting.toLowerCase());

  /** The variance takes up the rounding, so that the sum is right as it is written. */
  const [mse, systematic, variance] = $derived.by(() => {
    const decimals = Math.min(8, decimalsFor(outcome.mse, 3));
    const [whole, part] = [outcome.mse, outcome.systematic].map((value) => Number(value.toFixed(decimals)));
    return [whole, part, whole - part].map((value) => formatFixed(value, decimals));
  });
</script>

<div class="sum">
  <p role="status" aria-label="The parts of the error">
    {labels.mse} <b>{outcome.swamped ? formatNumber(outcome.mse, 3) : mse}</b>
    {#if outcome.swamped}
      <span class="muted">These fits vary too wildly for their bias to be measured.</span>
    {:else}
      = {labels.systematic.toLowerCase()} <b>{systematic}</b> + variance <b>{variance}</b>
    {/if}
    {#if outcome.repeats < trial.repeats}
      <span class="muted">From the first {outcome.repeats} of {trial.repeats} samples.</span>
    {/if}
  </p>
  <p class="help">{groundsOf(data)}</p>
</div>
<div class="cards">
  <FigureCard
    figure={{
      title: `Repeated fits: ${modelName(trial)}`,
      reading: fitsReading(data),
      ...fitsFigure(outcome.picture, rulers),
    }}
  />
  <CardGrid>
    <ErrorCard
      title="Against complexity"
      reading="With {counted(trial.rows, 'row')}. The MSE is the sum of the other two{lowest
        ? `, and is lowest with ${setting} at ${lowest.at}`
        : ''}. The dashed line is the present choice."
      setting={family.setting}
      logSetting={family.logScale}
      values={family.values}
      chosen={trial.value}
      points={byValue}
      {labels}
    />
    <ErrorCard
      title="Against sample size"
      reading="With {setting} at {trial.value}. Where the variance is the larger part, more rows are likely to help."
      setting="Rows in a sample"
      logSetting
      values={SAMPLE_SIZES}
      chosen={trial.rows}
      points={byRows}
      {labels}
    />
  </CardGrid>
</div>

<style>
  .sum [role] {
    font-size: var(--text-lg);
    font-variant-numeric: tabular-nums;
  }

  span {
    margin-left: var(--space-2);
    font-size: var(--text-md);
  }

  b {
    font-weight: 600;
  }

  .cards {
    --card-width: 20rem;

    display: grid;
    gap: var(--space-4);
  }
</style>
