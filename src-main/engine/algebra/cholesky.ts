import type { TaskContext } from '../run';
import { dot } from './vectors';

/** A lower triangle L, row by row in a square, such that L Lᵀ is the matrix that was factored. */
export interface Cholesky {
  size: number;
  /** A column that was left out has zeros in its row and its column. */
  lower: Float64Array;
}

/** A column is left out when those before it explain all but this share of its sum of squares. */
const UNEXPLAINED = 1e-11;

export const isLeftOut = ({ size, lower }: Cholesky, column: number): boolean => lower[column * (size + 1)] === 0;

/** Overwrites `vector` with L⁻¹ times it, as far as it reaches. Its leading zeros cost nothing. */
export function whiten({ size, lower }: Cholesky, vector: Float64Array): Float64Array {
  let first = 0;
  while (vector[first] === 0) first++;
  for (let row = first; row < vector.length; row++) {
    const pivot = lower[row * (size + 1)];
    vector[row] = pivot && (vector[row] - dot(lower, vector, row - first, row * size + first, first)) / pivot;
  }
  return vector;
}

/** Overwrites `vector` with the solution, which is zero for the columns that were left out. */
export function solve(factor: Cholesky, vector: Float64Array): Float64Array {
  const { size, lower } = factor;
  whiten(factor, vector);
  for (let row = size - 1; row >= 0; row--) {
    const start = row * size;
    if (lower[start + row] === 0) continue;
    const value = (vector[row] /= lower[start + row]);
    for (let column = 0; column < row; column++) vector[column] -= value * lower[start + column];
  }
  return vector;
}

/**
 * Factors a symmetric matrix, given by its lower triangle, in place. It leaves out the columns that are `skipped` and,
 * as R's lm does, each that is a combination of earlier ones.
 */
export function factorise(
  lower: Float64Array,
  size: number,
  skipped: (column: number) => boolean,
  context: TaskContext,
): Cholesky {
  const factor = { size, lower };
  for (let row = 0; row < size; row++) {
    const before = lower.subarray(row * size, row * (size + 1));
    const own = lower[row * (size + 1)];
    const rest = skipped(row) ? 0 : own - dot(whiten(factor, before), before);
    const kept = rest > UNEXPLAINED * own;
    lower[row * (size + 1)] = kept ? Math.sqrt(rest) : 0;
    if (!kept) before.fill(0);
    context.advance(0);
  }
  return factor;
}
