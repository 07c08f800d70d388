import { covers, intervalAt, rowsNeededFor, type IntervalRule, type Intervals } from '$shared/intervals';
import { defineTask, type Run } from '../run';
import { weightedQuantile } from '../table/quantile';
import { cellAt, gather } from '../table/table';
import type { Predicted } from '../validation/evaluate';
import { meanOf, shareOf } from '../validation/metrics';
import type { Setup } from '../validation/study';
import { fitSpread } from './spread';
import { distinctRows, type HeldOut } from './threshold';

/** This many settle the coverage to within a quarter of a percentage point. */
const MOST_ROWS = 20_000;

/** An even sample of the held-out predictions, in ascending order. */
function residualsOf({ target, weights, folds }: HeldOut): Record<'predictions' | 'actual' | 'weights', Float64Array> {
  const stride = Math.max(1, folds.reduce((sum, { rows }) => sum + rows.length, 0) / MOST_ROWS);
  const sample = folds
    .flatMap(({ rows, predictions }) =>
      Array.from({ length: Math.ceil(rows.length / stride) }, (_, taken) => {
        const place = Math.min(rows.length - 1, Math.floor(taken * stride));
        return { row: rows[place], prediction: predictions[place] };
      }),
    )
    .sort((a, b) => a.prediction - b.prediction);
  return {
    predictions: Float64Array.from(sample, ({ prediction }) => prediction),
    actual: Float64Array.from(sample, ({ row }) => cellAt(target, row)),
    weights: Float64Array.from(sample, ({ row }) => (weights ? cellAt(weights, row) : 1)),
  };
}

/**
 * Conformal intervals. Each held-out residual is divided by the spread at its prediction, and each end is the order
 * statistic that a new row passes with a chance of at most half of 1 − level. Levels that need more rows are left out.
 */
export function intervalRules(heldOut: HeldOut, levels: number[]): IntervalRule[] {
  const { predictions, actual, weights } = residualsOf(heldOut);
  const residuals = actual.map((value, row) => value - predictions[row]);
  const { spread, leftOut } = fitSpread(predictions, residuals.map(Math.abs));
  // A row that several splits held out is still one row.
  const rows = Math.min(distinctRows(heldOut.folds), residuals.length);
  const nonNegative = actual.every((value) => value >= 0);
  return levels
    .filter((level) => rows >= rowsNeededFor(level))
    .map((level) => {
      const rank = Math.ceil(((1 + level) / 2) * (rows + 1) - 1e-9);
      const [below, above] = [-1, 1].map((sign) => {
        const scores = residuals.map((residual, row) => (sign * residual) / leftOut[row]);
        return Math.max(0, weightedQuantile(scores, weights.slice(), rank / rows - 1e-9));
      });
      return { level, spread, below, above, nonNegative };
    });
}

/** Predictions for rows that had no part in the rules. */
type Tested = Omit<HeldOut, 'folds'> & Predicted;

function tried(rule: IntervalRule, { target, weights, rows, predictions }: Tested): Intervals['test'] {
  const counts = weights && gather(weights, rows);
  const inside = predictions.map((prediction, place) => +covers(rule, prediction, cellAt(target, rows[place])));
  const widths = predictions.map((prediction) => intervalAt(rule, prediction).reduce((lower, upper) => upper - lower));
  return { coverage: shareOf(inside, counts), meanWidth: meanOf(widths, counts).value };
}

export const intervalsTask = defineTask(
  'intervals',
  ({ heldOut, tested, levels }: { heldOut: HeldOut; tested: Tested | null; levels: number[] }): Intervals[] =>
    intervalRules(heldOut, levels).map((rule) => ({ rule, test: tested && tried(rule, tested) })),
);

export function intervalsOf(
  { learning, test }: Setup,
  predicted: { folds: Predicted[]; test: Predicted | null },
  levels: number[],
  run: Run,
): Promise<Intervals[]> {
  const heldOut = { target: learning.target, weights: learning.weights, folds: predicted.folds };
  const tested = test && { target: test.target, weights: test.weights, ...predicted.test! };
  return run.spawn(intervalsTask, { heldOut, tested, levels }, 'urgent');
}
