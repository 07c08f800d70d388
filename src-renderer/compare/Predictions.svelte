<!-- @component A model's predictions against the truth: a confusion matrix for classes, a plot for numbers. -->
<script lang="ts">
  import { counted, formatFixed, formatPercent } from '$shared/format';
  import type { ModelResult, Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import { cellsOf, commonestMistakes, confusionChart } from '../charts/confusion';
  import { ROW_SETS, rowSetsOf, type RowSet } from '../charts/row-sets';
  import { scatterChart } from '../charts/scatter';
  import Select from '../components/Select.svelte';
  import ConfusionTable from './ConfusionTable.svelte';

  /** With more classes than this, the cells of a table are too narrow for their counts. */
  const TABLE_CLASSES = 10;

  const { result, study, name }: { result: ModelResult; study: Study; name?: string } = $props();
  let wanted = $state<RowSet>('cv');
  const set = $derived(result[wanted] ? wanted : 'cv');
  const { rows, confusion, scatter } = $derived(result[set]!);
  const { classes, target } = $derived(study);
  const source = $derived(
    set === 'cv' ? `${counted(rows, 'learning row')}, cross-validated` : counted(rows, `${set} row`),
  );
  const titled = (title: string): string => (name ? `${name}: ${title.toLowerCase()}` : title);
</script>

{#snippet controls()}
  <Select
    label="Rows"
    value={set}
    options={rowSetsOf(study).map((value) => ({ value, label: ROW_SETS[value].label }))}
    onchange={(value) => (wanted = value)}
  />
{/snippet}

{#if confusion}
  {const cells = $derived(cellsOf(confusion))}
  {const correct = $derived(confusion.reduce((sum, counts, actual) => sum + counts[actual], 0))}
  {const many = $derived(classes.length > TABLE_CLASSES)}
  {const mistakes = $derived(many ? commonestMistakes(cells, 5) : [])}
  {#snippet table()}<ConfusionTable {cells} {classes} />{/snippet}
  <ChartCard
    title={titled('Confusion matrix')}
    caption="{source}: {formatFixed(correct, 0)} in the right class. Shaded by share of the actual class."
    description="Confusion matrix of {classes.length} classes: {formatFixed(correct, 0)} rows lie on its diagonal."
    rows={() => [
      ['Actual \\ predicted', ...classes],
      ...confusion.map((counts, actual) => [classes[actual], ...counts]),
    ]}
    drawing={(theme) => confusionChart(confusion, classes, theme)}
    height={Math.min(560, 50 + 14 * classes.length)}
    instead={many ? undefined : table}
    {controls}
  >
    {#if mistakes.length > 0}
      <table class="table">
        <caption>Commonest mistakes</caption>
        <thead>
          <tr><th>Actual</th><th>Predicted</th><th class="number">Rows</th><th class="number">Of the class</th></tr>
        </thead>
        <tbody>
          {#each mistakes as cell (cell)}
            <tr>
              {#each [classes[cell.actual], classes[cell.predicted]] as label (label)}
                <td class="truncate" title={label}>{label}</td>
              {/each}
              <td class="number">{formatFixed(cell.rows, 0)}</td>
              <td class="number">{formatPercent(cell.share)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/if}
  </ChartCard>
{:else if scatter}
  <ChartCard
    title={titled('Predicted against actual')}
    caption={scatter.actual.length < rows
      ? `An even sample of ${formatFixed(scatter.actual.length, 0)} of the ${source}.`
      : `${source}.`}
    description="A plot of predicted against actual {target}. The nearer the points lie to the diagonal, the better."
    rows={() => [['Actual', 'Predicted'], ...scatter.actual.map((actual, row) => [actual, scatter.predicted[row]])]}
    drawing={(theme) => scatterChart(scatter, target, theme)}
    {controls}
  />
{/if}

<style>
  table {
    margin-top: var(--space-3);
    font-size: var(--text-sm);
    table-layout: fixed;
  }

  caption {
    font-weight: 600;
    text-align: left;
  }

  th,
  td {
    padding: var(--space-1) 0;
  }
</style>
