import { intervalAt } from '$shared/intervals';
import { predictedClass } from '../engine/model/decide';
import type { Model } from '../engine/model/model';
import { predict } from '../engine/model/predict';
import { defineTask, ranges, type Run } from '../engine/run';
import type { Feature } from '../engine/table/dataset';
import { BLOCK_ROWS } from '../engine/table/table';
import { encodeCell } from './csv/write';

/** The numbers that one task predicts and writes out. */
const NUMBERS_AT_A_TIME = 1 << 15;

interface Stretch {
  model: Pick<Model, 'task' | 'target' | 'predictor' | 'intervals'>;
  /** Of one block each, in which the rows lie. */
  features: Feature[];
  rows: [start: number, end: number];
  separator: string;
}

/** For each row, the rest of its line after the input's cells. */
export const lineEndsTask = defineTask('scoring.lineEnds', ({ model, features, rows, separator }: Stretch, context) => {
  const { task, target, predictor, intervals } = model;
  const places = new Int32Array(rows[1] - rows[0]).map((_, place) => rows[0] + place);
  const scores = predict(predictor, features, places, undefined, context);
  const classes = target.levels.map(encodeCell);
  context.advance(1);
  return Array.from(places, (_, row) => {
    const cells =
      task === 'regression'
        ? [scores[row], ...(intervals ? intervalAt(intervals, scores[row]) : [])]
        : [
            classes[predictedClass(scores, row, classes.length, predictor.costs)],
            ...scores.subarray(row * classes.length, (row + 1) * classes.length),
          ];
    return `${separator}${cells.join(separator)}\n`;
  });
});

/** The ends of the lines of all the rows, in order and some at a time. Threads work only a little ahead of the reader. */
export async function* predictionsOf(
  { task, target, predictor, intervals }: Model,
  all: Feature[],
  rowCount: number,
  separator: string,
  run: Run,
): AsyncGenerator<string[], void> {
  const model = { task, target, predictor, intervals };
  const ahead: Promise<string[]>[] = [];
  try {
    for (let block = 0; block * BLOCK_ROWS < rowCount; block++) {
      const features = all.map((feature) => ({ ...feature, blocks: [feature.blocks[block]] }));
      const length = Math.min(BLOCK_ROWS, rowCount - block * BLOCK_ROWS);
      for (const rows of ranges(length, (length * Math.max(2, target.levels.length)) / NUMBERS_AT_A_TIME)) {
        const ends = run.spawn(
          lineEndsTask,
          { model, features, rows, separator },
          'normal',
          (rows[1] - rows[0]) / rowCount,
        );
        // A failure is reported when its turn comes.
        ends.catch(() => {});
        if (ahead.push(ends) > run.threads) yield ahead.shift()!;
      }
    }
    while (ahead.length > 0) yield ahead.shift()!;
  } finally {
    await Promise.allSettled(ahead);
  }
}
