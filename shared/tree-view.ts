import type { ColumnInfo } from './table';

/** A single tree as it is shown. */
export interface TreeView {
  /** By predictor. Only those that a question names have their levels listed. */
  columns: ColumnInfo[];
  /** The root first; a parent before its children. */
  nodes: TreeViewNode[];
  /** Where a split has no surrogates, its missing cells go a way that was learned, which is then part of the answer. */
  learnsMissing?: boolean;
}

export interface TreeViewNode {
  /** -1 at the root. */
  parent: number;
  /** Learning rows, as are all the figures of a node. */
  rows: number;
  /** The code of the predicted class, or the predicted number. */
  prediction: number;
  /** The summed loss, such as misclassified rows or squared errors, were the node a leaf. */
  risk: number;
  /** For regression, the root mean square distance of the targets from the prediction. */
  deviation?: number;
  /** For classification, the rows of each class that is present, commonest first. Row weights share them out anew. */
  mix?: [classCode: number, rows: number][];
  /** By class, where priors make them differ from the shares of `mix`. */
  probabilities?: number[];
  split?: SplitView;
  /** The same figures, made afresh from the test rows that reach the node. Absent where none do. */
  test?: NodeFigures;
}

export type NodeFigures = Omit<TreeViewNode, 'parent' | 'split' | 'test'>;

/** 0 is left and 1 is right. */
export type Side = 0 | 1;

export interface SplitView {
  children: [left: number, right: number];
  question: QuestionView;
  /** The fall in impurity. An ensemble's trees do not keep it. */
  gain?: number;
  /** The node's rows that could not answer the question. */
  missing: number;
  /** Asked in turn of such a row. `agreement` is the share of rows that one sends the same way as the question. */
  surrogates: { question: QuestionView; agreement: number }[];
  /** Where a row goes that can answer none of them. */
  majority: Side;
  /** The user chose the question, or its column. */
  forced?: boolean;
}

/** Levels are listed commonest first. One that the node never saw is on neither side, and counts as no answer. */
export type QuestionView = ThresholdQuestion | { column: number; levels: [left: number[], right: number[]] };

/** Cells under the threshold go to `lowSide`. */
export interface ThresholdQuestion {
  column: number;
  threshold: number;
  /** The node's nearest values on either side of the threshold. */
  gap: [low: number, high: number];
  /** Left, except in a surrogate that runs against its question. */
  lowSide: Side;
}

/** The sides taken from the root, such as "010". Unlike its index, a node keeps this when the tree is edited elsewhere. */
export function pathOf({ nodes }: TreeView, index: number): string {
  let path = '';
  for (let at = index; at > 0; at = nodes[at].parent) path = nodes[nodes[at].parent].split!.children.indexOf(at) + path;
  return path;
}

/** The node at the end of a path, or the leaf at which the path is cut short. */
export function nodeAt(nodes: { split?: Pick<SplitView, 'children'> | null }[], path: string): number {
  let index = 0;
  for (const side of path) index = nodes[index].split?.children[Number(side)] ?? index;
  return index;
}

/** The threshold of a question that only asks whether there is a value. Cells that have one go to `lowSide`. */
export const HAS_A_VALUE = Number.MAX_VALUE;

/** The trees of an ensemble. Where a step adds several, they take the classes in turn. */
export interface Members {
  trees: number;
  perStep: number;
}

/** One tree of an ensemble. Its figures are of all the learning rows that reach a node, each counted once. */
export interface MemberView {
  tree: TreeView;
  /** Of the whole tree, which may be more than are shown. */
  leaves: number;
  /** The nodes whose branches are left out. */
  cut: number[];
  /** For a boosted tree, whose predictions are amounts added to a score. `observed` is of the target, by node. */
  adds?: { link: 'identity' | 'log' | 'logistic' | 'softmax'; score: number; observed: NodeFigures[] };
}
