import type { LinkFunction } from '../../../engine/model/link';

/**
 * A column that the scored table must have. A date stands for its milliseconds since 1970 in UTC. A text is read as
 * `readLevelsLike` reads it: trimmed; itself if among `levels`; missing if empty or a mark such as NA; the one level
 * that differs from it only in letter case or in the spelling of a number; or else itself, unseen.
 */
export interface Input {
  name: string;
  type: 'number' | 'date' | 'text';
  levels: string[];
}

/**
 * Conditions are the numbers 1 and 0. A missing operand gives a missing result, and so does a result that is not
 * finite, such as 1 / 0, except where a comment says otherwise.
 */
export type Operator =
  /** Of two or more. */
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'power'
  | 'min'
  | 'max'
  | 'abs'
  | 'floor'
  | 'sqrt'
  | 'log'
  | 'log10'
  | 'exp'
  /** Of two numbers or two texts. */
  | 'equal'
  | 'less'
  | 'atMost'
  | 'not'
  /** As in SQL: 0 settles `and`, and 1 settles `or`, though the other operand is missing. */
  | 'and'
  | 'or'
  /** Of a number or text. Never missing. */
  | 'isMissing'
  /** The first, or the second where that is missing. Numbers or texts. */
  | 'ifMissing'
  /** A condition, then two numbers or texts. Missing where the condition is, or the one that is chosen. */
  | 'if'
  | 'lower'
  | 'length'
  /** A text and a constant text. Letter case counts. */
  | 'contains'
  /** A text and a constant count. The result is trimmed, and missing if empty. */
  | 'left'
  | 'right';

/** A constant of null is missing. */
export type Expression =
  | { kind: 'input'; input: number }
  | { kind: 'value'; value: number }
  | { kind: 'number'; number: number | null }
  | { kind: 'text'; text: string | null }
  | { kind: 'call'; operator: Operator; of: Expression[] }
  /** 1 where a number is one of these, 0 where it is another. */
  | { kind: 'among'; of: Expression; numbers: number[] }
  /** Replaces some texts, and leaves the rest as they are. */
  | { kind: 'recode'; of: Expression; pairs: [from: string, to: string | null][] }
  /** A text's place in `levels`, or missing. With `anyCase`, also that of the only level that differs just in case. */
  | { kind: 'code'; of: Expression; levels: string[]; anyCase: boolean };

/** Worked out once for each row, from inputs and earlier values. */
export interface Value {
  /** For people to read. It is users' text, and not unique. */
  name: string;
  type: 'number' | 'text';
  expression: Expression;
}

/** 0 is a split's first child, and 1 its second. */
export type Side = 0 | 1;

/** Asks about a value that is a number. There is no answer where it is missing, or a code that neither side lists. */
export type Question = { value: number } & (
  | {
      /** Finite. A number at or under it goes to the side `low`. */
      threshold: number;
      low: Side;
    }
  | { codes: [number[], number[]] }
);

export interface Split {
  /** The first that has an answer decides. Those after the first are surrogates. */
  questions: Question[];
  /** Where none has. */
  otherwise: Side;
  children: [TreeNode, TreeNode];
}

/** One object may be the leaf of many branches. */
export interface Leaf {
  numbers: number[];
}

export type TreeNode = Split | Leaf;

/** Each score is its `base` plus `scale` times the sum of the leaves reached. There may be no trees. */
export interface TreeScorer {
  form: 'trees';
  base: number[];
  scale: number;
  /** A leaf's numbers are added to the scores from `firstScore` on: it has one for every score, or just one. */
  trees: { root: TreeNode; firstScore: number }[];
  link: LinkFunction;
}

/** Each score is its intercept plus its coefficients times the terms, which are never missing. There may be no terms. */
export interface LinearScorer {
  form: 'linear';
  terms: Expression[];
  intercepts: number[];
  /** By score, then by term. */
  coefficients: number[][];
  /** Scores are kept within this distance of 0, before the link. */
  bound?: number;
  link: LinkFunction;
}

/**
 * `average` is (prior + Σ say × answer) / (Σ say, plus 1 if there is a prior). `vote` is the same, with 1 for the class
 * that a member picks by its own costs as its answer. `median` is the least answer at or under which half the say lies.
 */
export interface CommitteeScorer {
  form: 'committee';
  rule: 'average' | 'vote' | 'median';
  members: Scorer[];
  says: number[];
  prior?: number[];
}

/** `factor` × exp(the inner answer, kept within `low` and `high`) − `shift`. */
export interface ExponentialScorer {
  form: 'exponential';
  inner: Scorer;
  low: number;
  high: number;
  factor: number;
  shift: number;
}

/** Answers with a number, or a probability for each class. `costs` pick the class, as in `predictedClass`. */
export type Scorer = (TreeScorer | LinearScorer | CommitteeScorer | ExponentialScorer) & { costs?: number[][] };

/** A model as plain data in few words, which each format's writer translates. It holds only what predictions need. */
export interface Portable {
  /** Such as "Random forest". */
  learner: string;
  target: string;
  /** Empty where a number is predicted. */
  classes: string[];
  inputs: Input[];
  values: Value[];
  scorer: Scorer;
}

/** How many numbers each leaf of the tree holds. */
export const leafWidthOf = (node: TreeNode): number =>
  'numbers' in node ? node.numbers.length : leafWidthOf(node.children[0]);
