<!-- @component The contributions of many rows: the leading columns together, and one against its cells. -->
<script lang="ts">
  import { counted, formatFixed } from '$shared/format';
  import type { PixelGrid } from '$shared/pixel-grid';
  import { methodInWords, type ReasonsSummary } from '$shared/reasons';
  import type { Study } from '$shared/results';
  import CardGrid from '../../charts/CardGrid.svelte';
  import ChartCard from '../../charts/ChartCard.svelte';
  import { pixelChart } from '../../charts/pixels';
  import Callout from '../../components/Callout.svelte';
  import Select from '../../components/Select.svelte';
  import { columnChart, swarmChart } from './swarms';
  import { cellText, wordingOf } from './wording';

  interface Props {
    /** `column` is the predictor that is shown against its cells, if it is not the first. */
    data: { summary: ReasonsSummary; grid: PixelGrid | null; column: number | null };
    study: Study;
    oncolumn?: (column: number) => void;
  }

  const { data, study, oncolumn }: Props = $props();
  const { summary, grid } = $derived(data);
  const { swarms, sizes, rows } = $derived(summary);
  const { predictors, learningRows } = $derived(study);
  const wording = $derived(wordingOf(summary, study));
  const swarm = $derived(swarms.find(({ column }) => column === data.column) ?? swarms.at(0));
  const sample = $derived(
    rows < learningRows
      ? `A sample of ${formatFixed(rows, 0)} of the ${counted(learningRows, 'learning row')}.`
      : `All ${counted(rows, 'learning row')}.`,
  );
  const sizeRows = (): (string | number)[][] => [
    ['Column', 'Mean size of contribution'],
    ...predictors.map((name, column) => [name, sizes[column]]),
  ];
</script>

{#if swarm}
  {const name = $derived(predictors[swarm.column])}
  {const lacking = $derived(swarm.cells.some((cell) => cell === null) && ['numeric', 'date'].includes(swarm.type))}
  <CardGrid>
    <ChartCard
      title="Reasons over many rows"
      caption="Each dot is a row, coloured by its value in that column. Dots to the right of zero go with a higher {wording.subject}. The columns with the largest contributions come first. {sample} {methodInWords(
        summary,
      )}"
      description="Mean size of contribution. {swarms
        .map(({ column }) => `${predictors[column]}: ${wording.size(sizes[column])}`)
        .join('; ')}"
      drawing={(theme) => swarmChart(swarms, predictors, wording, theme)}
      rows={sizeRows}
      height={80 + 26 * swarms.length}
    />
    <ChartCard
      title="Contributions of {name}"
      caption="Each dot is a row. Where rows with the same value differ, the model reads this column together with others{summary.draws >
      0
        ? ', or the estimates are rough'
        : ''}.{lacking ? ' Rows that lack the value are left out.' : ''}"
      description="The contribution of {name} to the {wording.subject}, against its value, for {counted(rows, 'row')}."
      drawing={(theme) => columnChart(swarm, name, wording, theme)}
      rows={() => [
        [name, 'Contribution'],
        ...swarm.cells.map((cell, row) => [cellText(cell, swarm.type), swarm.values[row]]),
      ]}
      height={300}
    >
      {#snippet controls()}
        {#if oncolumn}
          <div class="column">
            <Select
              label="Column"
              value={swarm.column}
              options={swarms.map(({ column }) => ({ value: column, label: predictors[column] }))}
              onchange={oncolumn}
            />
          </div>
        {/if}
      {/snippet}
    </ChartCard>
    {#if grid}
      <ChartCard
        title="Mean size of each pixel’s contribution"
        caption="The lighter a pixel, the more the {wording.subject} varies with it, up or down. {sample}"
        description="A heat map of the mean size of each pixel’s contribution."
        drawing={(theme) =>
          pixelChart({ grid, names: predictors, values: sizes, shading: 'heat', format: wording.size }, theme)}
        rows={sizeRows}
        height={300}
      />
    {/if}
  </CardGrid>
{:else}
  <Callout message="This model gives all these rows the same answer, so no column contributes." />
{/if}

<style>
  .column {
    display: grid;
    max-width: 9rem;
  }
</style>
