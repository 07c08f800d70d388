import type { BlockSink } from './sink';
import type { Block } from './table';

/** A predictor as learners see it: without its name and level list, so that it is cheap to hand to a thread. */
export interface Feature {
  /** The number of levels of an unordered category; 0 where the cells have an order (numbers, dates, ordinal levels). */
  levels: number;
  blocks: Block[];
  /** 1 or -1 where the prediction may only rise, or only fall, with the cells. */
  direction?: number;
}

/** What a learner learns from. A fold is another list of rows over the same columns. */
export interface Dataset {
  features: Feature[];
  /** By table row: a number, or the code of a class. Never missing in `rows`. */
  target: Block[];
  /** By table row: how much it counts, above zero in `rows`. Absent where all rows count the same. */
  weights?: Block[];
  /** By table row: its group or time, never missing in `rows`. No fold parts rows that have the same. */
  grouping?: { by: 'groups' | 'time'; keys: Block[] };
  /** 0 for regression. Some classes may have no rows. */
  classes: number;
  /** By code. Settings name classes by these; where they are absent, by their codes. */
  classNames?: string[];
  /** Table rows, ascending, in shared memory. */
  rows: Int32Array;
  /** For columns that a fit makes and has no memory for. */
  scratch?: BlockSink['file'];
}

/** What `vectorOf` and `matrixOf` need to turn a setting that names classes into numbers by class code. */
export const classNamesOf = ({ classes, classNames }: Pick<Dataset, 'classes' | 'classNames'>): string[] =>
  Array.from({ length: classes }, (_, code) => classNames?.[code] ?? String(code));

/** Numbers predicted for each row: a probability for each class, or one value. */
export const outputsOf = ({ classes }: Pick<Dataset, 'classes'>): number => classes || 1;
