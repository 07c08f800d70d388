<!-- @component Predictions against the truth: a confusion matrix for classes, a plot for numbers. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatFixed } from '$shared/format';
  import type { Figures, Study } from '$shared/results';
  import ChartCard from '../charts/ChartCard.svelte';
  import { cellsOf, commonestMistakes, confusionChart, widestCount } from '../charts/confusion';
  import { gridNote, rowsIn, scatterChart } from '../charts/scatter';
  import ConfusionTable from './ConfusionTable.svelte';
  import Mistakes from './Mistakes.svelte';

  /** Beyond this many classes, or characters across, the cells of a table are too narrow for their counts. */
  const TABLE = { classes: 10, characters: 50 };

  interface Props extends Pick<Study, 'classes' | 'target' | 'weight'> {
    figures: Figures;
    /** Which rows they are, with their number. */
    source: string;
    /** Of the model. */
    name?: string;
    controls?: Snippet;
    onchoose?: (actual: number, predicted: number) => void;
  }

  const { figures, classes, target, weight, source, name, controls, onchoose }: Props = $props();
  const { rows, confusion, scatter } = $derived(figures);
  const titled = (title: string): string => (name ? `${name}: ${title.toLowerCase()}` : title);
</script>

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
      onchoose={onchoose && ((cell) => onchoose(cell.actual, cell.predicted))}
    />{/snippet}
  {#snippet list()}<Mistakes {mistakes} {classes} />{/snippet}
  <ChartCard
    title={titled('Confusion matrix')}
    caption="{source}{weight === undefined ? '' : `, weighted by ${weight}`}: {formatFixed(correct, 0)} correct."
    description="Confusion matrix of {classes.length} classes: {formatFixed(correct, 0)} rows lie on its diagonal."
    rows={() => [
      ['Actual \\ predicted', ...classes],
      ...confusion.map((counts, actual) => [classes[actual], ...counts]),
    ]}
    drawing={(theme) => confusionChart(confusion, classes, theme)}
    height={Math.min(560, Math.max(300, 50 + 16 * classes.length))}
    instead={many ? undefined : table}
    beside={mistakes.length > 0 ? list : undefined}
    onchoose={onchoose && (({ x, y }) => onchoose(y, x))}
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
    onchoose={onchoose && (({ x, y }) => onchoose(x, y))}
    {controls}
  />
{/if}
