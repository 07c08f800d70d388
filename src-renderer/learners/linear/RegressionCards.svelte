<!-- @component A linear model's coefficients, as a picture and a table, and its residuals. -->
<script lang="ts">
  import { counted } from '$shared/format';
  import { coefficientsOf, type Regression } from '$shared/linear';
  import type { Study } from '$shared/results';
  import CardGrid from '../../charts/CardGrid.svelte';
  import ChartCard from '../../charts/ChartCard.svelte';
  import Select from '../../components/Select.svelte';
  import { binnedChart, clearestEffects, describeEffect, effectsChart, quantilesChart, residualsChart } from './charts';
  import CoefficientTable from './CoefficientTable.svelte';

  const { regression, study }: { regression: Regression; study: Study } = $props();
  let chosen = $state(-1);
  let chosenForBins = $state(-1);

  const { equations, reference, residuals, binned, sampled } = $derived(regression);
  const { classes } = $derived(study);
  const equation = $derived(equations.find((own) => own.class === chosen) ?? equations.at(0));
  const coefficients = $derived(equation ? coefficientsOf(regression, equation) : []);
  const effects = $derived(clearestEffects(coefficients));
  const measure = $derived(
    equation && classes.length > 0
      ? `log-odds of ${classes[equation.class]} against ${classes[reference]}`
      : 'prediction',
  );
  const rowsUsed = $derived(
    sampled < study.learningRows ? `On a sample of ${counted(sampled, 'learning row')}` : 'On the learning rows',
  );

  const optionsOf = (parts: { class: number }[]): { value: number; label: string }[] =>
    parts.map((part) => ({ value: part.class, label: classes[part.class] }));
</script>

{#snippet classChoice(label: string, parts: { class: number }[], value: number, onchange: (code: number) => void)}
  {#if parts.length > 1}<span class="choice">
      <Select {label} {value} options={optionsOf(parts)} {onchange} />
    </span>{/if}
{/snippet}

{#if equation}
  {#if effects.length > 0}
    <ChartCard
      title="Effects"
      caption="For one standard deviation of a number, or for having a level.{effects[0].range
        ? ' Lines are 95% intervals.'
        : ''}{effects.length < coefficients.length - 1
        ? ` The ${effects.length} ${effects[0].range ? 'clearest' : 'largest'} of ${counted(coefficients.length - 1, 'term')}.`
        : ''}"
      description="Change in the {measure}. {effects.map(describeEffect).join(', ')}."
      rows={() => [
        ['Term', 'Effect', '95% low', '95% high'],
        ...effects.map(({ name, value, range }) => [name, value, ...(range ?? [])]),
      ]}
      drawing={(theme) => effectsChart(effects, `Change in the ${measure}`, theme)}
      height={52 + 17 * Math.max(4, effects.length)}
    >
      {#snippet controls()}{@render classChoice(
          'Class of the effects',
          equations,
          equation.class,
          (code) => (chosen = code),
        )}{/snippet}
    </ChartCard>
  {/if}
  <CoefficientTable
    {regression}
    {coefficients}
    {classes}
    subtitle="The change in the {measure} for one unit of each term."
  >
    {#snippet controls()}{@render classChoice(
        'Class of the coefficients',
        equations,
        equation.class,
        (code) => (chosen = code),
      )}{/snippet}
  </CoefficientTable>
{/if}

{#if residuals}
  {const scaled = $derived(residuals.weighted ? ', each times the root of its weight' : '')}
  <CardGrid>
    <ChartCard
      title="Residuals"
      caption="{rowsUsed}{scaled}. A bend calls for powers; a funnel, for the target’s logarithm."
      description="The residuals of {counted(sampled, 'row')} against their fitted values."
      rows={() => [['Fitted', 'Residual'], ...residuals.fitted.map((fitted, row) => [fitted, residuals.residual[row]])]}
      drawing={(theme) => residualsChart(residuals, theme)}
    />
    <ChartCard
      title="Normal quantiles"
      caption="{rowsUsed}{scaled}. Points that leave the line at its ends are larger misses than a normal distribution has."
      description="The residuals of {counted(sampled, 'row')} against the quantiles of a normal distribution."
      rows={() => [
        ['Normal quantile', 'Residual'],
        ...residuals.normal.map((normal, row) => [normal, residuals.residual[row]]),
      ]}
      drawing={(theme) => quantilesChart(residuals, theme)}
    />
  </CardGrid>
{:else if binned?.length}
  {const shown = $derived(binned.find((own) => own.class === chosenForBins) ?? binned[0])}
  {const astray = $derived(shown.bins.filter(({ residual, bound }) => Math.abs(residual) > bound).length)}
  <ChartCard
    title="Binned residuals"
    caption="{rowsUsed}, grouped by probability, ± two standard errors. About 1 in 20 should miss zero; here {astray} of {shown
      .bins.length}."
    description="{astray} of {counted(
      shown.bins.length,
      'group',
    )} of rows differ from their fitted probability by over two standard errors."
    rows={() => [
      ['Rows', 'Fitted probability', 'Mean residual', 'Two standard errors'],
      ...shown.bins.map(({ rows, fitted, residual, bound }) => [rows, fitted, residual, bound]),
    ]}
    drawing={(theme) => binnedChart(shown.bins, classes[shown.class], theme)}
  >
    {#snippet controls()}{@render classChoice(
        'Class of the residuals',
        binned,
        shown.class,
        (code) => (chosenForBins = code),
      )}{/snippet}
  </ChartCard>
{/if}

<style>
  .choice {
    display: grid;
    max-width: 8rem;
  }
</style>
