import { counted } from './format';
import type { RiskMeasure } from './results';
import type { ColumnInfo, GridPage } from './table';
import type { QuestionView, Side, TreeView } from './tree-view';

/** One step down from the root. Columns and levels go by name, so that an edit can be tried on other data. */
export interface Turn {
  column: string;
  side: Side;
  /** For a question on categories, the commonest level on that side, which is followed should the sides swap. */
  level?: string;
}

/** A question that the user insists on. With neither a threshold nor levels, it is the best one on the column. */
export interface ForcedQuestion {
  column: string;
  /** Lower cells go left. For ordered categories, the first level that goes right. */
  threshold?: number | string;
  /** The categories that go left. */
  levels?: string[];
}

/** `split` gives the node two leaves, by the best question unless one is forced; `grow` gives it a whole branch. */
export type Change = { kind: 'prune' } | { kind: 'grow' } | { kind: 'split'; question?: ForcedQuestion };

export type TreeEdit = Change & { at: Turn[] };

/** What the user has made of a tree: the large tree is pruned at `cp`, and then the edits are made in order. */
export interface Shape {
  cp: number;
  edits: TreeEdit[];
}

export const isEdited = (shape: Shape | null | undefined): shape is Shape => Boolean(shape?.edits.length);

/** A shape takes the place of the rule by which a tree picks its own size. */
export const isOverridden = (setting: string, shape: Shape | undefined): boolean =>
  Boolean(shape) && setting === 'prune';

export function describeEdit(edit: TreeEdit): string {
  const turns = edit.at.map(({ column, side, level }) => `${level ?? (side ? 'high' : 'low')} ${column}`);
  const place = turns.length > 0 ? `after ${turns.join(', ')}` : 'at the root';
  if (edit.kind !== 'split') return `${edit.kind === 'prune' ? 'Prune' : 'Grow a branch'} ${place}`;
  return `Split ${edit.question ? `on ${edit.question.column} ` : ''}${place}`;
}

/** What is to be borne in mind of a shaped tree's figures. */
export const shapeNote = ({ edits }: Shape): string =>
  edits.length > 0
    ? `This tree has ${counted(edits.length, 'edit')}. Folds cannot repeat a person’s choices, so it has no ` +
      'cross-validation figure and is not ranked. Its test figure flatters it if the test rows guided the edits.'
    : 'This tree’s size was picked by eye from the learning rows, and each fold’s tree is pruned at the same ' +
      'complexity. The picking itself is not cross-validated, so that figure may flatter it a little.';

/** Work on a tree that has not been kept as a model. A null shape is the model as it was fitted. */
export interface Draft {
  shape: Shape | null;
  canUndo: boolean;
  canRedo: boolean;
}

/** One size in the pruning sequence. It is the best from the complexity `lowest` up, and `cp` is typical of it. */
export interface TreeSize {
  leaves: number;
  lowest: number;
  cp: number;
}

/** The large tree, numbered in the order of the pruning sequence: its first 2n - 1 nodes are the tree with n leaves. */
export interface GrownTree {
  tree: TreeView;
  /** Smallest first. A huge tree is cut off at the last of these. */
  sizes: TreeSize[];
}

/** Trees travel as JSON, which the processes on the way pass on without having to take it apart. */
export type Json<Value> = string & { parsed?: Value };

/** A node of the edited tree or, with no shape, of the large one. `path` is as `pathOf` gives it. */
export interface NodeAddress {
  shape: Shape | null;
  path: string;
}

/** The best question on each of the most promising columns, best first. */
export interface Competition {
  /** By predictor. Only those that compete have their levels listed. */
  columns: ColumnInfo[];
  competitors: { question: QuestionView; gain: number }[];
}

/** A bar of a column's distribution: a range of values, or one level, whose code is then both `from` and `to`. */
export interface Bar {
  /** The middle of the bar along the axis. */
  centre: number;
  from: number;
  to: number;
  rows: number;
  /** The rows of each class, or the target's mean alone. */
  target: number[];
}

/** One way to part the rows of a node that have a value in a column. */
export interface CandidateSplit {
  /** For categories, how many of the column's `bars` go left. */
  threshold: number;
  rows: [left: number, right: number];
  predictions: [left: number, right: number];
  /** The mean loss of those predictions. */
  loss: number;
  gain: number;
}

/** A column within a node. */
export interface ColumnProfile {
  column: ColumnInfo;
  /** What a candidate's loss is the mean of. */
  measure: RiskMeasure;
  bars: Bar[];
  missing: number;
  /** The question with the greatest gain, if any gains. */
  best: QuestionView | null;
  candidates: { count: number; best: number; outline: CandidateSplit[] };
}

/** Cells of a node's rows, and where in the table those rows are. */
export interface NodePage {
  rows: number[];
  cells: GridPage;
}

/** The most candidates that one call gives. */
export const CANDIDATE_PAGE = 20_000;
