import { intervalAt } from '$shared/intervals';
import { predictedClass } from '$shared/predicted-class';
import type { AddedCell, Outputs } from '$shared/scoring';
import type { Model } from '../../engine/model/model';
import { predict } from '../../engine/model/predict';
import { defineTask, type Run } from '../../engine/run';
import type { Feature } from '../../engine/table/dataset';
import { BLOCK_ROWS } from '../../engine/table/table';
import { blankAmong, countOf, isNoData, type BlankRows } from './blank-rows';
import { judgedAmong, type Actual, type Judged } from './errors';
import { explanationCells, explanationNames, type Explaining } from './explanations';
import { cellsIn, lineEnd, partOfFile, type Format } from './format';
import { someLines, type Lines } from './lines';

/** The numbers that one task predicts and writes out. */
const NUMBERS_AT_A_TIME = 1 << 15;
const EXPLAINED = { rows: 1024, numbers: 1 << 18 };
export const PREVIEW_ROWS = 20;

/** What is added to each row, and how it is spelled. */
export interface Additions {
  model: Pick<Model, 'task' | 'target' | 'predictor' | 'intervals'>;
  outputs: Omit<Outputs, 'reasons'>;
  explaining?: Explaining;
  format: Format;
  /** The places in the file of the model's number and date columns. */
  numberPlaces: number[];
}

/** The columns of the rows that are scored. */
export interface Cells {
  features: Feature[];
  actual?: Actual;
}

/** Some rows within one block, which is the only one that its columns have. */
interface Stretch extends Additions, Cells {
  lines: Lines;
  /** In the whole file. */
  firstRow: number;
}

export interface Written {
  bytes: Uint8Array;
  /** The added cells of those rows that belong in the preview. */
  top: AddedCell[][];
  judged?: Judged;
  blank: BlankRows;
}

export function addedNames({
  model: { task, target, intervals },
  outputs,
  explaining,
}: Pick<Additions, 'model' | 'outputs' | 'explaining'>): string[] {
  return [
    'prediction',
    ...(task === 'classification' && outputs.probabilities ? target.levels.map((name) => `probability_${name}`) : []),
    ...(intervals && outputs.intervals ? ['lower', 'upper'] : []),
    ...(explaining ? explanationNames(task, explaining) : []),
  ];
}

export const scoreLinesTask = defineTask('scoring.lines', (stretch: Stretch, context): Written => {
  const { model, outputs, explaining, format, features, actual, lines, firstRow, numberPlaces } = stretch;
  const { task, target, predictor, intervals } = model;
  const rows = new Int32Array(lines.starts.length - 1).map((_, row) => (firstRow % BLOCK_ROWS) + row);
  const scores = predict(predictor, features, rows, undefined, context);
  const classes = task === 'classification' ? target.levels.length : 0;
  const predicted = rows.map((_, row) => classes && predictedClass(scores, row, classes, predictor.costs));
  const reasons = explaining && explanationCells(model, explaining, { features, rows, predicted }, context);
  const startOf = (row: number): string => lines.text.slice(lines.starts[row], lines.starts[row + 1]);
  const blank = blankAmong(features, rows);
  const passedOver = new Set(blank.filter((row) => isNoData(cellsIn(startOf(row), format), numberPlaces)));
  const noAnswer = addedNames(stretch).map(() => null);

  function cellsOf(row: number): AddedCell[] {
    if (passedOver.has(row)) return noAnswer;
    const cells: AddedCell[] = [classes ? target.levels[predicted[row]] : scores[row]];
    if (outputs.probabilities) for (let k = 0; k < classes; k++) cells.push(scores[row * classes + k]);
    if (intervals && outputs.intervals) cells.push(...intervalAt(intervals, scores[row]));
    return reasons ? cells.concat(reasons(row)) : cells;
  }
  let text = '';
  for (let row = 0; row < rows.length; row++) text += startOf(row) + lineEnd(cellsOf(row), format);
  context.advance(1);
  return {
    bytes: partOfFile(text, format),
    top: Array.from({ length: Math.min(rows.length, PREVIEW_ROWS - firstRow) }, (_, row) => cellsOf(row)),
    judged: actual && judgedAmong(actual, rows, firstRow, scores),
    blank: {
      passedOver: countOf([...passedOver], firstRow),
      scored: countOf(
        blank.filter((row) => !passedOver.has(row)),
        firstRow,
      ),
    },
  };
});

/** Rows can be slow, so even a few are shared among the threads, but each task that explains has to survey the model anew. */
function rowsAtATime({ model, explaining }: Additions, columns: number, rows: number, run: Run): number {
  const draws = explaining?.references.at(0)?.length ?? 1;
  const most = explaining
    ? Math.min(EXPLAINED.rows, EXPLAINED.numbers / (columns * draws))
    : NUMBERS_AT_A_TIME / Math.max(2, model.target.levels.length);
  return Math.ceil(Math.min(most, rows / run.threads));
}

function inBlock({ features, actual }: Cells, block: number): Cells {
  const only = <Column extends Pick<Feature, 'blocks'>>(column: Column): Column => ({
    ...column,
    blocks: [column.blocks[block]],
  });
  return { features: features.map(only), actual: actual && only(actual) };
}

/** Completes the lines, in order and some at a time. Threads work only a little ahead of the writer. */
export async function* scoredLines(
  starts: AsyncIterable<Lines>,
  table: Cells & { rows: number },
  additions: Additions,
  run: Run,
  /** For when the lines are not as many as the rows. */
  mismatch: Error,
): AsyncGenerator<Written> {
  const most = rowsAtATime(additions, table.features.length, table.rows, run);
  const ahead: Promise<Written>[] = [];
  let firstRow = 0;
  try {
    for await (const all of starts) {
      const count = all.starts.length - 1;
      if (firstRow + count > table.rows) throw mismatch;
      for (let from = 0, rows; from < count; from += rows, firstRow += rows) {
        rows = Math.min(most, count - from, BLOCK_ROWS - (firstRow % BLOCK_ROWS));
        const cells = inBlock(table, Math.floor(firstRow / BLOCK_ROWS));
        const stretch = { ...additions, ...cells, lines: someLines(all, from, from + rows), firstRow };
        const written = run.spawn(scoreLinesTask, stretch, 'normal', rows / table.rows);
        // A failure is reported when its turn comes.
        written.catch(() => {});
        if (ahead.push(written) > run.threads) yield ahead.shift()!;
      }
    }
    if (firstRow < table.rows) throw mismatch;
    while (ahead.length > 0) yield ahead.shift()!;
  } finally {
    await Promise.allSettled(ahead);
  }
}
