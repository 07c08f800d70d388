import { sumOf } from '$shared/numbers';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { cellAt } from '../table/table';
import type { Predicted } from '../validation/evaluate';

/**
 * Each row's squared error or Brier score, times its weight. Settings are told apart by these, which are far steadier
 * than a count of mistakes and, unlike log loss, not ruled by one row.
 */
function lossesOf(
  { target, weights, classes }: Omit<Dataset, 'features'>,
  { rows, predictions }: Predicted,
): Float64Array {
  return Float64Array.from(rows, (row, i) => {
    const actual = cellAt(target, row);
    let loss = classes ? 0 : (predictions[i] - actual) ** 2;
    for (let k = 0; k < classes; k++) loss += (predictions[i * classes + k] - +(k === actual)) ** 2;
    return weights ? cellAt(weights, row) * loss : loss;
  });
}

export interface Losses {
  total: number;
  /** Of the split's two parts. */
  halves: [number, number];
  /** Of the first rows. */
  sample: Float64Array;
}

const SAMPLE_ROWS = 5000;

export const lossesTask = defineTask(
  'search.losses',
  (input: { data: Dataset; predicted: Predicted; split: number; partOf: Uint8Array }): Losses => {
    const { data, predicted, split, partOf } = input;
    const losses = lossesOf(data, predicted);
    const halves: [number, number] = [0, 0];
    predicted.rows.forEach((row, i) => {
      if (partOf[row] >> 1 === split) halves[partOf[row] & 1] += losses[i];
    });
    return { total: sumOf(losses), halves, sample: losses.slice(0, SAMPLE_ROWS) };
  },
);
