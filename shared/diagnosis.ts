import type { Analysis } from './analysis';
import type { Recipe } from './learners';
import { positiveName } from './metrics';
import { sumOf } from './numbers';
import type { ModelResult, Study } from './results';
import type { NodePage } from './studio';
import type { GridRange } from './table';

/** Rows that a model predicted without having been fitted on them. */
export type JudgedSet = 'cv' | 'test';

/** A figure and the ends of its 90% interval. */
export interface Bounded {
  value: number;
  low: number;
  high: number;
}

/** The rows whose prediction is from `from` to `to`, both included. */
export interface Band {
  from: number;
  to: number;
  rows: number;
  /** Their mean prediction. */
  at: number;
  /** The share that are of the class, or their mean residual. */
  found: Bounded;
}

/** One class against the rest. At each threshold, from the highest, the rows of at least that probability are picked. */
export interface ClassCurves {
  kind: 'class';
  /** The class's share of the rows. */
  share: number;
  thresholds: number[];
  /** The shares of the class, and of the rest, that are picked. Like `thresholds`, empty where either has no rows. */
  recall: number[];
  falseAlarms: number[];
  calibration: Band[];
}

/** A residual is the actual value less the predicted one. */
export interface ResidualCurves {
  kind: 'residual';
  bands: Band[];
  /** An even sample of the rows. */
  sample: { actual: number[]; predicted: number[] };
  /** A bin has the residuals from its edge to the next. The farthest on either side are in none. */
  histogram: { edges: number[]; shares: number[] };
  /** The share of rows whose error is at most each size. */
  within: { sizes: number[]; shares: number[] };
}

export type Curves = ClassCurves | ResidualCurves;

export interface CurveView {
  set: JudgedSet;
  /** The class that is set against the rest; 0 for regression. */
  positive: number;
}

export type Subgroup = { rows: number } & (
  | { kind: 'level'; name: string }
  | { kind: 'band'; from: number; to: number }
  | { kind: 'others'; levels: number }
  | { kind: 'missing' }
);

/** One model's error rate, or RMSE, in each of a column's groups. */
export interface SubgroupErrors {
  groups: Subgroup[];
  errors: Bounded[];
  /** The groups that are clearly worse than all other rows together, worst first, with the error on those rows. */
  worse: { group: number; rest: number }[];
}

/** The rows behind a mark of a chart. The ends of a range are included. */
export type RowChoice =
  | { kind: 'cell' | 'point'; actual: number; predicted: number }
  | { kind: 'probability'; positive: number; from: number; to: number }
  | { kind: 'prediction' | 'residual'; from: number; to: number }
  | { kind: 'error'; from: number }
  | { kind: 'subgroup'; column: string; group: number };

/**
 * A row is listed once for each split that held it out. Its columns are the actual and the predicted value, the
 * probability or residual, in cross-validation the split, and then `listedColumns`.
 */
export interface ChosenPage extends NodePage {
  /** Of all pages. */
  count: number;
}

/** Answers are in the order of the ids. All run as jobs. */
export interface DiagnosisQuestions {
  curves(modelIds: string[], view: CurveView): Promise<Curves[]>;
  subgroups(modelIds: string[], set: JudgedSet, column: string): Promise<SubgroupErrors[]>;
  chosenRows(modelId: string, set: JudgedSet, choice: RowChoice, range: GridRange): Promise<ChosenPage>;
}

export interface JudgedModel {
  analysis: Analysis;
  recipe: Recipe;
}

export interface DiagnosisCalls {
  /** By model, then view; null where the model has not predicted those rows. */
  curves(job: string, models: JudgedModel[], views: CurveView[]): Promise<(Curves | null)[][]>;
  subgroups(job: string, models: JudgedModel[], set: JudgedSet, column: string): Promise<SubgroupErrors[]>;
  chosenRows(job: string, model: JudgedModel, set: JudgedSet, choice: RowChoice, range: GridRange): Promise<ChosenPage>;
}

export const judgedSets = (study: Study): JudgedSet[] => (study.testRows > 0 ? ['cv', 'test'] : ['cv']);

/** A test file need have only the columns that the models use. */
export function listedColumns<Column extends { name: string }>(
  columns: Column[],
  { target, predictors, weight }: Study,
  ofTestFile: boolean,
): Column[] {
  const used = new Set([target, ...predictors, weight]);
  return ofTestFile ? columns.filter(({ name }) => used.has(name)) : columns;
}

/** Of two classes, the positive one comes first; of more, the commonest. */
export function classesByInterest(study: Study, { learning: { confusion } }: ModelResult): number[] {
  if (!confusion) return [0];
  if (confusion.length === 2) return study.classes[0] === positiveName(study) ? [0, 1] : [1, 0];
  const rows = confusion.map(sumOf);
  return [...rows.keys()].sort((a, b) => rows[b] - rows[a]);
}
