import type { Threshold } from '../decisions';
import type { LearnerSpec, SettingValues } from '../settings';
import type { Shape } from '../studio';
import { adaboost } from './adaboost';
import { baggingOf } from './bagging';
import { baseline } from './baseline';
import { boosting } from './boosting';
import { elasticNet } from './elastic-net';
import { forest } from './forest';
import { knn } from './knn';
import { lda } from './lda';
import { linear } from './linear';
import { loess } from './loess';
import { stackOf } from './stack';
import { svm } from './svm';
import { tree } from './tree';

/** A learner that is listed here can also be bagged. */
const MEMBERS = { tree, forest, boosting, adaboost, linear, lda, 'elastic-net': elasticNet, knn, loess, svm };

/** And one that is listed here can be part of a combination. */
const COMBINABLE = { ...MEMBERS, bagging: baggingOf(MEMBERS) };

export const LEARNERS = { baseline, ...COMBINABLE, stack: stackOf(COMBINABLE) } satisfies Record<string, LearnerSpec>;

export type LearnerKind = keyof typeof LEARNERS;

export const LEARNER_KINDS = Object.keys(LEARNERS) as LearnerKind[];

/** What a comparison holds until the user says otherwise. */
export const DEFAULT_KINDS: LearnerKind[] = ['baseline', 'tree', 'forest', 'boosting'];

/** A learner and those of its settings that differ from the initial ones. */
export interface Recipe {
  kind: LearnerKind;
  settings: SettingValues;
  /** For a tree that was sized or edited in the studio. */
  shape?: Shape;
  /** For two classes. It is no part of the fit. */
  threshold?: Threshold;
  /** Where a search chose the settings: how many it tried, and for each part of the rows, those that did best on the others. */
  tuned?: { tried: number; choices: SettingValues[] };
  /** In a question about a model with a result: where its files are, which are read in place of fitting it again. */
  saved?: string;
}
