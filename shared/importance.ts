import type { JudgedModel } from './diagnosis';
import type { Estimate } from './results';

export interface ImportanceView {
  /** The Brier score or the mean squared error; or else the error rate or the mean absolute error. */
  loss: 'squared' | 'plain';
  /** Only rows of this class are judged, though cells are still taken from all. */
  ofClass: number | null;
}

/** How much the loss rises when a predictor is shuffled. The standard error is over both rows and shuffles. */
export interface Rise extends Estimate {
  /** The figure of each repeat that has been completed. */
  repeats: number[];
}

/** Permutation importance, as far as it has been measured. */
export interface Shuffled {
  /** In the study's order; null for one that the model does not read. */
  byPredictor: (Rise | null)[];
  /** The split whose model and held-out rows were used, from 0; null for the final model and the test rows. */
  split: number | null;
  heldOutRows: number;
  /** Those of them that have been measured, and those of these that are of the class. */
  measuredRows: number;
  judgedRows: number;
  repeats: number;
  /** The share of the planned work that is done. */
  done: number;
}

export const LONGEST_ROUND_SECONDS = 2;

export interface ImportanceQuestions {
  /** Carries the measuring on for about that long. It runs as a job. */
  importance(modelId: string, view: ImportanceView, seconds: number): Promise<Shuffled>;
}

export interface ImportanceCalls {
  importance(job: string, model: JudgedModel, view: ImportanceView, seconds: number): Promise<Shuffled>;
}
