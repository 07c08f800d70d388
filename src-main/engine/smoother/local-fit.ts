import { SUMS_WIDTH } from '../kernels/loess';

// A local fit is a run of numbers: its centre; its radius; for each term a row of the Cholesky factor of the weighted
// normal equations, which ends in one over its diagonal and the target's coordinate along that term; then 1 and the
// polynomial's coefficients if those alone give its value, or else zeros.

export interface Polynomial {
  axes: number;
  degree: 1 | 2;
}

/** A term is left out if the earlier ones explain all but this share of it. */
const DEPENDENT = 1e-10;
/** No learning row of average weight has a leverage over 1, so this is only passed far from the neighbours. */
const MOST_LEVERAGE = 4;

export const termCount = ({ axes, degree }: Polynomial): number =>
  degree === 1 ? axes + 1 : ((axes + 1) * (axes + 2)) / 2;

const rowStart = (term: number): number => (term * (term + 3)) >> 1;

export const fitLength = (polynomial: Polynomial): number =>
  polynomial.axes + 2 + rowStart(termCount(polynomial)) + termCount(polynomial);

/** Writes the rows from `start` on. Terms are taken lowest first, so too few distinct points lower the degree. */
export function factor(sums: Float64Array, terms: number, fits: Float64Array, start: number): void {
  for (let term = 0; term < terms; term++) {
    const row = start + rowStart(term);
    const own = term * SUMS_WIDTH;
    let rest = sums[own + 1 + term];
    let target = sums[own];
    for (let earlier = 0; earlier < term; earlier++) {
      const other = start + rowStart(earlier);
      let entry = sums[own + 1 + earlier];
      for (let i = 0; i < earlier; i++) entry -= fits[row + i] * fits[other + i];
      fits[row + earlier] = entry *= fits[other + earlier];
      rest -= entry * entry;
      target -= entry * fits[other + earlier + 1];
    }
    const inverse = rest > DEPENDENT * sums[own + 1 + term] ? 1 / Math.sqrt(rest) : 0;
    fits[row + term] = inverse;
    fits[row + term + 1] = target * inverse;
  }
}

const basis = new Float64Array(SUMS_WIDTH);

/** The terms at a place, which is drawn in to the edge of the neighbourhood if it lies beyond. */
function expand({ axes, degree }: Polynomial, fits: Float64Array, start: number, place: Float64Array): number {
  let square = 0;
  for (let axis = 0; axis < axes; axis++) {
    const offset = (basis[1 + axis] = place[axis] - fits[start + axis]);
    square += offset * offset;
  }
  const perRadius = 1 / Math.max(fits[start + axes], Math.sqrt(square));
  let terms = axes + 1;
  basis[0] = 1;
  for (let a = 1; a <= axes; a++) {
    basis[a] *= perRadius;
    if (degree === 2) for (let b = 1; b <= a; b++) basis[terms++] = basis[a] * basis[b];
  }
  return terms;
}

/** Turns the terms in `basis` into those that are orthonormal over the neighbours. */
function orthonormalise(fits: Float64Array, rows: number, terms: number): void {
  for (let term = 0, row = rows; term < terms; row += term + 2, term++) {
    let along = basis[term];
    for (let i = 0; i < term; i++) along -= fits[row + i] * basis[i];
    basis[term] = along * fits[row + term];
  }
}

/** Adds the coefficients, which are far quicker to apply, if nowhere in the neighbourhood has too much leverage. */
export function addCoefficients(polynomial: Polynomial, fits: Float64Array, start: number): void {
  const terms = termCount(polynomial);
  const rows = start + polynomial.axes + 1;
  const flag = rows + rowStart(terms);
  let squares = 0;
  for (let own = 0; own < terms; own++) {
    basis.fill(0)[own] = 1;
    orthonormalise(fits, rows, terms);
    fits[flag + 1 + own] = 0;
    for (let term = own; term < terms; term++) {
      fits[flag + 1 + own] += basis[term] * fits[rows + rowStart(term + 1) - 1];
      squares += basis[term] ** 2;
    }
  }
  // Within the radius, the squares of each degree's terms add up to at most 1.
  fits[flag] = +(3 * squares <= MOST_LEVERAGE);
}

/** The neighbours' mean, plus what each degree adds to it, which fades once they say too little about the place. */
function guardedValue(axes: number, terms: number, fits: Float64Array, rows: number): number {
  orthonormalise(fits, rows, terms);
  let value = basis[0] * fits[rows + 1];
  let added = 0;
  let leverage = 0;
  for (let term = 1; term < terms; term++) {
    added += basis[term] * fits[rows + rowStart(term + 1) - 1];
    leverage += basis[term] * basis[term];
    if (term !== axes && term !== terms - 1) continue;
    value += leverage > MOST_LEVERAGE ? (added * MOST_LEVERAGE) / leverage : added;
    added = 0;
  }
  return value;
}

/** The value at `place` of the fit at `start`. */
export function valueOfFit(polynomial: Polynomial, fits: Float64Array, start: number, place: Float64Array): number {
  const terms = expand(polynomial, fits, start, place);
  const rows = start + polynomial.axes + 1;
  const flag = rows + rowStart(terms);
  if (fits[flag] === 0) return guardedValue(polynomial.axes, terms, fits, rows);
  let value = 0;
  for (let term = 0; term < terms; term++) value += basis[term] * fits[flag + 1 + term];
  return value;
}
