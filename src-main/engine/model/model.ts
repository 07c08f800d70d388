import type { Task } from '$shared/analysis';
import type { IntervalRule } from '$shared/intervals';
import type { LearnerKind } from '$shared/learners';
import type { SettingValues } from '$shared/settings';
import type { ColumnInfo } from '$shared/table';
import type { Background } from '../explain/reasons/background';
import type { Profile } from '../health/profile';
import type { Replay } from '../shaping/replay';
import type { Trees } from '../trees/tree';
import type { Knn } from './knn';
import type { Linear } from './linear';
import type { LinkFunction } from './link';
import type { Loess } from './loess';
import type { SupportVectorMachine } from './svm';

/**
 * A prediction is `base`, plus `scale` times the sum of the leaves that a row reaches, put through `link`. The baseline
 * has no trees, CART has one, a forest scales by one over their number.
 */
export interface TreeSum {
  form: 'trees';
  /** One for each score. */
  base: number[];
  scale: number;
  /** The numbers in a leaf: one for each score, or 1 where the trees of each grove take the scores in turn. */
  leafWidth: number;
  link: LinkFunction;
  groves: Trees[];
  /** The cost of each mistake, by actual and then predicted class. Absent where all cost the same. */
  costs?: number[][];
}

/** Predictors that each answer in full, and a rule that makes one answer of theirs. */
export interface Committee {
  form: 'committee';
  /** `vote` gives each class the share of members that predict it. `median` is for numbers. */
  rule: 'average' | 'vote' | 'median';
  /** At least one. */
  members: Predictor[];
  /** By member: its weight, above zero. */
  says: number[];
  /** Probabilities that count as one more member of weight 1, so that no class that was seen is called impossible. */
  prior?: number[];
  costs?: TreeSum['costs'];
}

/** A model of a target's logarithm. It predicts `factor` × exp(its answer, kept within `low` and `high`) − `shift`. */
export interface Exponential {
  form: 'exponential';
  inner: Predictor;
  low: number;
  high: number;
  factor: number;
  shift: number;
}

/** What a learner fits: plain data, enough to score rows whose features are in the same order. */
export type Predictor = (TreeSum | Committee | Exponential | Knn | Linear | Loess | SupportVectorMachine) &
  Pick<TreeSum, 'costs'>;

/** The sums of trees that a predictor is made of, in order. */
export function treeSumsOf(predictor: Predictor): TreeSum[] {
  if (predictor.form === 'committee') return predictor.members.flatMap(treeSumsOf);
  if (predictor.form === 'exponential') return treeSumsOf(predictor.inner);
  return predictor.form === 'trees' ? [predictor] : [];
}

/** Predicts the number in the leaf of a grove's only tree. */
export const singleTree = (tree: Trees): TreeSum => ({
  form: 'trees',
  base: [0],
  scale: 1,
  leafWidth: 1,
  link: 'identity',
  groves: [tree],
});

export const MODEL_FORMAT = 1;

/** A predictor with all that is needed to apply it to another file, and to say where it came from. */
export interface Model {
  format: typeof MODEL_FORMAT;
  kind: LearnerKind;
  settings: SettingValues;
  seed: number;
  task: Task;
  /** For classification its levels are the classes. */
  target: ColumnInfo;
  /** By feature. */
  columns: ColumnInfo[];
  /** Where steps make some of `columns`, its inputs are what a file must have instead. */
  replay?: Replay;
  /** Where steps make the target. Only measuring a scored file's errors needs it. */
  targetReplay?: Replay;
  /** Its costs are those that pick a class, so they also stand for the project's costs or a threshold. */
  predictor: Predictor;
  intervals?: IntervalRule;
  /** By feature: how the learning rows were spread, for comparing scored rows with. */
  profiles?: Profile[];
  /** What exact contributions are measured from. */
  background?: Background;
}
