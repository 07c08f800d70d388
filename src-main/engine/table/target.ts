import { defineTask } from '../run';
import { outputsOf, type Dataset } from './dataset';
import { cellAt } from './table';

/** The best prediction that uses no predictor: each class's share, or the mean. */
export function targetMean({ target, classes, rows }: Omit<Dataset, 'features'>): number[] {
  const sums = Array<number>(outputsOf({ classes })).fill(0);
  for (let i = 0; i < rows.length; i++) {
    const cell = cellAt(target, rows[i]);
    if (classes) sums[cell]++;
    else sums[0] += cell;
  }
  return sums.map((sum) => sum / rows.length);
}

export const targetMeanTask = defineTask('targetMean', targetMean);
