import type { Analysis } from '../analysis';
import type { FamilyName } from './families';
import type { TruthName } from './truths';

export const SAMPLE_SIZES = [10, 20, 30, 50, 100, 200, 500, 1000];
export const REPEATS = [30, 100, 300];
export const MOST_NOISE = 2;

/** Samples of a known function with normal noise. */
export interface Simulation {
  kind: 'simulated';
  truth: TruthName;
  /** Its standard deviation. */
  noise: number;
  /** Evenly spaced, and so the same in every sample, or drawn anew for each. */
  spacing: 'even' | 'random';
}

/** Bootstrap samples of the open table's learning rows. */
export interface Resampling {
  kind: 'table';
  /** A predictor's place; null for all of them. */
  column: number | null;
  /** Where the target is classes, the one that counts as 1. The others count as 0. */
  positive: number;
}

/** One learner, at one complexity, fitted to `repeats` samples of `rows` rows. */
export interface Trial {
  source: Simulation | Resampling;
  family: FamilyName;
  value: number;
  rows: number;
  repeats: number;
  seed: number;
}

/** Means over the places where the fits are judged. `mse` is the sum of `variance` and `systematic`. */
export interface Decomposition {
  mse: number;
  variance: number;
  /** The squared error of the mean fit. Against the truth that is squared bias; against real rows it includes their noise. */
  systematic: number;
  /** The fits vary so wildly that their mean, and with it `systematic`, says little. */
  swamped: boolean;
}

export type Part = 'mse' | 'systematic' | 'variance';

export interface Dots {
  x: number[];
  y: number[];
}

/** `truth`, `mean` and each of `fits` have a value for each `x`. */
export interface Picture {
  x: number[];
  truth?: number[];
  /** The first few. */
  fits: number[][];
  /** Of all the fits. */
  mean: number[];
  dots: Dots;
}

export interface Outcome extends Decomposition {
  picture: Picture;
  /** Fewer than were asked for, in a preview that ran out of time. */
  repeats: number;
  /** Of a table: the rows that samples are drawn from, and the others that the fits are judged on. */
  table?: { pool: number; judged: number };
}

/** Errors along a setting. */
export interface ErrorCurves {
  at: number[];
  series: { label: string; errors: number[] }[];
  samples: number;
}

export interface Experiments {
  fitting: { degrees: (Outcome & { degree: number })[]; errors: ErrorCurves };
  diagonal: {
    dots: Dots & { classes: number[] };
    /** The cells' centres along either axis. */
    centres: number[];
    samples: number;
    /** `shares` is the second class's probability, row by row from the bottom. `error` is the mean over the samples. */
    maps: { label: string; shares: number[]; error: number }[];
  };
  dots: { members: number; averages: { share: number; picture: Picture; mse: number }[] };
  /** By step, from 0: the fit at each `x` and at each dot. */
  residuals: Pick<Picture, 'x' | 'dots'> & { truth: number[]; stages: { curve: number[]; fitted: number[] }[] };
  subsampling: ErrorCurves;
}

export type ExperimentName = keyof Experiments;

export const EXPERIMENT_NAMES = [
  'fitting',
  'diagonal',
  'dots',
  'residuals',
  'subsampling',
] as const satisfies ExperimentName[];

export type Experiment = { [Name in ExperimentName]: { name: Name; result: Experiments[Name] } }[ExperimentName];

/** The Lab does one thing at a time: each of these cancels the one before. */
export interface LabQuestions {
  /** A `preview` answers soon, with the fits that are done by then. */
  labTrial(trial: Trial, preview: boolean): Promise<Outcome | null>;
  labExperiment(name: ExperimentName, seed: number): Promise<Experiment>;
  stopLab(): void;
}

export interface LabCalls {
  /** Null where the table has too few rows for such a sample. */
  labTrial(job: string, trial: Trial, preview: boolean, analysis: Analysis | null): Promise<Outcome | null>;
  labExperiment(job: string, name: ExperimentName, seed: number): Promise<Experiment>;
}
