<!-- @component A model's predictions against the truth: a confusion matrix for classes, a plot for numbers. -->
<script lang="ts">
  import type { JudgedSet } from '$shared/diagnosis';
  import { counted, formatFixed, formatNumber } from '$shared/format';
  import type { ModelResult, Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import { cellsOf, commonestMistakes, confusionChart, widestCount } from '../charts/confusion';
  import { isSample, ROW_SETS, rowSetsOf, type RowSet } from '../charts/row-sets';
  import { gridNote, rowsIn, scatterChart } from '../charts/scatter';
  import Select from '../components/Select.svelte';
  import type { Picked } from '../diagnosis/series';
  import ConfusionTable from './ConfusionTable.svelte';
  import Mistakes from './Mistakes.svelte';

  /** Beyond this many classes, or characters across, the cells of a table are too narrow for their counts. */
  const TABLE = { classes: 10, characters: 50 };

  interface Props {
    result: ModelResult;
    study: Study;
    name?: string;
    /** The rows, where the choice is made elsewhere. */
    only?: RowSet;
    /** Lets a cell or point be chosen, except of the learning rows, whose predictions are not kept. */
    onchoose?: (picked: Picked & { set: JudgedSet }) => void;
  }

  const { result, study, name, only, onchoose }: Props = $props();
  const sets = $derived(rowSetsOf(study).filter((offered) => result[offered]));
  let wanted = $state<RowSet>('cv');
  const set = $derived(only ?? (result[wanted] ? wanted : sets.at(-1)!));
  const { rows, confusion, scatter } = $derived(result[set]!);
  const { classes, target } = $derived(study);
  const source = $derived(
    set === 'cv'
      ? `${counted(rows, 'learning row')}, cross-validated`
      : counted(rows, `${isSample(set, result, study) ? 'sampled ' : ''}${set} row`),
  );
  const titled = (title: string): string => (name ? `${name}: ${title.toLowerCase()}` : title);
  const choose = $derived(
    onchoose && set !== 'learning'
      ? (actual: number, predicted: number): void => {
          const named = (value: number): string => (confusion ? classes[value] : formatNumber(value));
          const title = `actual ${named(actual)}, predicted ${named(predicted)}`;
          onchoose({ set, title, choice: { kind: confusion ? 'cell' : 'point', actual, predicted } });
        }
      : undefined,
  );
</script>

{#snippet controls()}
  {#if !only}<Select
      label="Rows"
      value={set}
      options={sets.map((value) => ({ value, label: ROW_SETS[value].label }))}
      onchange={(value) => (wanted = value)}
    />{/if}
{/snippet}

{#if confusion}
  {const cells = $derived(cellsOf(confusion))}
  {const correct = $derived(confusion.reduce((sum, counts, actual) => sum + counts[actual], 0))}
  {const many = $derived(
    classes.length > TABLE.classes || classes.length * widestCount(cells.flat()).length > TABLE.characters,
  )}
  {const mistakes = $derived(many ? commonestMistakes(cells, 12) : [])}
  {#snippet table()}<ConfusionTable
      {cells}
      {classes}
      onchoose={choose && ((cell) => choose(cell.actual, cell.predicted))}
    />{/snippet}
  {#snippet list()}<Mistakes {mistakes} {classes} />{/snippet}
  <ChartCard
    title={titled('Confusion matrix')}
    caption="{source}{study.weight === undefined ? '' : `, weighted by ${study.weight}`}: {formatFixed(
      correct,
      0,
    )} correct."
    description="Confusion matrix of {classes.length} classes: {formatFixed(correct, 0)} rows lie on its diagonal."
    rows={() => [
      ['Actual \\ predicted', ...classes],
      ...confusion.map((counts, actual) => [classes[actual], ...counts]),
    ]}
    drawing={(theme) => confusionChart(confusion, classes, theme)}
    height={Math.min(560, Math.max(300, 50 + 16 * classes.length))}
    instead={many ? undefined : table}
    beside={mistakes.length > 0 ? list : undefined}
    onchoose={choose && (({ x, y }) => choose(y, x))}
    {controls}
  />
{:else if scatter}
  {const { actual, predicted, counts } = $derived(scatter)}
  <ChartCard
    title={titled('Predicted against actual')}
    caption="{rowsIn(scatter) < rows
      ? `An even sample of ${formatFixed(rowsIn(scatter), 0)} of the `
      : ''}{source}.{gridNote(scatter)}"
    description="A plot of predicted against actual {target}. The nearer the points lie to the diagonal, the better."
    rows={() => [
      ['Actual', 'Predicted', ...(counts ? ['Rows'] : [])],
      ...actual.map((value, row) => [value, predicted[row], ...(counts ? [counts[row]] : [])]),
    ]}
    drawing={(theme) => scatterChart(scatter, target, theme)}
    height={210}
    onchoose={choose && (({ x, y }) => choose(x, y))}
    {controls}
  />
{/if}
