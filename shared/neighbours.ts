import type { GridPage } from './table';

/** The most neighbours that are listed for a row. */
export const LISTED_NEIGHBOURS = 50;

/** The row that was asked about, and then the learning rows nearest to it. */
export interface Neighbours {
  /** The measure is a forest's proximity, or the distance of nearest neighbours. */
  rows: { row: number; measure: number }[];
  /** For each of them, every column of the table. */
  cells: GridPage;
  /** What the model's `k` nearest other rows predict: a share for each class, or one number. */
  vote?: { k: number; prediction: number[] };
}
