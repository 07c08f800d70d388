import type { MergeStep, Step, StepReport } from './shaping';

/** Ordinal columns are categories with an order. Text is a column with too many different values to be categories. */
export type ColumnType = 'numeric' | 'categorical' | 'ordinal' | 'date' | 'text';

/** The user's correction of one column. Column names are users' text, so they are never keys of an object. */
export interface ColumnChoice {
  name: string;
  type: ColumnType;
  /** The levels of an ordinal column, lowest first. Levels not listed follow in their natural order. */
  order?: string[];
  /** Marks such as NA that are categories here, and not missing. */
  keep?: string[];
}

/** How a text file is laid out. */
export interface Dialect {
  encoding: string;
  separator: string;
  decimal: '.' | ',';
  /** Lines above the table, such as a title. */
  skipLines: number;
  header: boolean;
}

/** What kind of file a table is from, and which part of it. */
export interface Origin {
  format: 'text' | 'xlsx' | 'parquet' | 'arff' | 'idx';
  /** Of a workbook: its sheets, the one that is read, and where the table starts on it. */
  workbook?: { sheets: string[]; sheet: string } & Pick<Dialect, 'skipLines' | 'header'>;
}

/** What the user has fixed; whatever is absent is worked out from the file. */
export interface ImportOptions extends Partial<Dialect> {
  /** The name of a workbook's sheet. */
  sheet?: string;
  /** Set in scoring, where a row of empty cells between others needs its line in the output too. */
  keepEmptyRows?: boolean;
  /** Set in scoring: reading stops with the `refusal` as soon as there are more rows. */
  limit?: { rows: number; refusal: string };
  dateOrder?: 'day-first' | 'month-first';
  columns?: ColumnChoice[];
  /** Reads just these columns, in this order and under these names, however the file orders and capitalises them. */
  only?: string[];
  /** Applied to the table once it is read, so they play no part in reading or caching it. */
  steps?: Step[];
}

/** The words by which a message about a file asks for an option that has only a few possible values. */
export const ASKING_FOR = {
  sheet: 'Set the sheet',
  encoding: 'Set the encoding',
  decimal: 'Set the decimal mark',
  dateOrder: 'Set the date order',
};

/** All that is needed to read a table again. */
export interface TableSource {
  path: string;
  options: ImportOptions;
}

/** The top of a file, as it would be read. */
export interface TablePreview {
  origin: Origin;
  dialect?: Dialect;
  names: string[];
  rows: string[][];
}

export interface ColumnInfo {
  name: string;
  type: ColumnType;
  /** What the codes of a categorical, ordinal or text column stand for; empty for numbers and dates. */
  levels: string[];
}

/** Dates are milliseconds since 1970 in UTC. */
export interface NumberSummary {
  min: number;
  max: number;
  mean: number;
  deviation: number;
  quartiles: [number, number, number];
  whole: boolean;
  /** Rows in steps of `binWidth` from `min`. Whole numbers get a whole width. */
  binWidth: number;
  histogram: number[];
}

export interface ColumnSummary {
  name: string;
  type: ColumnType;
  missing: number;
  distinct: number;
  /** There are too many different values to count, so `distinct` and the quartiles are estimates. */
  approximate?: true;
  /** Names its rows rather than describing them, so it is no predictor unless the user says so. */
  identifier: boolean;
  /** Of a column that a formula makes: all that it depends on, directly or not. */
  sources?: string[];
  /** Present for numbers and dates with at least one value. */
  numbers?: NumberSummary;
  /** In the column's own order. A column with over `LISTED_LEVELS` levels lists its commonest, a text column ten. */
  levels?: { name: string; rows: number }[];
}

export const LISTED_LEVELS = 1000;

/** The last level of a column with more texts than fit in memory. It stands for all the rest. */
export const UNKEPT = '(text not kept)';

/** Up to this many different numbers in a column are counted exactly. */
export const EXACT_DISTINCT = 65_536;

/** Something that was guessed, dropped or filled in. */
export interface Notice {
  message: string;
  column?: string;
  /** It is about one of the summary's `alike`. */
  offersMerge?: boolean;
}

export interface TableSummary {
  rows: number;
  columns: ColumnSummary[];
  origin: Origin;
  dialect?: Dialect;
  notices: Notice[];
  /** One for each of the options' steps. */
  steps?: StepReport[];
  /** Steps that would merge the levels that look like spellings of one. */
  alike?: MergeStep[];
  /** Changes when the file does. */
  fingerprint: string;
}

/** A rectangle of the grid; the ends are exclusive. */
export interface GridRange {
  rowStart: number;
  rowEnd: number;
  columnStart: number;
  columnEnd: number;
}

/** Row by row: a number for numbers and dates, a string for levels, null where missing. */
export type GridPage = (number | string | null)[][];
