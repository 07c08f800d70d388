import type { Estimate, Figures } from '$shared/results';
import { predictedClass } from '../model/decide';

/** A probability of zero for the true class costs this much rather than everything, as in scikit-learn. */
const SMALLEST_PROBABILITY = Number.EPSILON;
const SCATTER_POINTS = 2000;

/** How rows are counted and labelled. */
interface Judging {
  /** By row. Their unit does not matter. */
  weights?: Float64Array;
  costs?: number[][];
}

export interface Scored extends Judging {
  actual: Float64Array;
  predictions: Float64Array;
}

const sumOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

/** With weights, the standard error is that of a ratio of two sums over rows drawn at random. */
export function meanOf(values: Float64Array, weights?: Float64Array): Estimate {
  const count = values.length;
  const total = weights ? sumOf(weights) : count;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) sum += weights ? weights[i] * values[i] : values[i];
  const value = sum / total;
  for (let i = 0; i < count; i++) squares += (((weights ? weights[i] : 1) / total) * (values[i] - value)) ** 2;
  return { value, standardError: count > 1 ? Math.sqrt((squares * count) / (count - 1)) : 0 };
}

/**
 * The standard error counts two more rows of each kind (Agresti and Coull, 1998), so that no errors is not certainty.
 * Weighted rows are worth as many equal ones as would give a mean of the same variance (Kish).
 */
export function shareOf(flags: Float64Array, weights?: Float64Array): Estimate {
  const { value } = meanOf(flags, weights);
  const rows = weights ? sumOf(weights) ** 2 / sumOf(weights.map((weight) => weight ** 2)) : flags.length;
  const adjusted = (value * rows + 2) / (rows + 4);
  return { value, standardError: Math.sqrt((adjusted * (1 - adjusted)) / (rows + 4)) };
}

interface Ranked {
  /** Ascending. */
  scores: Float64Array;
  weights?: Float64Array;
}

function ranked(scores: Float64Array, weights?: Float64Array): Ranked {
  if (!weights) return { scores: scores.sort() };
  const order = Int32Array.from(scores.keys()).sort((a, b) => scores[a] - scores[b]);
  return { scores: scores.map((_, i) => scores[order[i]]), weights: weights.map((_, i) => weights[order[i]]) };
}

/** The mean, over `rows`, of the share of `others` that score lower, ties counting half. */
function placement(rows: Ranked, { scores, weights }: Ranked): Estimate {
  const total = weights ? sumOf(weights) : scores.length;
  let [below, notAbove, weightBelow, weightNotAbove] = [0, 0, 0, 0];
  const shares = rows.scores.map((score) => {
    for (; below < scores.length && scores[below] < score; below++) weightBelow += weights ? weights[below] : 1;
    for (; notAbove < scores.length && scores[notAbove] <= score; notAbove++)
      weightNotAbove += weights ? weights[notAbove] : 1;
    return (weightBelow + weightNotAbove) / 2 / total;
  });
  return meanOf(shares, rows.weights);
}

/** One class against the rest, with the standard error of DeLong, DeLong and Clarke-Pearson (1988). */
function aucOfClass({ actual, predictions, weights }: Scored, classes: number, k: number, members: number): Estimate {
  const [inside, outside] = [true, false].map((wanted) => {
    const scores = new Float64Array(wanted ? members : actual.length - members);
    for (let row = 0, found = 0; row < actual.length; row++)
      if ((actual[row] === k) === wanted) scores[found++] = predictions[row * classes + k];
    return ranked(
      scores,
      weights?.filter((_, row) => (actual[row] === k) === wanted),
    );
  });
  const { value, standardError } = placement(inside, outside);
  return { value, standardError: Math.hypot(standardError, placement(outside, inside).standardError) };
}

/** The mean of estimates that are taken as independent. */
function average(estimates: Estimate[]): Estimate {
  return {
    value: estimates.reduce((sum, { value }) => sum + value, 0) / estimates.length,
    standardError: Math.hypot(...estimates.map(({ standardError }) => standardError)) / estimates.length,
  };
}

