import type { Regression } from './linear';

/** One term's coefficient at each penalty, for a change of one standard deviation. */
export interface PathLine {
  name: string;
  values: number[];
}

/** How an elastic net's coefficients grow as its penalty falls. */
export interface PenaltyPath {
  /** From the largest down. */
  penalties: number[];
  /** The place of the model's own penalty. */
  chosen: number;
  /** The terms that it keeps in any score. Many classes each have an equation, and so no reference. */
  coefficients: Regression;
  /** One for each class where there are more than two, or else just one. */
  scores: {
    /** At each penalty: the coefficients that are not zero. */
    kept: number[];
    /** The terms that have a coefficient somewhere on the path; `lines` has the largest, in order. */
    terms: number;
    lines: PathLine[];
  }[];
}
