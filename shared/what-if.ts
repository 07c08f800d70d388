import type { Analysis } from './analysis';
import type { JudgedModel } from './diagnosis';
import type { Recipe } from './learners';
import type { GridPage } from './table';

export type Cell = GridPage[number][number];

export interface Change {
  column: string;
  value: Cell;
}

/** A predictor, or a column that a formula makes one from. */
export interface RowColumn {
  name: string;
  /** Of numbers or dates: the least and greatest among the learning rows, if these have any. */
  range?: [number, number];
  /** Of a column that is worked out again, and so cannot be set: those that its formula reads. */
  follows?: string[];
  /** A formula made it from values that the table no longer has, so it is set like any other. */
  detached?: true;
}

/** A row of the table, ready to be changed. */
export interface OpenRow {
  row: number;
  columns: RowColumn[];
  /** By column. */
  cells: Cell[];
  actual: Cell;
  part: 'learning' | 'test' | 'neither';
  /** Where the ranges are those of a sample of the learning rows: its size. */
  sampledRows?: number;
}

/** A value that the learning rows give no example of. */
export interface Departure extends Change {
  kind: 'below' | 'above' | 'level' | 'missing';
}

export interface RowPrediction {
  /** The number, or a probability for each class. */
  outputs: number[];
  /** The class that the model's threshold or the costs pick. */
  predicted?: number;
}

export interface WhatIf {
  /** By model: for the row as the table has it, and as it was changed. */
  predictions: { own: RowPrediction; changed: RowPrediction }[];
  /** The columns that formulas have changed in turn. */
  followed: Change[];
  departures: Departure[];
}

/** Rows are places in the open table. */
export interface WhatIfQuestions {
  /** The held-out rows that the model predicted worst, worst first. */
  worstRows(modelId: string): Promise<number[]>;
  openRow(modelId: string, row: number): Promise<OpenRow>;
  whatIf(modelIds: string[], row: number, changes: Change[]): Promise<WhatIf>;
  /** Frees what was kept at hand for those two. */
  endWhatIf(): Promise<void>;
}

export interface WhatIfCalls {
  worstRows(job: string, model: JudgedModel): Promise<number[]>;
  openRow(job: string, analysis: Analysis, row: number): Promise<OpenRow>;
  /** A threshold of `auto` has to be given as the number that it came to. */
  whatIf(job: string, analysis: Analysis, recipes: Recipe[], row: number, changes: Change[]): Promise<WhatIf>;
  endWhatIf(): Promise<void>;
}
