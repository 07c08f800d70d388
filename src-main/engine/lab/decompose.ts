import type { Decomposition } from '$shared/lab/lab';
import { averageOf } from '$shared/numbers';
import { addMultiple } from '../algebra/vectors';

/** The mean fit is of no use once its own variance passes this share of the variance of what it predicts. */
const SWAMPING = 0.1;

export function meanFit(fits: Float64Array[]): Float64Array {
  const mean = new Float64Array(fits[0].length);
  for (const fit of fits) addMultiple(mean, 1 / fits.length, fit);
  return mean;
}

export function squaredError(fit: Float64Array, actual: Float64Array, weights?: Float64Array): number {
  let sum = 0;
  let total = 0;
  for (let place = 0; place < fit.length; place++) {
    const weight = weights ? weights[place] : 1;
    sum += weight * (fit[place] - actual[place]) ** 2;
    total += weight;
  }
  return sum / total;
}

/**
 * Splits the error of two or more fits. Their mean still carries a part of their variance, which would pass for bias and
 * make it seem to grow with complexity. That part is moved back, as far as the bias can spare it.
 */
export function decompose(fits: Float64Array[], actual: Float64Array, weights?: Float64Array): Decomposition {
  const mean = meanFit(fits);
  const around = (centre: Float64Array): number =>
    fits.reduce((sum, fit) => sum + squaredError(fit, centre, weights), 0) / fits.length;
  const spread = around(mean);
  const miss = squaredError(mean, actual, weights);
  const carried = Math.min(miss, spread / (fits.length - 1));
  const level = averageOf(actual);
  const scale = squaredError(
    actual.map(() => level),
    actual,
  );
  const swamped = scale > 0 && spread / (fits.length - 1) > SWAMPING * scale;
  return { mse: around(actual), variance: spread + carried, systematic: miss - carried, swamped };
}
