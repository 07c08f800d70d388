import type { ColumnInfo } from './table';

/** A tree as it is shown. */
export interface TreeView {
  /** The predictors that its conditions name. */
  columns: ColumnInfo[];
  /** The root first; a parent before its children. */
  nodes: TreeViewNode[];
}

export interface TreeViewNode {
  /** -1 at the root. */
  parent: number;
  rows: number;
  /** Class shares, or the one predicted number. */
  value: number[];
}
