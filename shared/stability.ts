import type { ColumnInfo } from './table';
import type { TreeView } from './tree-view';

/** How alike two trees' predictions are on the learning rows. */
export type Likeness =
  /** The share of rows that get one class from both, and the share that would if the trees were unrelated. */
  | { agreement: number; chance: number }
  /** The mean distance between the two predictions, and that between the target and its mean. */
  | { distance: number; spread: number };

/** Two trees, each grown and pruned on its own half of the learning rows. */
export interface TreePair {
  trees: TreeView[];
  likeness: Likeness;
}

/** How often one column gave the first question. */
export interface RootColumn {
  column: ColumnInfo;
  count: number;
  /** Ascending. Empty for unordered categories. */
  thresholds: number[];
  /** How many different ways unordered categories were parted. */
  groupings: number;
}

export interface RootSplits {
  /** Those in which no column could be split count here and for no column. */
  resamples: number;
  /** Commonest first. */
  columns: RootColumn[];
}

export interface Stability {
  pair: TreePair;
  /** Only with the first pair, since they do not depend on it. */
  roots: RootSplits | null;
}
