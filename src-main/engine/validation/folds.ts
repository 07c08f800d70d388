import { sharedArray } from '../memory';
import type { Random } from '../random';
import type { Dataset } from '../table/dataset';
import { cellAt } from '../table/table';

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

/** The fold of each of `data.rows`. Folds differ by at most one row, overall and within each class. */
export function assignFolds(data: Dataset, folds: number, random: Random): Uint8Array {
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

/** Holds out a share of the rows, the same share of each class, but never a class's last row. */
export function holdOut(data: Dataset, share: number, random: Random): RowSplit {
  const order = dealingOrder(data, random);
  const held = new Uint8Array(order.length);
  const classAt = (turn: number): number => (data.classes ? cellAt(data.target, data.rows[order[turn]]) : 0);
  for (let turn = 1, taken = 0; turn < order.length; turn++) {
    if (taken >= Math.round(share * (turn + 1)) || classAt(turn) !== classAt(turn - 1)) continue;
    held[order[turn]] = 1;
    taken++;
  }
  return splitOffFold(data.rows, held, 1);
}
