import { sortedNumbers } from './sort';

/** The different values of a column, ascending, and how often each occurs. Missing cells are left out. */
export interface Distinct {
  values: Float64Array;
  counts: Int32Array;
}

/** Whole numbers within this span, such as pixels, ages and level codes, are counted rather than sorted. */
const COUNTING_SPAN = 1 << 16;

export function distinctValues(cells: Float64Array): Distinct {
  let min = Infinity;
  let max = -Infinity;
  let whole = true;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell < min) min = cell;
    if (cell > max) max = cell;
    if (cell !== (cell | 0) && cell === cell) whole = false;
  }
  if (min > max) return { values: new Float64Array(0), counts: new Int32Array(0) };
  return whole && max - min < Math.min(COUNTING_SPAN, 8 * cells.length)
    ? byCounting(cells, min, max)
    : bySorting(cells);
}

function byCounting(cells: Float64Array, min: number, max: number): Distinct {
  const counts = new Int32Array(max - min + 1);
  for (let i = 0; i < cells.length; i++) if (cells[i] === cells[i]) counts[(cells[i] - min) | 0]++;
  const values = new Float64Array(counts.length);
  let found = 0;
  for (let i = 0; i < counts.length; i++) {
    if (counts[i] === 0) continue;
    values[found] = min + i;
    counts[found++] = counts[i];
  }
  return { values: values.subarray(0, found), counts: counts.subarray(0, found) };
}

/** Moves the different values to the front, and returns how many there are. */
function countRuns(values: Float64Array, counts: Int32Array): number {
  let found = 0;
  for (let i = 0; i < values.length; i++) {
    if (found === 0 || values[i] !== values[found - 1]) values[found++] = values[i];
    counts[found - 1]++;
  }
  return found;
}

function bySorting(cells: Float64Array): Distinct {
  const values = sortedNumbers(cells);
  const counts = new Int32Array(values.length);
  const found = countRuns(values, counts);
  return { values: values.subarray(0, found), counts: counts.subarray(0, found) };
}

/** A threshold that `low` is at or under and `high` is over, even where they are neighbouring doubles. */
export function midpoint(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  return middle < high ? middle : low;
}
