import { encode } from '../prepare/encode';
import type { Preparation } from '../prepare/preparation';
import type { Feature } from '../table/dataset';

/**
 * Orthonormal polynomials of one prepared column x. With q(−1) = 0 and q(0) = 1,
 * q(k + 1) = ((x − shifts[k]) q(k) − norms[k − 1] q(k − 1)) / norms[k]. Each from q(2) up is a term; x stands for q(1).
 */
export interface Polynomial {
  column: number;
  shifts: number[];
  norms: number[];
}

/** Terms that follow the prepared columns: those of each polynomial, and then the products. */
export interface Expansion {
  polynomials: Polynomial[];
  /** Two prepared columns for each. */
  products: Int32Array;
}

/** How features become the terms of a linear model. */
export interface Basis {
  preparation: Preparation;
  expansion?: Expansion;
}

/** Keeps a high power of a wild cell, and any sum of such, finite. */
export const LARGEST = 1e100;

export function termCountOf({ preparation, expansion }: Basis): number {
  if (!expansion) return preparation.width;
  const powers = expansion.polynomials.reduce((sum, { shifts }) => sum + shifts.length - 1, 0);
  return preparation.width + powers + expansion.products.length / 2;
}

function writePowers({ shifts, norms }: Polynomial, cells: Float64Array, out: Float64Array): void {
  for (let row = 0; row < cells.length; row++) {
    let before = 1;
    let current = (cells[row] - shifts[0]) / norms[0];
    for (let k = 1; k < shifts.length; k++) {
      const next = ((cells[row] - shifts[k]) * current - norms[k - 1] * before) / norms[k];
      before = current;
      current = out[(k - 1) * cells.length + row] = Math.max(-LARGEST, Math.min(LARGEST, next));
    }
  }
}

/** Writes the values of `rows`, term after term. */
export function writeTerms(basis: Basis, features: Feature[], rows: Int32Array, out: Float64Array): void {
  const { preparation, expansion } = basis;
  encode(preparation, features, rows, out, 'byColumn');
  if (!expansion) return;
  const count = rows.length;
  let at = preparation.width * count;
  for (const polynomial of expansion.polynomials) {
    writePowers(polynomial, out.subarray(polynomial.column * count, (polynomial.column + 1) * count), out.subarray(at));
    at += (polynomial.shifts.length - 1) * count;
  }
  const { products } = expansion;
  for (let pair = 0; pair < products.length; pair += 2) {
    const first = products[pair] * count;
    const second = products[pair + 1] * count;
    for (let row = 0; row < count; row++) out[at++] = out[first + row] * out[second + row];
  }
}
