<!-- @component A model's threshold, and what it does on the held-out rows. The test rows are not shown, lest they steer it. -->
<script lang="ts">
  import {
    NESTED_THRESHOLD_NOTE,
    positiveOf,
    seenFrom,
    THRESHOLD_STEPS,
    thresholdInWords,
    thresholdSource,
    type Decision,
    type Threshold,
    type ThresholdCounts,
  } from '$shared/decisions';
  import { counted, formatNumber } from '$shared/format';
  import CardGrid from '../charts/CardGrid.svelte';
  import { cellsOf } from '../charts/confusion';
  import ConfusionTable from '../compare/ConfusionTable.svelte';
  import type { TabProps } from '../compare/tabs';
  import Button from '../components/Button.svelte';
  import Card from '../components/Card.svelte';
  import { attempt, main } from '../store.svelte';
  import CostsCard from './CostsCard.svelte';
  import { costLabel, formatCost, formatRatio, operatingAt, operatingOf } from './threshold-chart';
  import ThresholdChart from './ThresholdChart.svelte';

  interface Props extends Pick<TabProps, 'selected' | 'study'> {
    decision: Decision;
    counts: ThresholdCounts;
  }

  const { selected, study, decision, counts }: Props = $props();
  const { costs, classes } = $derived(study);
  const positive = $derived(positiveOf(study));
  const asked = $derived(selected.threshold);
  const kept = $derived(seenFrom(positive, typeof asked === 'number' ? asked : decision.threshold!));
  /** Follows the slider while it is dragged, and otherwise the model. */
  let threshold = $derived(kept);
  /** The threshold that costs imply, such as 1/6, may lie between two that were counted. The result has its figures. */
  const exact = $derived(threshold === kept && asked === undefined && decision.asked === undefined);
  const at = $derived(
    exact && selected.result.cv?.confusion
      ? operatingOf(selected.result.cv.confusion, positive, threshold, costs)
      : operatingAt(counts, positive, threshold, costs),
  );
  const automatic = $derived(threshold === kept && asked === 'auto');
  const source = $derived(thresholdSource({ costs, asked: threshold === kept ? asked : threshold }));
  const nested = $derived(selected.result.cv?.metrics[costs ? 'cost' : 'error']?.value ?? NaN);

  const keep = (chosen: Threshold | null): Promise<void> => attempt(() => main.setThreshold(selected.id, chosen));

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const typed = Math.round(input.valueAsNumber * THRESHOLD_STEPS) / THRESHOLD_STEPS;
    if (!Number.isNaN(typed)) {
      threshold = Math.min(1, Math.max(0, typed));
      void keep(seenFrom(positive, threshold));
    }
    input.value = threshold.toFixed(3);
  }
</script>

<Card title="Threshold">
  {#snippet actions()}
    <div class="buttons">
      <Button variant="ghost" disabled={asked === undefined} onclick={() => keep(null)}>Reset</Button>
      <Button disabled={automatic} onclick={() => keep('auto')}>Pick the least {costs ? 'cost' : 'error'}</Button>
    </div>
  {/snippet}
  <div class="slider">
    <input
      type="range"
      aria-label="Threshold"
      aria-valuetext={formatNumber(threshold, 3)}
      min="0"
      max="1"
      step="0.01"
      value={threshold}
      oninput={({ currentTarget }) => (threshold = currentTarget.valueAsNumber)}
      onchange={choose}
    />
    <input
      class="input number"
      type="number"
      aria-label="Exact threshold"
      min="0"
      max="1"
      step={1 / THRESHOLD_STEPS}
      value={threshold.toFixed(3)}
      onchange={choose}
    />
  </div>
  <p>{selected.name} predicts {thresholdInWords(seenFrom(positive, threshold), study)}, {source}.</p>
  <p class="help">
    {#if automatic && decision.asked === 'auto'}
      {NESTED_THRESHOLD_NOTE} The comparison therefore shows {formatCost(nested, costs)}, which is the figure to quote.
    {:else}
      It is kept with the model, and the comparison follows it. One tuned by eye on these rows flatters the model a
      little.
    {/if}
  </p>
</Card>
<div class="cards">
  <CardGrid>
    <Card
      title="At this threshold"
      subtitle="{counted(counts.totals[0] + counts.totals[1], 'learning row')}, cross-validated"
    >
      <div class="outcome">
        <dl>
          {#each [[costLabel(costs), formatCost(at.cost, costs)], ['Precision', formatRatio(at.precision)], ['Recall', formatRatio(at.recall)]] as [label, value] (label)}
            <div>
              <dt class="help">{label}</dt>
              <dd>{value}</dd>
            </div>
          {/each}
        </dl>
        <ConfusionTable cells={cellsOf(at.confusion)} classes={classes.slice(0, 2)} />
      </div>
    </Card>
    <ThresholdChart {counts} {threshold} {study} />
    <CostsCard {study} />
  </CardGrid>
</div>

<style>
  .cards {
    --card-width: 17rem;
    display: grid;
    flex: 1 0 auto;
  }

  .buttons,
  .slider {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .slider {
    margin-bottom: var(--space-2);
  }

  [type='range'] {
    flex: 1;
    margin: 0;
  }

  [type='number'] {
    width: 5.5rem;
  }

  p {
    overflow-wrap: anywhere;
  }

  .outcome {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    height: 100%;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }

  dd {
    font-size: var(--text-xl);
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
</style>
