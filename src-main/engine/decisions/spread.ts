import { spreadAt, type Spread } from '$shared/intervals';
import { averageOf } from '$shared/numbers';

/** The numbers of points that a spread is tried with. */
const POINTS = [1, 2, 3, 5, 8];
const FEWEST_ROWS_TO_A_POINT = 25;
/** Of the mean miss. Where a model happened to be exact, one small miss would otherwise count as enormous. */
const SMALLEST_SIZE = 0.02;
/** The log-likelihood that each further point has to gain, so that even noise keeps an even width. */
const PRICE_OF_A_POINT = 1;

interface FittedSpread {
  spread: Spread;
  /** By row: the spread at its prediction, had its own miss been left out. A new row gets no closer a fit. */
  leftOut: Float64Array;
}

/** Where runs of about equal length end. Equal predictions stay together. */
function runEnds(predictions: Float64Array, runs: number): number[] {
  const { length } = predictions;
  const ends: number[] = [];
  for (let run = 1; run < runs; run++) {
    let end = Math.round((run * length) / runs);
    while (end < length && predictions[end] === predictions[end - 1]) end++;
    if (Math.min(end - (ends.at(-1) ?? 0), length - end) >= FEWEST_ROWS_TO_A_POINT) ends.push(end);
  }
  return [...ends, length];
}

function fitRuns(predictions: Float64Array, misses: Float64Array, ends: number[]): FittedSpread {
  const floor = SMALLEST_SIZE * averageOf(misses) || 1;
  const runs = ends.map((end, run) => [ends[run - 1] ?? 0, end]);
  const means = runs.map((run) => averageOf(misses.subarray(...run)));
  const spread = {
    // The middle one is strictly above that of the run before, as a rounded mean need not be.
    at: runs.map(([start, end]) => predictions[(start + end) >> 1]),
    sizes: means.map((size) => Math.max(floor, size)),
  };
  const leftOut = new Float64Array(misses.length);
  runs.forEach(([start, end], run) => {
    const without = { at: spread.at, sizes: [...spread.sizes] };
    for (let row = start; row < end; row++) {
      without.sizes[run] = Math.max(floor, means[run] + (means[run] - misses[row]) / Math.max(1, end - start - 1));
      leftOut[row] = spreadAt(without, predictions[row]);
    }
  });
  return { spread, leftOut };
}

/**
 * How the size of a miss changes with the prediction. `predictions` ascend. The number of points is the one under which
 * the misses, each left out in turn, are likeliest as draws of a Laplace distribution.
 */
export function fitSpread(predictions: Float64Array, misses: Float64Array): FittedSpread {
  const fits = POINTS.map((points) => fitRuns(predictions, misses, runEnds(predictions, points)));
  const losses = fits.map(({ spread, leftOut }) =>
    leftOut.reduce((sum, size, row) => sum + Math.log(size) + misses[row] / size, PRICE_OF_A_POINT * spread.at.length),
  );
  return fits[losses.reduce((best, loss, place) => (loss < losses[best] ? place : best), 0)];
}
