import { defineTask, type Run } from '../run';
import { splitOffFold, type RowSplit } from './folds';
import type { Setup } from './study';

export const foldTask = defineTask('fold', (input: { rows: Int32Array; foldOf: Uint8Array; fold: number }) =>
  splitOffFold(input.rows, input.foldOf, input.fold),
);

/** The learning rows that one of the study's splits learns from, and those that it is judged on. */
export const splitOf = ({ learning, foldOf }: Setup, split: number, run: Run): Promise<RowSplit> =>
  run.spawn(foldTask, { rows: learning.rows, foldOf, fold: split });
