<!-- @component From predictions to decisions: costs and a threshold for classes, intervals for numbers. -->
<script lang="ts">
  import { INTERVAL_LEVELS, rowsNeededFor } from '$shared/intervals';
  import CardGrid from '../charts/CardGrid.svelte';
  import ComparisonChart from '../compare/ComparisonChart.svelte';
  import Predictions from '../compare/Predictions.svelte';
  import type { TabProps } from '../compare/tabs';
  import Callout from '../components/Callout.svelte';
  import Select from '../components/Select.svelte';
  import { app } from '../store.svelte';
  import CostsCard from './CostsCard.svelte';
  import IntervalsCard from './IntervalsCard.svelte';
  import ThresholdPanel from './ThresholdPanel.svelte';

  const { models, selected, study }: TabProps = $props();
  const { result } = $derived(selected);
  const { decision, intervals = [] } = $derived(result);

  // New costs can change the ranking, which must not swap the model under the user's hands.
  $effect(() => {
    if (app.progress.length === 0) app.modelId = selected.id;
  });
</script>

<div class="choice">
  <Select
    label="Model"
    value={selected.id}
    options={models.map(({ id, name }) => ({ value: id, label: name }))}
    onchange={(id) => (app.modelId = id)}
  />
</div>
{#if !result.cv}
  <Callout
    message="An edited tree is not cross-validated, so it has no predictions to set a threshold or intervals from."
  />
{/if}
{#if decision?.counts}
  {#key selected.id}<ThresholdPanel {selected} {study} {decision} counts={decision.counts} />{/key}
{:else if study.task === 'classification'}
  <CardGrid>
    <CostsCard {study} />
    <Predictions {result} name={selected.name} {study} />
    <ComparisonChart {models} {study} />
  </CardGrid>
{:else if intervals.length > 0}
  <div class="fill"><CardGrid><IntervalsCard {intervals} {result} {study} /></CardGrid></div>
{:else if result.cv}
  <Callout message="Prediction intervals need at least {rowsNeededFor(INTERVAL_LEVELS[0])} held-out rows." />
{/if}

<style>
  .choice {
    align-self: start;
    max-width: 20rem;
  }

  .fill {
    display: grid;
    flex: 1 0 auto;
  }
</style>
