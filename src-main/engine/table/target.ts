import { defineTask } from '../run';
import { outputsOf, type Dataset } from './dataset';
import { cellAt } from './table';

/** The best prediction that uses no predictor: each class's share, or the mean, by weight. */
export function targetMean({ target, weights, classes, rows }: Omit<Dataset, 'features'>): number[] {
  const sums = Array<number>(outputsOf({ classes })).fill(0);
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    const cell = cellAt(target, rows[i]);
    const weight = weights ? cellAt(weights, rows[i]) : 1;
    if (classes) sums[cell] += weight;
    else sums[0] += weight * cell;
    total += weight;
  }
  return sums.map((sum) => sum / total);
}

export const targetMeanTask = defineTask('targetMean', targetMean);
