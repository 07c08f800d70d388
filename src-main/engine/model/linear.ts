import type { TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import { termCountOf, writeTerms, type Basis } from './expansion';
import { applyLink } from './link';

/** Each score is its intercept plus the sum of its coefficients times the terms. `link` turns scores into a prediction. */
export interface Linear extends Basis {
  form: 'linear';
  /** The classes, or 1. There are as many scores, except that `logistic` has one: the log-odds of the second class. */
  outputs: number;
  link: 'identity' | 'logistic' | 'softmax';
  /** By score. */
  intercepts: Float64Array;
  /** By score, then by term. */
  coefficients: Float64Array;
}

const BATCH_ROWS = 256;

/** Adds a multiple of one term to a score of each row. */
function addTerm(scores: Float64Array, coefficient: number, values: Float64Array, from: number): void {
  for (let row = 0; row < scores.length; row++) scores[row] += coefficient * values[from + row];
}

export function predictLinear(
  model: Linear,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array,
  context?: TaskContext,
): void {
  const { outputs, intercepts, coefficients } = model;
  const terms = termCountOf(model);
  const values = new Float64Array(terms * Math.min(BATCH_ROWS, rows.length));
  for (let first = 0; first < rows.length; first += BATCH_ROWS) {
    const batch = rows.subarray(first, first + BATCH_ROWS);
    const scores = new Float64Array(batch.length);
    writeTerms(model, features, batch, values);
    intercepts.forEach((intercept, score) => {
      scores.fill(intercept);
      for (let term = 0; term < terms; term++) {
        const coefficient = coefficients[score * terms + term];
        if (coefficient !== 0) addTerm(scores, coefficient, values, term * batch.length);
      }
      for (let row = 0; row < batch.length; row++) out[(first + row) * outputs + score] = scores[row];
    });
    context?.advance(0);
  }
  applyLink(model.link, out, outputs);
}
