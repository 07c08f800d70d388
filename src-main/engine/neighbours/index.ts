/** What stands in a leaf's place in `columns`. The points of an `ALIKE` leaf are all equal, and in order of rank. */
export const LEAF = -1;
export const ALIKE = -2;

/** A k-d tree. Its nodes are in preorder, so a left child follows its parent, and each holds a range of slots. */
export interface KdTree {
  /** By slot: its point. */
  order: Int32Array;
  /** By node: the column that it splits, its right child, and that child's first slot. */
  columns: Int32Array;
  rights: Int32Array;
  middles: Int32Array;
  /** Two for each node: the left child's highest cell in that column, and the right child's lowest. */
  edges: Float64Array;
}

/** How a point is turned into sketches. See `sketch.ts`. */
export interface Frame {
  centre: Float64Array;
  /** Points are drawn in to this distance from the centre, so that a few outliers do not coarsen all the sketches. */
  reach: number;
  /** Orthonormal, one after another. Manhattan distance has none. */
  axes: Float64Array;
}

export interface Space {
  width: number;
  /** Whether a distance is the sum of squared gaps, or of absolute ones. */
  squared: boolean;
}

/** For few columns: a tree over the points themselves, which are kept in its order. */
export interface TreeIndex extends Space {
  kind: 'tree';
  points: Float64Array;
  tree: KdTree;
}

/** For many columns: a tree over the coarsest sketches, and finer ones to try before a point is measured in full. */
export interface SketchIndex extends Space {
  kind: 'sketches';
  /** In their own order, each `lineOf` cells long. */
  points: Float64Array | Uint8Array;
  tree: KdTree;
  frame: Frame;
  /** The coarsest sketches in the tree's order, as `scanBlocks` takes them. */
  blocks: Int32Array;
  /** The finer ones, by point. Points that are bytes serve as their own finest. */
  finer: Int16Array[];
}

/** The learning rows as points, arranged for an exact search. It is plain data. */
export type Index = TreeIndex | SketchIndex;

export const BLOCK_SLOTS = 16;

/** Rows that the kernel reads are filled up with zeros to a multiple of 32 bytes. */
export const lineOf = (width: number, cellBytes: number): number =>
  cellBytes > 2 ? width : (Math.ceil((width * cellBytes) / 32) * 32) / cellBytes;

/** The number of i32 in the blocks of `count` sketches. */
export const blocksLength = (count: number, width: number): number =>
  Math.ceil(count / BLOCK_SLOTS) * BLOCK_SLOTS * (Math.ceil(width / 2) + 1);

export function distanceBetween(
  squared: boolean,
  width: number,
  a: ArrayLike<number>,
  aStart: number,
  b: Float64Array,
  bStart: number,
): number {
  let sum = 0;
  for (let i = 0; i < width; i++) {
    const gap = a[aStart + i] - b[bStart + i];
    sum += squared ? gap * gap : Math.abs(gap);
  }
  return sum;
}
