import type { Feature } from '../../table/dataset';
import { cellAt } from '../../table/table';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, type Link, type Trees } from '../../trees/tree';

// The router is quicker when every row meets every tree, but it copies whole columns and tells only where rows end.
// Diagnostics take other rows for each tree, swap cells on the way and follow single paths, so they go split by split.

export const featureAt = ({ splits }: Trees, split: Link): number => splits[SPLIT_WORDS * split] >> 1;

export const linkAt = ({ splits }: Trees, split: Link, way: number): Link => splits[SPLIT_WORDS * split + 1 + way];

function wayAt({ splits, cuts, ways }: Trees, split: Link, features: Feature[], row: number): number {
  const question = splits[SPLIT_WORDS * split];
  const cell = cellAt(features[question >> 1].blocks, row);
  if (cell !== cell) return MISSING;
  return question & 1 ? (ways[(cuts[split] | 0) + (cell >> 4)] >> ((cell & 15) << 1)) & 3 : +(cell > cuts[split]);
}

/** Where a row goes from a split. */
export const stepAt = (trees: Trees, split: Link, features: Feature[], row: number): Link =>
  linkAt(trees, split, wayAt(trees, split, features, row));

/** The link to the child on one side. The right one may be reached only by missing cells. */
export const childAt = (trees: Trees, split: Link, side: number): Link =>
  linkAt(trees, split, side === RIGHT && linkAt(trees, split, RIGHT) === linkAt(trees, split, LEFT) ? MISSING : side);

/** Moves the items whose rows go left to the front of `items[start…end)`, and returns where the others begin. */
export function part(
  trees: Trees,
  split: Link,
  { features, rows }: { features: Feature[]; rows: Int32Array },
  items: Int32Array | Uint16Array,
  start: number,
  end: number,
): number {
  const left = linkAt(trees, split, LEFT);
  let middle = start;
  for (let at = start; at < end; at++) {
    const item = items[at];
    items[at] = items[middle];
    items[middle] = item;
    middle += +(stepAt(trees, split, features, rows[item]) === left);
  }
  return middle;
}

/** Each tree of the groves, as its arrays and its root. */
export const treesOf = (groves: Trees[]): { trees: Trees; root: Link }[] =>
  groves.flatMap((trees) => Array.from(trees.roots, (root) => ({ trees, root })));
