/** The most learning rows that each diagnostic looks at. A longer table is sampled. */
export const SAMPLED_ROWS = { outOfBag: 10_000, outliers: 20_000, map: 4000 };

/** Proximities come from a forest's first trees. With this many, the standard error of each is under 0.023. */
export const PROXIMITY_TREES = 500;

/** With more learning rows than this, a neighbour has to share a leaf with the row in one of the first trees. */
export const SCREENING = { rows: 100_000, trees: 50 };

/** A row of the table, from 0, and its target: a number, or a class's place in the study's list. */
interface TargetRow {
  row: number;
  target: number;
}

export interface RowMap {
  points: (TargetRow & { x: number; y: number })[];
  /** The part of all spread between the rows that lies along each axis. */
  shares: number[];
}

export interface Outliers {
  /** How many rows were scored. */
  scored: number;
  /** The most outlying, highest score first. */
  rows: (TargetRow & { score: number })[];
}

/** The proximity of two rows is the share of trees in which they reach the same leaf. */
export interface Proximities {
  map: RowMap;
  outliers: Outliers;
}
