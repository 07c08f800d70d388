import type { ColumnChoice, Dialect, Notice, Origin } from '$shared/table';
import type { BodyLayout } from '../csv/body';
import type { Importing, Pass } from '../import/columns';
import type { Mark } from './numbers';

/** Is told the fraction done, and may throw to stop the work. */
export type Progress = (fraction: number) => void;

export interface Batch {
  rows: string[][];
  /** Where each row starts in the file, for messages. */
  lines: number[];
}

/** Its `order` lists the levels of a category. Text that is declared may still be few enough kinds to be categories. */
export type Declared = Required<Pick<ColumnChoice, 'name' | 'type'>> & Pick<ColumnChoice, 'order'> & { declared: true };

/** A table as a file format hands it over: named columns of cells that have no type yet. */
export interface Sheet {
  fileName: string;
  origin: Origin;
  /** These two are present for delimited text only. */
  dialect?: Dialect;
  layout?: BodyLayout;
  /** The types that the file states, by the column's place. The user's choices go before them. */
  declared?: Map<number, Declared>;
  /** The first rows as they stand, whatever their number of cells, where rows can be broken. */
  topRows?: string[][];
  /** Trimmed and all different. */
  names: string[];
  /** The places of the columns whose names were made up. */
  unnamed: Set<number>;
  /** The mark that most numbers are expected to have. */
  decimal: Mark;
  /** The decimal mark behind `1.234` and behind `1,234` where their column does not show it; null if that is unknown. */
  doubtful: Record<Mark, Mark | null>;
  /** From the top, as often as it is called. Every row has a cell for each name. */
  batches(progress: Progress): AsyncIterable<Batch>;
  /** Hands the same rows to a pass as drafts, where a format has a quicker way to make them. */
  draft?(pass: Pass, importing: Importing): Promise<void>;
  /** What was guessed or left out, up to the end of the last whole reading. */
  notices(): Notice[];
}
