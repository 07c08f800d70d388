import type { Side, ThresholdQuestion } from '$shared/tree-view';
import type { Feature } from '../../table/dataset';
import { midpoint } from '../../table/distinct';
import { cellAt } from '../../table/table';
import { MISSING } from '../../trees/tree';

export interface LevelQuestion {
  column: number;
  /** By level: LEFT, RIGHT or, for one that the node never saw, MISSING. */
  ways: Uint8Array;
  /** The levels that it did see, commonest first. */
  seen: number[];
}

export type Question = ThresholdQuestion | LevelQuestion;

export function thresholdBetween(column: number, gap: [number, number], lowSide: Side): ThresholdQuestion {
  const middle = midpoint(gap[0], gap[1]);
  return { column, threshold: middle > gap[0] ? middle : gap[1], gap, lowSide };
}

/** Where the rows of a node that have one level go. */
export interface LevelWay {
  level: number;
  rows: number;
  way: number;
}

export function levelQuestion(column: number, levels: number, present: LevelWay[]): LevelQuestion {
  const ways = new Uint8Array(levels).fill(MISSING);
  for (const { level, way } of present) ways[level] = way;
  return { column, ways, seen: present.toSorted((a, b) => b.rows - a.rows).map(({ level }) => level) };
}

/** Rows by the way that a question sends them. */
export type WayCounts = [left: number, right: number, missing: number];

export interface Candidate {
  question: Question;
  /** The fall in impurity among the rows that can answer. */
  gain: number;
}

export interface Surrogate {
  question: Question;
  /** The share of the rows that answered the split's question which this one sends the same way. */
  agreement: number;
  /** How far that is from the majority side's agreement (0) towards perfection (1). */
  adjusted: number;
}

export interface Split extends Candidate {
  surrogates: Surrogate[];
  majority: Side;
  /** Rows that could not answer the question. */
  missing: number;
  children: [left: number, right: number];
  /** The user chose the question, or its column. */
  forced?: boolean;
}

/** The best single prediction for a set of rows. */
export interface Verdict {
  /** Of the rows, by their own weights and the priors. The rows of a whole dataset weigh 1 on average. */
  weight: number;
  /** The code of a class, or a number. */
  prediction: number;
  /** The loss of that prediction, times each row's weight, summed over the rows. */
  risk: number;
}

/** What a set of rows would be as a leaf. */
export interface Leaf extends Verdict {
  rows: number;
  /** Class probabilities, or the one predicted number. */
  value: number[];
  /** The rows shared out among the classes by their own weights, without the priors. Null for regression. */
  counts: number[] | null;
  /** For regression, the root mean square distance of the targets from the prediction. */
  deviation: number;
}

/** A tree is a list of these, with the root first and a parent before its children. */
export interface TreeNode extends Leaf {
  parent: number;
  split: Split | null;
}

export function wayOf(question: Question, cell: number): number {
  if (cell !== cell) return MISSING;
  return 'ways' in question ? question.ways[cell] : question.lowSide ^ +(cell >= question.threshold);
}

const answer = (question: Question, features: Feature[], row: number): number =>
  wayOf(question, cellAt(features[question.column].blocks, row));

/** The side that a table row takes: by the question, else by the first surrogate it can answer, else with the majority. */
export function sideOf({ question, surrogates, majority }: Split, features: Feature[], row: number): number {
  let way = answer(question, features, row);
  for (let i = 0; way === MISSING && i < surrogates.length; i++) way = answer(surrogates[i].question, features, row);
  return way === MISSING ? majority : way;
}
