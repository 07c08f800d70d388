import { sharedArray } from '../../memory';
import type { Feature } from '../../table/dataset';
import { distinctValues } from '../../table/distinct';
import { BLOCK_ROWS, blockAt, gather } from '../../table/table';

/**
 * A column's rows in order of value, made once for a fit. Rows with the commonest value are left out, since their sums
 * are whatever the others leave over: a column that is mostly zeros costs only as much as its other cells.
 *
 * An entry is twice a row's place in the dataset, plus 1 if its value differs from that of the entry before. There are
 * three stretches: values below the commonest, ascending; values above it, descending; and missing cells. So both
 * of the first two run from an extreme inwards, and one loop serves for either.
 */
export interface SortedColumn {
  entries: Int32Array;
  aboveStart: number;
  missingStart: number;
  commonest: number;
  /** Whether any row of the table, in the dataset or not, lacks a value. */
  hasGaps: boolean;
}

/** Finds a value among the ascending `values`. A table over their range leaves the bisection only a few to search. */
function ranker(values: Float64Array): (value: number) => number {
  const lowest = values[0];
  const scale = values.length / (values[values.length - 1] - lowest);
  const slotOf = (value: number): number => ((value - lowest) * scale) | 0;
  const firsts = new Int32Array(values.length + 2);
  for (let rank = 0; rank < values.length; rank++) firsts[slotOf(values[rank]) + 1]++;
  for (let slot = 1; slot < firsts.length; slot++) firsts[slot] += firsts[slot - 1];
  return (value) => {
    const slot = slotOf(value);
    let rank = firsts[slot];
    for (let size = firsts[slot + 1] - rank; size > 1; size -= size >> 1)
      if (values[rank + (size >> 1)] <= value) rank += size >> 1;
    return rank;
  };
}

/** `cells` is scratch space. `breathe` is called every so often. */
export function sortColumn(
  { blocks }: Feature,
  rows: Int32Array,
  cells: Float64Array,
  breathe: () => void,
): SortedColumn {
  const { values, counts } = distinctValues(gather(blocks, rows, cells));
  let top = 0;
  for (let rank = 1; rank < counts.length; rank++) if (counts[rank] > counts[top]) top = rank;
  const commonest = values[top] ?? NaN;

  const starts = new Int32Array(values.length);
  let filled = 0;
  for (let rank = 0; rank < top; filled += counts[rank++]) starts[rank] = filled;
  const aboveStart = filled;
  for (let rank = values.length - 1; rank > top; filled += counts[rank--]) starts[rank] = filled;
  const missingStart = filled;

  const entries = sharedArray('i32', rows.length - (counts[top] ?? 0));
  const rankOf = ranker(values);
  const next = starts.slice();
  for (let place = 0; place < rows.length; place++) {
    if (place % BLOCK_ROWS === 0) breathe();
    const cell = cells[place];
    if (cell !== commonest) entries[cell === cell ? next[rankOf(cell)]++ : filled++] = place << 1;
  }
  for (let rank = 0; rank < values.length; rank++) if (rank !== top) entries[starts[rank]] |= 1;

  const hasGaps = blocks.some((block, index) => !(block instanceof Uint8Array) && blockAt(blocks, index).includes(NaN));
  return { entries, aboveStart, missingStart, commonest, hasGaps };
}
