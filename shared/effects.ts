import type { JudgedModel } from './diagnosis';

/** The values that a column is set to, as places along a chart's side. */
export interface Steps {
  column: string;
  dates: boolean;
  /** Ascending. Levels are at 0, 1, 2 … */
  places: number[];
  levels?: string[];
  /** The last place, where it stands for a missing cell. */
  missingAt?: number;
  /** By place: the share of the rows that are nearest to it. */
  shares: number[];
  /** The share that has no place: far values, or rare levels. */
  beyond: number;
}

/** The mean prediction when one or two columns are set to the same values in every row. */
export interface Dependence {
  steps: Steps[];
  /** With the first column's places running fastest. */
  mean: number[];
  /** How many rows were averaged. */
  rows: number;
  /** On one column: the own curves of some of those rows. */
  individual: number[][];
  /** On two: whether any row lies near each cell. */
  supported: boolean[];
}

export interface Interaction {
  columns: [string, string];
  /** The deviation of what the pair adds to its two separate effects, as a share of the predictions' deviation. */
  strength: number;
  /** Friedman's H: the same, as a share of the deviation of the pair's own joint effect. */
  h: number;
}

export interface Interactions {
  /** Strongest first. */
  pairs: Interaction[];
  /** How many columns were paired, and on how many rows. */
  columns: number;
  rows: number;
  /** That on which the model adds up its parts. */
  scale: 'prediction' | 'log-odds' | 'logarithm';
}

/** What one model predicts over the steps. */
export interface FittedValues {
  /** A number or probability; for boundaries, the probability of the predicted class. */
  values: number[];
  /** For boundaries. */
  classes?: number[];
  /** On one column: the curves of some of an ensemble's members, or of its first so many steps. */
  parts?: { kind: 'members' | 'stages'; of: number; curves: number[][] };
}

/** Models' predictions over one or two columns, for a row that is typical in all others. */
export interface Fitted {
  steps: Steps[];
  models: FittedValues[];
  /** A level, a number or date, or null for missing. */
  held: { column: string; value: string | number | null; dates: boolean }[];
  /** A sample of the learning rows: their places by column, and their numbers or classes. */
  points: { places: number[][]; targets: number[] };
}

/** `positive` is the class whose probability is wanted, or 0 for a number. Null asks for boundaries. */
interface Asked<Model> {
  dependence(model: Model, columns: string[], positive: number): Promise<Dependence>;
  /** `columns` come in the order of their importance. */
  interactions(model: Model, columns: string[], positive: number): Promise<Interactions>;
  fitted(models: Model[], columns: string[], positive: number | null): Promise<Fitted>;
}

/** Models are named by their ids. All run as jobs. */
export type EffectQuestions = Asked<string>;

export type EffectCalls = {
  [Name in keyof EffectQuestions]: (
    job: string,
    ...question: Parameters<Asked<JudgedModel>[Name]>
  ) => ReturnType<EffectQuestions[Name]>;
};

/** The most columns that are paired with each other. */
export const PAIRED_COLUMNS = 8;
