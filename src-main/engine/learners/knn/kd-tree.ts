import { sequence, sharedCopy } from '../../memory';
import { ALIKE, LEAF, type KdTree } from '../../neighbours/index';
import { rankOf } from '../../neighbours/nearest';
import type { TaskContext } from '../../run';

/** Points that start `line` cells apart. */
export interface Cells {
  cells: Float64Array | Int16Array;
  width: number;
  line: number;
}

/** Cells up to `cut` go left. Equal cells are never parted, so equal points end in one leaf. */
interface Split {
  column: number;
  cut: number;
}

const MOST_SAMPLED = 63;
const sample = new Float64Array(MOST_SAMPLED);

/** Near the median of the column that varies most in an even sample. Null if the sample's points are all equal. */
function sampledSplit({ cells, width, line }: Cells, start: number, end: number): Split | null {
  const count = Math.min(MOST_SAMPLED, ((end - start) >> 4) + 7);
  const apart = Math.floor((end - start) / count) * line;
  let [column, widest] = [0, 0];
  for (let own = 0; own < width; own++) {
    let spread = 0;
    for (let i = 1, at = start * line + own; i < count; i++, at += apart)
      spread += Math.abs(cells[at + apart] - cells[at]);
    if (spread > widest) [column, widest] = [own, spread];
  }
  if (widest === 0) return null;
  for (let i = 0; i < count; i++) {
    const cell = cells[start * line + i * apart + column];
    let place = i;
    for (; place > 0 && sample[place - 1] > cell; place--) sample[place] = sample[place - 1];
    sample[place] = cell;
  }
  let middle = (count - 1) >> 1;
  while (sample[middle] === sample[count - 1]) middle--;
  return { column, cut: sample[middle] };
}

function anySplit({ cells, width, line }: Cells, start: number, end: number): Split | null {
  for (let slot = start + 1; slot < end; slot++) {
    for (let column = 0; column < width; column++) {
      const [first, cell] = [cells[start * line + column], cells[slot * line + column]];
      if (cell !== first) return { column, cut: Math.min(first, cell) };
    }
  }
  return null;
}

/** Returns the first slot on the right, and adds the node's two edges. */
function part(
  { cells, width, line }: Cells,
  order: Int32Array,
  start: number,
  end: number,
  { column, cut }: Split,
  edges: number[],
): number {
  let lowest = Infinity;
  for (let low = start, high = end - 1; ;) {
    while (cells[low * line + column] <= cut) low++;
    for (; cells[high * line + column] > cut; high--) lowest = Math.min(lowest, cells[high * line + column]);
    if (low > high) {
      edges.push(cut, lowest);
      return low;
    }
    for (let a = low * line, b = high * line, stop = a + width; a < stop; a++, b++) {
      const cell = cells[a];
      cells[a] = cells[b];
      cells[b] = cell;
    }
    const point = order[low];
    order[low] = order[high];
    order[high] = point;
  }
}

/** Puts the cells in the tree's order. `same` tells whether two points whose cells are equal are equal themselves. */
export function growTree(
  points: Cells,
  leafSize: number,
  same: (a: number, b: number) => boolean,
  context: TaskContext,
): KdTree {
  const order = sequence(points.cells.length / points.line);
  const [columns, rights, middles, edges]: number[][] = [[], [], [], []];

  function grow(start: number, end: number): void {
    const large = end - start > leafSize;
    const split = large ? (sampledSplit(points, start, end) ?? anySplit(points, start, end)) : null;
    const node = columns.push(split?.column ?? LEAF) - 1;
    rights.push(0);
    middles.push(0);
    if (split) {
      context.advance(0);
      middles[node] = part(points, order, start, end, split, edges);
      grow(start, middles[node]);
      rights[node] = columns.length;
      return grow(middles[node], end);
    }
    edges.push(0, 0);
    if (!large || !order.subarray(start, end).every((point) => same(point, order[start]))) return;
    columns[node] = ALIKE;
    order.subarray(start, end).sort((a, b) => rankOf(a) - rankOf(b));
  }

  grow(0, order.length);
  return {
    order,
    columns: sharedCopy('i32', columns),
    rights: sharedCopy('i32', rights),
    middles: sharedCopy('i32', middles),
    edges: sharedCopy('f64', edges),
  };
}
