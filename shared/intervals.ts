import type { Estimate } from './results';

/** The shares of new rows that intervals are offered for. */
export const INTERVAL_LEVELS = [0.8, 0.9, 0.95];
export const DEFAULT_INTERVAL_LEVEL = 0.9;

/** The usual size of a miss, at some predictions. */
export interface Spread {
  /** Strictly ascending; at least one. */
  at: number[];
  /** Above zero. */
  sizes: number[];
}

/** Gives any prediction an interval that holds the actual value for `level` of new rows. */
export interface IntervalRule {
  level: number;
  spread: Spread;
  /** How far the interval reaches each way, in multiples of the spread. */
  below: number;
  above: number;
  /** No held-out row had a negative target, so no interval reaches under zero unless its prediction does. */
  nonNegative: boolean;
}

export interface Intervals {
  rule: IntervalRule;
  test: { coverage: Estimate; meanWidth: number } | null;
}

/** Straight between the spread's points. Beyond the ends it goes on growing where it was, and never shrinks. */
export function spreadAt({ at, sizes }: Spread, prediction: number): number {
  if (at.length === 1) return sizes[0];
  let right = 1;
  while (right < at.length - 1 && at[right] < prediction) right++;
  const along = (prediction - at[right - 1]) / (at[right] - at[right - 1]);
  const size = sizes[right - 1] + along * (sizes[right] - sizes[right - 1]);
  if (along < 0) return Math.max(size, sizes[0]);
  return along > 1 ? Math.max(size, sizes[right]) : size;
}

export function intervalAt(rule: IntervalRule, prediction: number): [lower: number, upper: number] {
  const size = spreadAt(rule.spread, prediction);
  const floor = rule.nonNegative ? Math.min(0, prediction) : -Infinity;
  return [Math.max(floor, prediction - rule.below * size), prediction + rule.above * size];
}

export function covers(rule: IntervalRule, prediction: number, actual: number): boolean {
  const [lower, upper] = intervalAt(rule, prediction);
  return lower <= actual && actual <= upper;
}

/** With fewer held-out rows, even the largest miss is not rare enough to be an end of the interval. */
export const rowsNeededFor = (level: number): number => Math.ceil((1 + level) / (1 - level) - 1e-9);
