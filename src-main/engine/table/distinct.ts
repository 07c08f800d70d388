import { sortedNumbers } from './sort';

/** The different values of a column, ascending, and how often each occurs. Missing cells are left out. */
export interface Distinct {
  values: Float64Array;
  counts: Int32Array;
}

/** Whole numbers within this span, such as pixels, ages and level codes, are counted rather than sorted. */
const COUNTING_SPAN = 1 << 16;

export function distinctValues(cells: Float64Array): Distinct {
  const range = new Float64Array([Infinity, -Infinity]);
  const whole = widenWhileWhole(range, cells);
  const [min, max] = range;
  const few = whole && min <= max && max - min < Math.min(COUNTING_SPAN, 8 * cells.length);
  return few ? byCounting(cells, min, max) : bySorting(cells);
}

/** Widens `range` to hold the cells, and gives up at the first that is no small whole number. */
function widenWhileWhole(range: Float64Array, cells: Float64Array): boolean {
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell !== (cell | 0) && cell === cell) return false;
    if (cell < range[0]) range[0] = cell;
    if (cell > range[1]) range[1] = cell;
  }
  return true;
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
