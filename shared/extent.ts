import type { LearnerSpec, SettingValues } from './settings';
import type { Study } from './results';

/** The size and make-up of a table's learning rows: enough to say whether a learner suits it. */
export interface Extent {
  /** 0 for regression. */
  classes: number;
  rows: number;
  /** By predictor: the levels of an unordered category, or 0. */
  levels: number[];
  /** Roughly, the columns of numbers that the predictors are coded as. */
  width: number;
}

/** A column keeps this many of its commonest levels when it is coded as numbers; the rest are pooled. */
export const MOST_CODED_LEVELS = 200;

export const extentOf = (classes: number, rows: number, levels: number[]): Extent => ({
  classes,
  rows,
  levels,
  width: levels.reduce((sum, count) => sum + Math.min(count || 1, MOST_CODED_LEVELS + 1), 0),
});

export const studyExtent = ({ classes, learnedClasses, learningRows, levels }: Study): Extent =>
  extentOf(learnedClasses ?? classes.length, learningRows, levels);

/** Why a learner with these settings, and the initial ones otherwise, does not suit a table; null if it does. */
export function whyUnsuited(spec: LearnerSpec, given: SettingValues, extent: Extent): string | null {
  const initial = Object.fromEntries(Object.entries(spec.settings).map(([key, setting]) => [key, setting.initial]));
  return spec.unsuited?.(extent, { ...initial, ...given }) ?? null;
}
