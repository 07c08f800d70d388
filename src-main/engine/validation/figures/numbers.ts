import type { Figures, Measure, Measures } from '$shared/results';
import { rootOf, type Sample } from './estimates';

const SCATTER_POINTS = 2000;

/** The squared error over the variance of the same rows, with the delta method's standard error. Null for equal rows. */
function r2(actual: Float64Array, squares: Float64Array, mse: number, sample: Sample): Measure | null {
  if (actual.every((value) => value === actual[0])) return null;
  const mean = sample.mean(actual).value;
  const spreads = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) spreads[row] = (actual[row] - mean) ** 2;
  const variance = sample.mean(spreads).value;
  const ratio = mse / variance;
  for (let row = 0; row < actual.length; row++) spreads[row] = (squares[row] - ratio * spreads[row]) / variance;
  const { standardError, interval } = sample.loss({ ...sample.mean(spreads), value: ratio });
  return { value: 1 - ratio, standardError, ...(interval && { interval: [1 - interval[1], 1 - interval[0]] }) };
}

export function numberMeasures(actual: Float64Array, predicted: Float64Array, sample: Sample): Measures {
  const misses = new Float64Array(actual.length);
  const squares = new Float64Array(actual.length);
  for (let row = 0; row < actual.length; row++) {
    misses[row] = Math.abs(actual[row] - predicted[row]);
    squares[row] = misses[row] ** 2;
  }
  const mse = sample.mean(squares);
  const explained = r2(actual, squares, mse.value, sample);
  return {
    rmse: sample.loss(rootOf(mse)),
    mse: sample.loss(mse),
    mae: sample.loss(sample.mean(misses)),
    ...(explained && { r2: explained }),
  };
}

export function scatterOf(
  actual: Float64Array,
  predicted: Float64Array,
  most = SCATTER_POINTS,
): NonNullable<Figures['scatter']> {
  const points = Math.min(most, actual.length);
  const spaced = (values: Float64Array): number[] =>
    Array.from({ length: points }, (_, i) => values[Math.floor((i * values.length) / points)]);
  return { actual: spaced(actual), predicted: spaced(predicted) };
}
