<!-- @component Models' curves in one chart, or their surfaces side by side, and what the other columns are held at. -->
<script lang="ts">
  import { counted, formatNumber } from '$shared/format';
  import CardGrid from '../../charts/CardGrid.svelte';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { fittedCurves, fittedSurface, heldText, partsNote, type FittedView } from './fitted';
  import { cellsAt, leftOutNote, namesOf, rangeText } from './steps';

  const HELD_AT_FIRST = 20;

  const { data }: { data: FittedView } = $props();
  const { fitted, models, outcome, classes, positive, opened } = $derived(data);
  const { steps, held, points } = $derived(fitted);
  const names = $derived(namesOf(steps));
  const headings = $derived(steps.map(({ column }) => column));
  const dots = $derived(`Small dots are ${counted(points.targets.length, 'learning row')}`);
  const listed = (some: typeof held): string => some.map((one) => `${one.column} = ${heldText(one)}`).join('; ');
</script>

{#if steps.length === 1}
  <ChartCard
    title="Fitted along {names}"
    caption="Each {steps[0].levels
      ? 'large dot'
      : 'line'} is a model’s prediction for a typical row as {names} alone varies.{opened < 0
      ? ''
      : partsNote(models[opened], fitted.models[opened])} {dots}{classes.length > 0
      ? `, at 100% if they are ${classes[positive!]} and 0% if not`
      : ''}."
    description="{outcome.title} along {names}: {models
      .map(({ name }, place) => `${name} ${rangeText(fitted.models[place].values, outcome)}`)
      .join('; ')}."
    height={360}
    rows={() => [
      [names, ...models.map(({ name }) => name)],
      ...steps[0].places.map((_, cell) => [
        ...cellsAt(steps, cell),
        ...fitted.models.map(({ values }) => values[cell]),
      ]),
    ]}
    drawing={(theme) => fittedCurves(data, theme)}
  />
{:else}
  <CardGrid even={models.length > 1}>
    {#each models as { id, name }, place (id)}
      {const { values, classes: codes } = $derived(fitted.models[place])}
      {const predicted = $derived(new Set(codes).size)}
      <ChartCard
        title="{name}: {codes ? 'decision boundaries' : outcome.title}"
        caption="{codes
          ? `The colour is the class predicted for a typical row${predicted === 1 ? ', here the same throughout' : ''}. It is stronger where the model is surer.`
          : 'The colour is the prediction for a typical row.'} {dots}, coloured by their actual {classes.length > 0
          ? 'class'
          : 'value'}."
        description="{name} over {names}: {codes
          ? `it predicts ${counted(predicted, 'class', 'classes')}`
          : `the prediction ${rangeText(values, outcome)}`}."
        height={models.length > 1 ? 330 : 440}
        rows={() => [
          [...headings, ...(codes ? ['Predicted class', 'Probability'] : [outcome.title])],
          ...values.map((value, cell) => [...cellsAt(steps, cell), ...(codes ? [classes[codes[cell]]] : []), value]),
        ]}
        drawing={(theme) => fittedSurface(data, place, theme)}
      />
    {/each}
  </CardGrid>
{/if}
<div class="held muted">
  {#if held.length === 0}
    <p>There are no other predictors, so this is the whole of each model.</p>
  {:else}
    <p>
      <strong>The typical row</strong> holds the other columns at their median or commonest level:
      {listed(held.slice(0, HELD_AT_FIRST))}.
    </p>
    {#if held.length > HELD_AT_FIRST}
      <details>
        <summary>And {formatNumber(held.length - HELD_AT_FIRST)} more</summary>
        {listed(held.slice(HELD_AT_FIRST))}.
      </details>
    {/if}
  {/if}
  <p>
    {#if held.length > 0}The dots differ in those columns too, so they need not follow a model.{/if}
    These are associations, and need not be causes.{leftOutNote(steps)}
  </p>
</div>

<style>
  .held {
    display: grid;
    gap: var(--space-1);
    overflow-wrap: anywhere;
  }

  strong {
    color: var(--text);
    font-weight: 600;
  }

  summary {
    width: fit-content;
    cursor: pointer;
  }
</style>
