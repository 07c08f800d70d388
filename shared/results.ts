import type { Task } from './analysis';
import type { Decision } from './decisions';
import type { Intervals } from './intervals';
import type { LoessPicture } from './loess';
import type { Discriminants, Regression } from './linear';
import type { Metric } from './metrics';
import type { PenaltyPath } from './penalty-path';
import type { Scheme } from './schemes';
import type { SettingValues } from './settings';
import type { Combination } from './stack';
import type { SvmDetails } from './svm';
import type { Notice } from './table';
import type { Members } from './tree-view';

/** How an analysis divided the table. It is the same for every model. */
export interface Study {
  target: string;
  task: Task;
  /** Empty for regression. A class keeps the colour of its place in this list. */
  classes: string[];
  /** How many of them, from the first, a model can predict, where the test rows bring more. */
  learnedClasses?: number;
  /** Of two classes, the rarer among the learning rows. */
  positive?: number;
  /** The class that precision, recall, F1 and thresholds are about, where the user has named one. */
  namedPositive?: number;
  predictors: string[];
  /** By predictor: the levels of an unordered category, or 0. */
  levels: number[];
  /** The column of row weights, where there is one. */
  weight?: string;
  /** What each prediction costs, by actual, then predicted, class, over all of `classes`. Absent where the project has no costs. */
  costs?: number[][];
  learningRows: number;
  testRows: number;
  scheme: Scheme;
  /** The number of splits, under any scheme. */
  folds: number;
  /** The mean, over the splits, of the rows held out divided by the rows learned from. */
  heldOutRatio: number;
  /** The rows learned from and held out in each split of one deal. */
  splitRows: { kept: number; heldOut: number }[];
  /** The different groups, or times, among the learning rows, where the scheme has a column. */
  units?: number;
  notices: Notice[];
}

export interface Estimate {
  value: number;
  standardError: number;
}

/** A figure and its 90% interval, which takes at least two rows, or two groups. */
export interface Measure extends Estimate {
  interval?: [number, number];
}

/** A metric is absent where it is undefined, as AUC is on rows of one class. */
export type Measures = Partial<Record<Metric, Measure>>;

/** How well a model did on one set of rows. */
export interface Figures {
  /** A row that several splits held out counts once. */
  rows: number;
  metrics: Measures;
  /** For two classes, precision, recall and F1 are here instead, with each as the positive one. `measuresOf` picks. */
  byClass?: Measures[];
  /** Rows by actual, then predicted, class. With row weights, those weights, scaled to add up to `rows`. */
  confusion?: number[][];
  /** An even sample of the rows. With `counts`, the points are the cells of a grid, and each stands for so many rows. */
  scatter?: { actual: number[]; predicted: number[]; counts?: number[] };
}

/** The figures of one split's held-out rows, without intervals. */
export interface SplitFigures extends Pick<Figures, 'rows' | 'metrics' | 'byClass'> {
  /** Of the weight of all splits' held-out rows. */
  share: number;
}

/** What a tree's errors are: the misclassified share, the mean cost of mistakes, or the mean of one of three losses. */
export type RiskMeasure = 'error' | 'cost' | 'squared' | 'absolute' | 'huber';

/** One size in the sequence of pruned trees. */
export interface PruningStep {
  leaves: number;
  cp: number;
  learningError: number;
  cvError?: Estimate;
}

/** An ensemble's loss at some of its sizes. Each series that is present has a finite number for each of `steps`. */
export interface Curve {
  loss: string;
  /** What `steps` counts. */
  unit: 'step' | 'tree' | 'member';
  steps: number[];
  learning?: number[];
  /** On learning rows that were held out. */
  validation?: number[];
  outOfBag?: number[];
  /** The size that the model keeps, where one was picked from the curve. */
  chosen?: number;
  /** The size that it will reach, where that is known beforehand. It holds the axis still during training. */
  planned?: number;
}

/** How much steps of boosting lowered the mean loss of the rows that they were not fitted on. */
export interface Improvement {
  loss: string;
  steps: number[];
  /** For each of those steps: its own improvement, and the running sum over all steps. */
  each: number[];
  total: number[];
  /** The improvement credited to each predictor's splits. It is negative where they did harm. */
  byPredictor: number[];
}

/** A forest's error when each row is predicted only by the trees that were not grown on it. */
export interface OutOfBag {
  metric: 'error' | 'rmse';
  value: number;
  /** Those that some tree left out. */
  rows: number;
  /** Whether they are of a sample of the learning rows. */
  sampled: boolean;
}

export interface PermutationImportance {
  /** How much shuffling each predictor raises a tree's error, or mean squared error, on the rows that it left out. */
  byPredictor: Estimate[];
  /** The learning rows that were looked at. */
  rows: number;
}

/** The cross-validated loss at each value that a learner tried for one of its own settings. */
export interface Tuning {
  /** The titles of the two axes. A loss named `Error` is a share. */
  setting: string;
  loss: string;
  logScale?: boolean;
  /** Several where another setting was tried too. */
  series: { label: string; points: { at: number; loss: Estimate }[] }[];
  chosen: { series: number; at: number };
  /** How the losses were measured. */
  note?: string;
}

/** What a learner has to tell about its fit; each gives the parts that it has. */
export interface FitDetails {
  /** Short lines for the model's page, such as "Leaves" and 21. */
  facts: { label: string; value: number }[];
  /** What the user should know about the fit, such as columns that were left out. */
  notices?: string[];
  /** Where the memory budget changed how it was fitted: the learning rows that it met. */
  fittedRows?: number;
  tuning?: Tuning;
  penaltyPath?: PenaltyPath;
  regression?: Regression;
  discriminants?: Discriminants;
  svm?: SvmDetails;
  /** By predictor, in the study's order; adds up to 1, or is all zero. */
  importance?: number[];
  /** Smallest tree first. */
  pruning?: { measure: RiskMeasure; steps: PruningStep[]; chosen: number };
  curve?: Curve;
  improvement?: Improvement;
  outOfBag?: OutOfBag;
  loess?: LoessPicture;
  combination?: Combination;
  /** Absent until it is asked for. */
  permutation?: PermutationImportance;
}

export interface ModelResult {
  /** Every setting, the initial ones included. */
  settings: SettingValues;
  learning: Figures;
  /** Each learning row as predicted by the model of the fold that left it out. An edited tree has no folds. */
  cv: Figures | null;
  splits: SplitFigures[];
  test: Figures | null;
  /** The time of the fit on all learning rows, summed over threads. */
  fitSeconds: number;
  /** The size of that model. */
  bytes: number;
  details: FitDetails;
  /** Set where a search chose the settings, and the cross-validated figures are corrected for that. */
  tuned?: true;
  /** Where the model is an ensemble of trees. */
  members?: Members;
  decision?: Decision;
  /** For a number: at each level that the held-out rows suffice for. */
  intervals?: Intervals[];
}

/** The part of a result that follows from the model's predictions. */
export type Judgement = Omit<ModelResult, 'settings' | 'fitSeconds' | 'bytes' | 'details' | 'members'>;
