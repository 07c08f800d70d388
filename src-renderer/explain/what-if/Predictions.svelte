<!-- @component Each model's prediction for a row as it is and as it was changed. -->
<script lang="ts">
  import { decimalsFor, formatFixed, formatNumber, formatPercent } from '$shared/format';
  import type { RowPrediction } from '$shared/what-if';
  import Callout from '../../components/Callout.svelte';
  import ClassName from '../../models/ClassName.svelte';
  import { readingOf, type Outcome } from './outcome';
  import Track from './Track.svelte';

  /** Beyond this, the bars' tooltips name the classes. */
  const MOST_IN_KEY = 30;
  const PARTS = {
    learning: 'It is a learning row, so the models have seen it.',
    test: 'It is a test row, which no model has seen.',
    neither: 'It is not among the rows that the models learned from.',
  };

  const { outcome }: { outcome: Outcome } = $props();
  const { row, target, actual, part, classes, shown, models } = $derived(outcome);
  const span = $derived.by(() => {
    const marks = models.flatMap(({ own, changed, interval = [] }) => [
      own.outputs[shown],
      changed.outputs[shown],
      ...interval,
    ]);
    const all = [...outcome.span, ...marks].filter(Number.isFinite);
    return [Math.min(...all), Math.max(...all)];
  });
  const decimals = $derived(decimalsFor(outcome.span[1] - outcome.span[0], 4));

  const amount = (value: number): string =>
    Math.abs(value) < 1e12 ? formatFixed(value, decimals) : formatNumber(value);
  const figure = (value: number): string => (classes.length > 0 ? formatPercent(value) : amount(value));

  function difference(change: number): string {
    if (change === 0) return 'none';
    const size = Math.abs(change);
    return `${change > 0 ? '+' : '−'}${classes.length > 0 ? `${formatFixed(100 * size, 1)} pts` : amount(size)}`;
  }
</script>

{#snippet prediction({ outputs, predicted }: RowPrediction)}
  <div>{figure(outputs[shown])}</div>
  {#if predicted !== undefined}<div class="under"><ClassName name={classes[predicted]} code={predicted} /></div>{/if}
{/snippet}

<p>
  Row {formatNumber(row + 1)}’s actual {target} is
  <strong>
    {typeof actual === 'number' && classes.length === 0 ? formatNumber(actual, 6) : (actual ?? 'missing')}
  </strong>.
  <span class="muted">{PARTS[part]}</span>
</p>
<table class="table" aria-label="Predictions">
  <thead>
    <tr>
      <th scope="col" class="model">Model</th>
      <th scope="col">
        <div class="ends">
          {#if classes.length > 2}
            All classes
          {:else}
            {#each span as end, place (place)}<span>
                {classes.length > 0 ? formatPercent(end, 0) : amount(end)}
              </span>{/each}
          {/if}
        </div>
      </th>
      {#each ['As it is', 'What if', 'Change'] as heading (heading)}
        <th scope="col" class="number">{heading}</th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each models as model (model.id)}
      {const { own, changed, interval } = $derived(model)}
      <tr>
        <th scope="row" class="truncate" title={model.name}>{model.name}</th>
        <td><Track {model} {outcome} {span} /></td>
        <td class="number muted">{@render prediction(own)}</td>
        <td class="number changed">
          {@render prediction(changed)}
          {#if interval}<div class="under interval">{amount(interval[0])} to {amount(interval[1])}</div>{/if}
        </td>
        <td class="number">
          <div>{outcome.changes.length > 0 ? difference(changed.outputs[shown] - own.outputs[shown]) : '–'}</div>
          {#if changed.predicted !== own.predicted}<span class="badge accent">New class</span>{/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if classes.length > 2 && classes.length <= MOST_IN_KEY}
  <div class="key under">
    {#each classes as name, code (code)}<ClassName {name} {code} />{/each}
  </div>
{/if}
{#if outcome.flag}<div class="flag"><Callout tone="warning" message={outcome.flag} /></div>{/if}
<p class="help">
  {#if classes.length > 0}Figures are the probability of {classes[shown]}, above the predicted class.{/if}
  {readingOf(outcome)}
  A move shows what a model associates with these values, not what changing them would bring about.
</p>

<style>
  table {
    table-layout: fixed;
    margin: var(--space-2) 0;
  }

  th,
  td {
    padding-inline: var(--space-1);
  }

  .key {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-3);
  }

  .key,
  .flag {
    margin-bottom: var(--space-2);
  }

  .model {
    width: 25%;
  }

  thead .number {
    width: 5rem;
  }

  td.number {
    vertical-align: top;
  }

  .ends {
    display: flex;
    justify-content: space-between;
    font-weight: 400;
  }

  .changed {
    font-weight: 600;
  }

  .under {
    color: var(--text-muted);
    font-size: var(--text-sm);
    font-weight: 400;
  }

  /* It reaches under the column to its left, which has nothing there. */
  .interval {
    display: flex;
    justify-content: end;
  }
</style>
