// How the predictions compare with the target, where the scored file has it.
import { counted } from '$shared/format';
import { covers } from '$shared/intervals';
import type { Errors } from '$shared/scoring';
import type { Notice } from '$shared/table';
import type { Model } from '../../engine/model/model';
import { scramble } from '../../engine/random';
import { defineTask } from '../../engine/run';
import { keepBlock, type BlockSink } from '../../engine/table/sink';
import { BLOCK_ROWS, gather, readBlock, type Block, type Column } from '../../engine/table/table';
import { judgedRows } from '../../engine/validation/capacity';
import { figuresOf, joined } from '../../engine/validation/metrics';
import { quoted } from '../columns/words';

/** More rows than this would take long to rank, and hardly change a figure. */
const MOST_JUDGED = 1_000_000;

type Target = Pick<Model, 'task' | 'target'>;

/** The target's numbers, or the model's codes of its classes. */
export interface Actual {
  blocks: Block[];
  /** The rows that have a value, and the share of them that is judged. */
  rows: number;
  share: number;
}

/** Rows' actual values and, row by row, their predictions. */
export interface Judged {
  actual: Float64Array;
  predictions: Float64Array;
}

/** A value that is none of the model's classes may well mean "not known yet", so it counts as missing. */
export const actualTask = defineTask(
  'scoring.actual',
  ({ task, target, column, sink }: Target & { column: Column; sink?: BlockSink }, context) => {
    const codes = new Map(target.levels.map((name, code) => [name, code]));
    const nameOf = (cell: number): string => (column.type === 'numeric' ? String(cell) : column.levels[cell]);
    const room = new Float64Array(BLOCK_ROWS);
    let [rows, strangers, example] = [0, 0, ''];
    const blocks = column.blocks.map((_, index) => {
      context.advance(0);
      const cells = readBlock(column.blocks, index, room);
      for (let row = 0; row < cells.length; row++) {
        if (Number.isNaN(cells[row])) continue;
        const value = task === 'regression' ? cells[row] : codes.get(nameOf(cells[row]));
        if (value !== undefined) rows++;
        else if (strangers++ === 0) example = nameOf(cells[row]);
        cells[row] = value ?? NaN;
      }
      return keepBlock(cells, sink);
    });
    const message = `The errors leave out ${counted(strangers, 'row')} whose ${quoted(target.name)} is none of the model's classes, such as ${quoted(example)}.`;
    const notices: Notice[] = strangers > 0 ? [{ column: target.name, message }] : [];
    const most = Math.min(MOST_JUDGED, judgedRows(context.memory, target.levels.length || 1));
    return { actual: rows > 0 ? { blocks, rows, share: most / rows } : undefined, notices };
  },
);

/** `firstRow` is the place of the first of `rows` in the file, so that the sample does not hang on how that is cut. */
export function judgedAmong(
  { blocks, share }: Actual,
  rows: Int32Array,
  firstRow: number,
  scores: Float64Array,
): Judged {
  const width = scores.length / rows.length;
  const actual = gather(blocks, rows);
  const predictions = new Float64Array(scores.length);
  let kept = 0;
  for (let row = 0; row < rows.length; row++) {
    if (Number.isNaN(actual[row]) || scramble(firstRow + row) >>> 0 >= share * 2 ** 32) continue;
    for (let k = 0; k < width; k++) predictions[kept * width + k] = scores[row * width + k];
    actual[kept++] = actual[row];
  }
  return { actual: actual.slice(0, kept), predictions: predictions.slice(0, kept * width) };
}

interface Judging extends Target, Pick<Model, 'intervals'> {
  costs?: number[][];
  prices?: number[][];
  parts: Judged[];
  rows: number;
}

export const errorsTask = defineTask('scoring.errors', (judging: Judging): Errors => {
  const { task, target, intervals, costs, prices, parts, rows } = judging;
  const actual = joined(parts.map((part) => part.actual));
  const predictions = joined(parts.map((part) => part.predictions));
  const shareWhere = (holds: (value: number, row: number) => boolean): number =>
    actual.filter(holds).length / actual.length;
  const classes = target.levels;
  return {
    task,
    target: target.name,
    classes,
    rows,
    figures: figuresOf(actual, predictions, classes.length, { costs, prices }),
    ...(prices && { costs: prices }),
    ...(classes.length === 2 && { positive: shareWhere((code) => code === 0) < 0.5 ? 0 : 1 }),
    ...(intervals && {
      coverage: {
        level: intervals.level,
        share: shareWhere((value, row) => covers(intervals, predictions[row], value)),
      },
    }),
  };
});
