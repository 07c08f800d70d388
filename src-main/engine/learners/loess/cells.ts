import { sharedArray, sharedCopy } from '../../memory';
import type { Interpolated } from '../../model/loess';
import { defineTask } from '../../run';
import { addCoefficients, fitLength } from '../../smoother/local-fit';
import { Smoother, type Neighbourhoods } from '../../smoother/smoother';

/** By the number of axes: about how many cells a neighbourhood is cut into. */
const CELLS_PER_SPAN = [0, 12, 24, 36, 36];
const MOST_CELLS = 4096;
/** The cells are laid out on an even sample of the rows, of about this many for each. */
const ROWS_PER_CELL = 64;

export const cellCount = (axes: number, span: number): number =>
  Math.min(MOST_CELLS, CELLS_PER_SPAN[axes] / Math.min(1, span));

function spreadOf(places: Float64Array, rows: Int32Array): { mean: number; squares: number } {
  let [sum, squares] = [0, 0];
  // From the first place, so that a column of one value has exactly that as its mean.
  const first = places[rows[0]];
  for (let i = 0; i < rows.length; i++) {
    const offset = places[rows[i]] - first;
    sum += offset;
    squares += offset * offset;
  }
  return { mean: first + sum / rows.length, squares: squares - (sum * sum) / rows.length };
}

/** Moves the rows at or under the cut to the front, and tells how many they are. */
function partition(places: Float64Array, rows: Int32Array, cut: number): number {
  let lower = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    if (places[row] > cut) continue;
    rows[i] = rows[lower];
    rows[lower++] = row;
  }
  return lower;
}

/**
 * Cuts each cell at the mean of its most spread axis, until it is both deep enough and small enough: the first gives a
 * long tail cells of its own, the second a dense clump. Of each fit, only the centre is written.
 */
export const cellsTask = defineTask('loess.cells', (source: Neighbourhoods): Interpolated => {
  const { axes, span, points, weights } = source;
  const count = weights.length;
  const columns = Array.from({ length: axes }, (_, axis) => points.subarray(axis * count, (axis + 1) * count));
  const wanted = cellCount(axes, span);
  const sampled = Math.min(count, Math.ceil(ROWS_PER_CELL * wanted));
  const cuts: number[] = [];
  const bands: number[] = [];
  const centres: number[][] = [];

  const divide = (rows: Int32Array, cells: number): number => {
    const spreads = columns.map((places) => spreadOf(places, rows));
    const axis = spreads.reduce((best, { squares }, own) => (squares > spreads[best].squares ? own : best), 0);
    const done = cells <= 1 && rows.length <= (2 * sampled) / wanted;
    const lower = done ? 0 : partition(columns[axis], rows, spreads[axis].mean);
    if (lower === 0 || lower === rows.length) return ~(centres.push(spreads.map(({ mean }) => mean)) - 1);
    const cut = cuts.push(axis, 0, 0) / 3 - 1;
    bands.push(0, 0);
    [rows.subarray(0, lower), rows.subarray(lower)].forEach((part, side) => {
      const first = centres.length;
      cuts[3 * cut + 1 + side] = divide(part, cells / 2);
      // The fading runs between the nearest centres on either side.
      bands[2 * cut + side] = (side ? Math.min : Math.max)(...centres.slice(first).map((centre) => centre[axis]));
    });
    return cut;
  };
  divide(evenSample(count, sampled), wanted);

  const length = fitLength(source);
  const fits = sharedArray('f64', centres.length * length);
  centres.forEach((centre, cell) => fits.set(centre, cell * length));
  return { kind: 'interpolated', cuts: sharedCopy('i32', cuts), bands: sharedCopy('f64', bands), fits };
});

/** One of each stretch of 0 … count - 1, at a place in it that shifts, so as not to fall in step with a cycle in the rows. */
function evenSample(count: number, size: number): Int32Array {
  const sample = new Int32Array(size);
  for (let i = 0; i < size; i++) {
    const start = Math.floor((i * count) / size);
    sample[i] = start + Math.floor(((i * Math.SQRT2) % 1) * (Math.floor(((i + 1) * count) / size) - start));
  }
  return sample;
}

/** Completes some cells' fits, in place. */
export const cellFitsTask = defineTask(
  'loess.cellFits',
  ({ source, fits }: { source: Neighbourhoods; fits: Float64Array }, context) => {
    const smoother = new Smoother(source);
    const length = fitLength(source);
    for (let start = 0; start < fits.length; start += length) {
      smoother.fit(fits, start);
      addCoefficients(source, fits, start);
      context.advance(length / fits.length);
    }
  },
);
