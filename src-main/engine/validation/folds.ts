import { sharedArray } from '../memory';
import type { Random } from '../random';
import type { Dataset } from '../table/dataset';
import { cellAt, gather } from '../table/table';
import { dealGroups, drawGroups, periodsOf } from './grouping';

/** As many of the folds wanted as will each get a row. */
export function foldsWithin({ rows, grouping }: Dataset, wanted: number): number {
  if (!grouping) return Math.min(wanted, rows.length);
  const units = new Set<number>();
  for (let place = 0; place < rows.length && units.size < wanted; place++)
    units.add(cellAt(grouping.keys, rows[place]));
  return units.size > 1 ? units.size : Math.min(wanted, rows.length);
}

/** Absent also where all rows are of one group or time: a learner that has no other to judge on has to part it. */
export function groupingOf({ rows, grouping }: Dataset): Dataset['grouping'] {
  const differs = grouping && rows.some((row) => cellAt(grouping.keys, row) !== cellAt(grouping.keys, rows[0]));
  return differs ? grouping : undefined;
}

/** Places in `data.rows`, shuffled, then grouped by class: dealing them out in turn is a stratified draw. */
function dealingOrder({ rows, target, classes }: Dataset, random: Random): Int32Array {
  const shuffled = random.shuffle(new Int32Array(rows.length).map((_, place) => place));
  if (classes === 0) return shuffled;
  const next = new Int32Array(classes + 1);
  for (const row of rows) next[cellAt(target, row) + 1]++;
  for (let k = 1; k < classes; k++) next[k] += next[k - 1];
  const grouped = new Int32Array(rows.length);
  for (const place of shuffled) grouped[next[cellAt(target, rows[place])]++] = place;
  return grouped;
}

/**
 * The fold of each of `data.rows`. Folds differ by at most one row, overall and within each class, unless they are of
 * whole groups or are periods. The latest period is fold 0, so a learner that tries only one fold learns from the past.
 */
export function assignFolds(data: Dataset, folds: number, random: Random): Uint8Array {
  const grouping = groupingOf(data);
  if (grouping) {
    const keys = gather(grouping.keys, data.rows);
    if (grouping.by === 'groups') return dealGroups(data, keys, folds, random);
    return periodsOf(keys, folds, (period) => 1 / (folds - period));
  }
  const foldOf = sharedArray('u8', data.rows.length);
  dealingOrder(data, random).forEach((place, turn) => (foldOf[place] = turn % folds));
  return foldOf;
}

export interface RowSplit {
  kept: Int32Array;
  heldOut: Int32Array;
}

/** Parts `rows` into those of one fold and the rest, each still ascending. */
export function splitOffFold(rows: Int32Array, foldOf: Uint8Array, fold: number): RowSplit {
  let size = 0;
  for (let place = 0; place < rows.length; place++) size += +(foldOf[place] === fold);
  const kept = sharedArray('i32', rows.length - size);
  const heldOut = sharedArray('i32', size);
  for (let place = 0, held = 0; place < rows.length; place++) {
    if (foldOf[place] === fold) heldOut[held++] = rows[place];
    else kept[place - held] = rows[place];
  }
  return { kept, heldOut };
}

/** Flags a share of the rows: whole groups, the latest rows, or else the same share of each class but never its last row. */
export function flagHeldOut(data: Dataset, share: number, random: Random): Uint8Array {
  const grouping = groupingOf(data);
  if (grouping) {
    const keys = gather(grouping.keys, data.rows);
    if (grouping.by === 'groups') return drawGroups(keys, share, random);
    return periodsOf(keys, 2, () => share).map((period) => 1 - period);
  }
  const order = dealingOrder(data, random);
  const held = new Uint8Array(order.length);
  const classAt = (turn: number): number => (data.classes ? cellAt(data.target, data.rows[order[turn]]) : 0);
  for (let turn = 1, taken = 0; turn < order.length; turn++) {
    if (taken >= Math.round(share * (turn + 1)) || classAt(turn) !== classAt(turn - 1)) continue;
    held[order[turn]] = 1;
    taken++;
  }
  return held;
}

export const holdOut = (data: Dataset, share: number, random: Random): RowSplit =>
  splitOffFold(data.rows, flagHeldOut(data, share, random), 1);
