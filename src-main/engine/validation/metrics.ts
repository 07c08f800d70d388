import type { Estimate, Figures } from '$shared/results';
import { predictedClass } from '../model/predict';

/** A probability of zero for the true class costs this much rather than everything, as in scikit-learn. */
const SMALLEST_PROBABILITY = Number.EPSILON;
const SCATTER_POINTS = 2000;

function meanOf(values: Float64Array): Estimate {
  const count = values.length;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) sum += values[i];
  const value = sum / count;
  for (let i = 0; i < count; i++) squares += (values[i] - value) ** 2;
  return { value, standardError: count > 1 ? Math.sqrt(squares / (count - 1) / count) : 0 };
}

/** The standard error counts two more rows of each kind (Agresti and Coull, 1998), so that no errors is not certainty. */
function shareOf(flags: Float64Array): Estimate {
  const { value } = meanOf(flags);
  const rows = flags.length + 4;
  const adjusted = (value * flags.length + 2) / rows;
  return { value, standardError: Math.sqrt((adjusted * (1 - adjusted)) / rows) };
}

/** For each of `scores`, the share of `others` below it, ties counting half. Both are ascending. */
function placements(scores: Float64Array, others: Float64Array): Float64Array {
  let below = 0;
  let notAbove = 0;
  return scores.map((score) => {
    while (below < others.length && others[below] < score) below++;
    while (notAbove < others.length && others[notAbove] <= score) notAbove++;
    return (below + notAbove) / 2 / others.length;
  });
}

/** One class against the rest, with the standard error of DeLong, DeLong and Clarke-Pearson (1988). */
function aucOfClass(
  actual: Float64Array,
  probabilities: Float64Array,
  classes: number,
  k: number,
  members: number,
): Estimate {
  const inside = new Float64Array(members);
  const outside = new Float64Array(actual.length - members);
  for (let row = 0, found = 0; row < actual.length; row++) {
    if (actual[row] === k) inside[found++] = probabilities[row * classes + k];
    else outside[row - found] = probabilities[row * classes + k];
  }
  const above = meanOf(placements(inside.sort(), outside.sort()));
  return {
    value: above.value,
    standardError: Math.hypot(above.standardError, meanOf(placements(outside, inside)).standardError),
  };
}

/** The mean of estimates that are taken as independent. */
function average(estimates: Estimate[]): Estimate {
  return {
    value: estimates.reduce((sum, { value }) => sum + value, 0) / estimates.length,
    standardError: Math.hypot(...estimates.map(({ standardError }) => standardError)) / estimates.length,
  };
}

/** With more than two classes, the mean over those that are present. */
function auc(actual: Float64Array, probabilities: Float64Array, classes: number): Estimate | undefined {
  const members = new Int32Array(classes);
  for (const k of actual) members[k]++;
  const present = Array.from(members.keys()).filter((k) => members[k] > 0);
  if (present.length < 2) return undefined;
  return average((classes === 2 ? [1] : present).map((k) => aucOfClass(actual, probabilities, classes, k, members[k])));
}

function classFigures(actual: Float64Array, probabilities: Float64Array, classes: number): Figures {
  const confusion = Array.from({ length: classes }, () => Array<number>(classes).fill(0));
  const wrong = actual.map((k, row) => {
    const predicted = predictedClass(probabilities, row, classes);
    confusion[k][predicted]++;
    return +(predicted !== k);
  });
  const losses = actual.map((k, row) => -Math.log(Math.max(probabilities[row * classes + k], SMALLEST_PROBABILITY)));
  return { rows: actual.length, metrics: { error: shareOf(wrong), logLoss: meanOf(losses) }, confusion };
}

function numberFigures(actual: Float64Array, predicted: Float64Array): Figures {
  const squares = actual.map((value, row) => (value - predicted[row]) ** 2);
  const mse = meanOf(squares);
  const rmse = Math.sqrt(mse.value);
  const metrics: Figures['metrics'] = {
    rmse: { value: rmse, standardError: rmse > 0 ? mse.standardError / (2 * rmse) : 0 },
    mae: meanOf(actual.map((value, row) => Math.abs(value - predicted[row]))),
  };
  if (actual.some((value) => value !== actual[0])) {
    const mean = meanOf(actual).value;
    const spreads = actual.map((value) => (value - mean) ** 2);
    const variance = meanOf(spreads).value;
    const ratio = mse.value / variance;
    // The delta method for a ratio of two means.
    const { standardError } = meanOf(squares.map((square, row) => (square - ratio * spreads[row]) / variance));
    metrics.r2 = { value: 1 - ratio, standardError };
  }
  const points = Math.min(SCATTER_POINTS, actual.length);
  const sample = (values: Float64Array): number[] =>
    Array.from({ length: points }, (_, i) => values[Math.floor((i * values.length) / points)]);
  return { rows: actual.length, metrics, scatter: { actual: sample(actual), predicted: sample(predicted) } };
}

/** `predictions` holds, row by row, a number or a probability for each class. */
export function figuresOf(actual: Float64Array, predictions: Float64Array, classes: number): Figures {
  if (classes === 0) return numberFigures(actual, predictions);
  const figures = classFigures(actual, predictions, classes);
  const area = auc(actual, predictions, classes);
  if (area) figures.metrics.auc = area;
  return figures;
}

function joined(parts: Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((start, part) => (whole.set(part, start), start + part.length), 0);
  return whole;
}

/**
 * Figures over all held-out rows together, and the main error of each fold. AUC is instead the mean over folds: their
 * models' probabilities are not on one scale, and ranking them together would put even the baseline under 0.5.
 */
export function crossValidated(
  folds: { actual: Float64Array; predictions: Float64Array }[],
  classes: number,
): { cv: Figures; foldErrors: number[] } {
  const actual = joined(folds.map((fold) => fold.actual));
  const predictions = joined(folds.map((fold) => fold.predictions));
  const cv = classes ? classFigures(actual, predictions, classes) : numberFigures(actual, predictions);
  const byFold = folds.map((fold) => figuresOf(fold.actual, fold.predictions, classes).metrics);
  const areas = byFold.flatMap((metrics) => metrics.auc ?? []);
  if (areas.length) cv.metrics.auc = average(areas);
  return { cv, foldErrors: byFold.map((metrics) => (metrics.error ?? metrics.rmse)!.value) };
}
