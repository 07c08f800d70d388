import { gather, type Block } from '../table/table';
import { ranksOf, totalsOf } from './ranks';

/** How many rows are worth one independent row, in a group and outside it. */
export interface DesignEffect {
  inside: number;
  outside: number;
}

/**
 * Rows of one cluster, such as a patient's visits, tend to err together. Kish's design effect allows for that, from the
 * sizes of the clusters and the correlation of losses within them. `losses` and `groupOf` are by table row.
 */
export function designEffects(
  clusters: Block[],
  rows: Int32Array,
  losses: Float64Array,
  groupOf: Uint8Array,
  groups: number,
): DesignEffect[] {
  const ranks = ranksOf(gather(clusters, rows));
  const squaresOf = (amountOf: (row: number) => number): number =>
    totalsOf(ranks, (place) => amountOf(rows[place])).reduce((sum, total) => sum + total ** 2, 0);
  const sumOf = (amountOf: (row: number) => number): number => rows.reduce((sum, row) => sum + amountOf(row), 0);

  const mean = sumOf((row) => losses[row]) / rows.length;
  const squares = sumOf((row) => (losses[row] - mean) ** 2);
  const pairs = squaresOf(() => 1) - rows.length;
  const covariance = (squaresOf((row) => losses[row] - mean) - squares) / pairs;
  const correlation = pairs > 0 && squares > 0 ? Math.min(1, Math.max(0, (covariance * rows.length) / squares)) : 0;
  const effectOf = (isIn: (row: number) => number): number => 1 + correlation * (squaresOf(isIn) / sumOf(isIn) - 1);
  return Array.from({ length: groups }, (_, group) => ({
    inside: effectOf((row) => +(groupOf[row] === group)),
    outside: effectOf((row) => +(groupOf[row] !== group)),
  }));
}
