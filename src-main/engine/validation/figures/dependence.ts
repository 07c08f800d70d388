import type { Dataset } from '../../table/dataset';
import { sortedNumbers } from '../../table/sort';
import { gather } from '../../table/table';

/** Rows that are close in time have similar errors, so only long stretches are taken as independent. */
const STRETCHES = 5;

/** Where held-out sets overlap: how many different rows they hold, and how often the row of a prediction is met, on average. */
export interface Overlap {
  rows: number;
  repeats: number;
}

/** Each set is ascending. */
export function overlapOf(sets: Int32Array[]): Overlap {
  const met = new Int32Array(1 + Math.max(0, ...sets.map((rows) => rows.at(-1) ?? 0)));
  for (const rows of sets) for (let i = 0; i < rows.length; i++) met[rows[i]]++;
  let [rows, predictions, squares] = [0, 0, 0];
  for (let row = 0; row < met.length; row++) {
    rows += +(met[row] > 0);
    predictions += met[row];
    squares += met[row] ** 2;
  }
  return { rows, repeats: squares / predictions };
}

/** Replaces each time by the place of its stretch. Stretches have about as many rows each. */
function stretched(times: Float64Array, stretches: number): Float64Array {
  const sorted = sortedNumbers(times);
  const starts = Array.from(
    { length: stretches },
    (_, place) => sorted[Math.floor((place * sorted.length) / stretches)],
  );
  return times.map((time) => starts.findLastIndex((start) => start <= time));
}

/** For each set of rows, by row: a number from 0 for its group, or its stretch of time. No group is in two sets. */
export function groupsOf({ by, keys }: NonNullable<Dataset['grouping']>, sets: Int32Array[]): Int32Array[] {
  let count = 0;
  return sets.map((rows) => {
    const cells = gather(keys, rows);
    const codes = new Map<number, number>();
    return Int32Array.from(by === 'time' ? stretched(cells, Math.ceil(STRETCHES / sets.length)) : cells, (key) => {
      if (!codes.has(key)) codes.set(key, count++);
      return codes.get(key)!;
    });
  });
}
