import { intervalAt } from '$shared/intervals';
import { predictedClass } from '../engine/model/decide';
import type { Model } from '../engine/model/model';
import { predict } from '../engine/model/predict';
import { defineTask, ranges, type Run } from '../engine/run';
import type { Feature } from '../engine/table/dataset';
import { BLOCK_ROWS } from '../engine/table/table';
import { encodeCell } from './csv/write';
import { explanationCells, type Explaining } from './explanations';

/** The numbers that one task predicts and writes out. */
const NUMBERS_AT_A_TIME = 1 << 15;
const EXPLAINED = { rows: 1024, numbers: 1 << 18 };

interface Stretch {
  model: Pick<Model, 'task' | 'target' | 'predictor' | 'intervals'>;
  /** Of one block each, in which the rows lie. */
  features: Feature[];
  rows: [start: number, end: number];
  separator: string;
  explaining?: Explaining;
}

/** For each row, the rest of its line after the input's cells. */
export const lineEndsTask = defineTask('scoring.lineEnds', (stretch: Stretch, context) => {
  const { model, features, rows, separator, explaining } = stretch;
  const { task, target, predictor, intervals } = model;
  const places = new Int32Array(rows[1] - rows[0]).map((_, place) => rows[0] + place);
  const scores = predict(predictor, features, places, undefined, context);
  const classes = target.levels.map(encodeCell);
  const predicted = places.map((_, row) =>
    task === 'regression' ? 0 : predictedClass(scores, row, classes.length, predictor.costs),
  );
  const reasons =
    explaining && explanationCells(model, explaining, { features, rows: places, predicted }, separator, context);
  context.advance(1);
  return Array.from(places, (_, row) => {
    const cells =
      task === 'regression'
        ? [scores[row], ...(intervals ? intervalAt(intervals, scores[row]) : [])]
        : [classes[predicted[row]], ...scores.subarray(row * classes.length, (row + 1) * classes.length)];
    return `${separator}${cells.join(separator)}${reasons ? separator + reasons[row] : ''}\n`;
  });
});

/** Explained rows are slow, so even a few are shared among the threads, but each task has to survey the model anew. */
function rowsAtATime(
  { target }: Stretch['model'],
  columns: number,
  rows: number,
  run: Run,
  explaining?: Explaining,
): number {
  if (!explaining) return NUMBERS_AT_A_TIME / Math.max(2, target.levels.length);
  const draws = explaining.references.at(0)?.length ?? 1;
  return Math.min(EXPLAINED.rows, EXPLAINED.numbers / (columns * draws), rows / run.threads);
}

/** The ends of the lines of all the rows, in order and some at a time. Threads work only a little ahead of the reader. */
export async function* predictionsOf(
  { task, target, predictor, intervals }: Model,
  all: Feature[],
  rowCount: number,
  separator: string,
  run: Run,
  explaining?: Explaining,
): AsyncGenerator<string[], void> {
  const model = { task, target, predictor, intervals };
  const ahead: Promise<string[]>[] = [];
  try {
    for (let block = 0; block * BLOCK_ROWS < rowCount; block++) {
      const features = all.map((feature) => ({ ...feature, blocks: [feature.blocks[block]] }));
      const length = Math.min(BLOCK_ROWS, rowCount - block * BLOCK_ROWS);
      for (const rows of ranges(length, length / rowsAtATime(model, all.length, rowCount, run, explaining))) {
        const ends = run.spawn(
          lineEndsTask,
          { model, features, rows, separator, explaining },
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
