import type { Task } from './analysis';
import { counted, formatFixed } from './format';
import type { Finding } from './health';
import type { IntervalRule } from './intervals';
import type { LearnerKind } from './learners';
import type { Classed } from './metrics';
import type { Explained, ExplainOptions } from './reasons';
import type { Figures } from './results';
import type { ColumnType, Notice, TablePreview, TableSource } from './table';

export const MODEL_EXTENSION = 'model';
export const REASON_COUNTS = { min: 0, max: 20 };

/** What is written after each row's prediction. */
export interface Outputs {
  /** These two, where the model has them. */
  probabilities: boolean;
  intervals: boolean;
  /** How many of the columns that contribute most are named. */
  reasons: number;
}

export const USUAL_OUTPUTS: Outputs = { probabilities: true, intervals: true, reasons: 0 };

export interface ScoreOptions extends Partial<Outputs> {
  /** Adds the contribution of every column. */
  explain?: ExplainOptions;
  /** Takes the place of the model file's own. */
  intervalRule?: IntervalRule;
  /** The project's costs, by which the errors are then priced. A model keeps only those that pick its classes. */
  prices?: number[][];
}

/** A cell that scoring adds to a row; null is an empty one. */
export type AddedCell = string | number | null;

/** A column's categories that the model has not seen. */
export interface Unseen {
  column: string;
  cells: number;
  categories: number;
  examples: string[];
}

/** How the predictions compare with the file's own values of the target. */
export interface Errors extends Classed {
  target: string;
  /** The rows that have a value. The figures may be of a sample of them. */
  rows: number;
  figures: Figures;
  /** The share of the values that lie within their intervals, and the share that should. */
  coverage?: { share: number; level: number };
}

export function errorRowsInWords({ rows, figures, target }: Errors): string {
  const sample = figures.rows < rows ? `a sample of ${formatFixed(figures.rows, 0)} of ` : '';
  return `On ${sample}the ${counted(rows, 'row')} with a value of "${target}"`;
}

/** Some columns of the first rows that were written. */
export interface ScoredRows {
  names: string[];
  rows: AddedCell[][];
}

export interface Scoring {
  rows: number;
  notices: Notice[];
  unseen: Unseen[];
  /** The columns that differ from the learning rows'. */
  findings: Finding[];
  errors: Errors | null;
  preview: { input: ScoredRows; added: ScoredRows };
  /** Of scoring and writing, by the wall clock. */
  seconds: number;
  explained?: Explained;
}

export interface ModelOutline {
  kind: LearnerKind;
  task: Task;
  target: string;
  /** What a file has to have. */
  inputs: { name: string; type: ColumnType }[];
  intervalLevel: number | null;
  /** Null for a model that was saved without what they need. */
  reasons: 'exact' | 'estimated' | null;
}

/** How the top of a file meets a model. */
export interface Matching {
  /** Null if the file cannot be read. */
  preview: TablePreview | null;
  /** By input of the model: its place in the file, or -1. */
  places: number[];
  hasTarget: boolean;
  /** Why the file cannot be scored. */
  error: string | null;
}

/** One of the project's models, or a model file. */
export type ModelReference = { id: string } | { path: string };

/** `Model` is how a model is named. `Lead` is what comes before it. */
interface Questions<Lead extends unknown[], Model> {
  matchFile(
    ...question: [...Lead, model: Model, source: TableSource | null]
  ): Promise<{ outline: ModelOutline; matching: Matching | null }>;
}

export interface ScoringRequests extends Questions<[], ModelReference> {
  /** Runs as a job. The name of `outPath` decides its format. A model of the project can give intervals at any `level` of its result. */
  score(
    model: ModelReference,
    source: TableSource,
    outPath: string,
    outputs: Outputs & { level?: number },
  ): Promise<Scoring>;
  saveModel(modelId: string, path: string): Promise<void>;
}

export interface ScoringCalls extends Questions<[job: string], string> {
  predict(
    job: string,
    modelPath: string,
    source: TableSource,
    outPath: string,
    options?: ScoreOptions,
  ): Promise<Scoring>;
}