/** With more than two classes, the mean over those that are present. */
function auc(scored: Scored, classes: number): Estimate | undefined {
  const members = new Int32Array(classes);
  for (const k of scored.actual) members[k]++;
  const present = Array.from(members.keys()).filter((k) => members[k] > 0);
  if (present.length < 2) return undefined;
  return average((classes === 2 ? [1] : present).map((k) => aucOfClass(scored, classes, k, members[k])));
}

function classFigures({ actual, predictions: probabilities, weights, costs }: Scored, classes: number): Figures {
  const meanWeight = weights ? sumOf(weights) / weights.length : 1;
  const confusion = Array.from({ length: classes }, () => Array<number>(classes).fill(0));
  const wrong = actual.map((k, row) => {
    const predicted = predictedClass(probabilities, row, classes, costs);
    confusion[k][predicted] += weights ? weights[row] / meanWeight : 1;
    return +(predicted !== k);
  });
  const losses = actual.map((k, row) => -Math.log(Math.max(probabilities[row * classes + k], SMALLEST_PROBABILITY)));
  return {
    rows: actual.length,
    metrics: { error: shareOf(wrong, weights), logLoss: meanOf(losses, weights) },
    confusion,
  };
}

export function rootOf({ value: square, standardError }: Estimate): Estimate {
  const value = Math.sqrt(square);
  return { value, standardError: value > 0 ? standardError / (2 * value) : 0 };
}

function numberFigures({ actual, predictions: predicted, weights }: Scored): Figures {
  const squares = actual.map((value, row) => (value - predicted[row]) ** 2);
  const mse = meanOf(squares, weights);
  const metrics: Figures['metrics'] = {
    rmse: rootOf(mse),
    mae: meanOf(
      actual.map((value, row) => Math.abs(value - predicted[row])),
      weights,
    ),
  };
  if (actual.some((value) => value !== actual[0])) {
    const mean = meanOf(actual, weights).value;
    const spreads = actual.map((value) => (value - mean) ** 2);
    const variance = meanOf(spreads, weights).value;
    const ratio = mse.value / variance;
    // The delta method for a ratio of two means.
    const { standardError } = meanOf(
      squares.map((square, row) => (square - ratio * spreads[row]) / variance),
      weights,
    );
    metrics.r2 = { value: 1 - ratio, standardError };
  }
  const points = Math.min(SCATTER_POINTS, actual.length);
  const sample = (values: Float64Array): number[] =>
    Array.from({ length: points }, (_, i) => values[Math.floor((i * values.length) / points)]);
  return { rows: actual.length, metrics, scatter: { actual: sample(actual), predicted: sample(predicted) } };
}

/** `predictions` holds, row by row, a number or a probability for each class. */
export function figuresOf(
  actual: Float64Array,
  predictions: Float64Array,
  classes: number,
  judging: Judging = {},
): Figures {
  const scored = { ...judging, actual, predictions };
  if (classes === 0) return numberFigures(scored);
  const figures = classFigures(scored, classes);
  const area = auc(scored, classes);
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
export function crossValidated(folds: Scored[], classes: number): { cv: Figures; foldErrors: number[] } {
  const actual = joined(folds.map((fold) => fold.actual));
  const predictions = joined(folds.map((fold) => fold.predictions));
  const [{ weights, costs }] = folds;
  const all = { actual, predictions, weights: weights && joined(folds.map((fold) => fold.weights!)), costs };
  const cv = classes ? classFigures(all, classes) : numberFigures(all);
  const byFold = folds.map((fold) => figuresOf(fold.actual, fold.predictions, classes, fold).metrics);
  const areas = byFold.flatMap((metrics) => metrics.auc ?? []);
  if (areas.length) cv.metrics.auc = average(areas);
  return { cv, foldErrors: byFold.map((metrics) => (metrics.error ?? metrics.rmse)!.value) };
}
