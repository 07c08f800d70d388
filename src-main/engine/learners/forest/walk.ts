import type { Feature } from '../../table/dataset';
import { cellAt } from '../../table/table';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, wayOfLevel, type Link, type Trees } from '../../trees/tree';

// The router tells only where rows end. Diagnostics that swap cells on the way, follow one path or stop short of the
// leaves go split by split.

export const featureAt = ({ splits }: Trees, split: Link): number => splits[SPLIT_WORDS * split] >> 1;

const linkAt = ({ splits }: Trees, split: Link, way: number): Link => splits[SPLIT_WORDS * split + 1 + way];

/** These two have no branch on the cell's value, which could not be predicted. */
const wayOfNumber = (cell: number, cut: number): number => +(cell > cut) | (MISSING * +(cell !== cell));
const wayOfCategory = (cell: number, ways: Int32Array, first: number): number =>
  cell !== cell ? MISSING : wayOfLevel(ways, first, cell);

/** Where a cell of the split's feature leads. */
export function follow(trees: Trees, split: Link, cell: number): Link {
  const cut = trees.cuts[split];
  const byLevels = trees.splits[SPLIT_WORDS * split] & 1;
  return linkAt(trees, split, byLevels ? wayOfCategory(cell, trees.ways, cut | 0) : wayOfNumber(cell, cut));
}

export const stepAt = (trees: Trees, split: Link, features: Feature[], row: number): Link =>
  follow(trees, split, cellAt(features[featureAt(trees, split)].blocks, row));

/** The link to the child on one side. The right one may be reached only by missing cells. */
export const childAt = (trees: Trees, split: Link, side: number): Link =>
  linkAt(trees, split, side === RIGHT && linkAt(trees, split, RIGHT) === linkAt(trees, split, LEFT) ? MISSING : side);

/** Moves the items whose rows go to `child` to the front of `items[start…end)`, and returns where the others begin. */
export function part(
  trees: Trees,
  split: Link,
  child: Link,
  { features, rows }: { features: Feature[]; rows: Int32Array },
  items: Uint16Array,
  start: number,
  end: number,
): number {
  const { blocks, levels } = features[featureAt(trees, split)];
  const { ways } = trees;
  const cut = trees.cuts[split];
  let wanted = 0;
  for (let way = LEFT; way <= MISSING; way++) wanted |= +(linkAt(trees, split, way) === child) << way;
  let middle = start;
  for (let at = start; at < end; at++) {
    const item = items[at];
    const cell = cellAt(blocks, rows[item]);
    items[at] = items[middle];
    items[middle] = item;
    middle += (wanted >> (levels ? wayOfCategory(cell, ways, cut | 0) : wayOfNumber(cell, cut))) & 1;
  }
  return middle;
}

/** Trees, each as its grove and its place there. */
export type Members = { trees: Trees; tree: number; root: Link }[];

export const treesOf = (groves: Trees[]): Members =>
  groves.flatMap((trees) => Array.from(trees.roots, (root, tree) => ({ trees, tree, root })));
