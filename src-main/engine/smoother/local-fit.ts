import { SUMS_WIDTH } from '../kernels/loess';

// A local fit is a run of numbers: its centre, its radius, and for each term a row of the Cholesky factor of the
// weighted normal equations, which ends in one over its diagonal and the target's coordinate along that term.

export interface Polynomial {
  axes: number;
  degree: 1 | 2;
}

/** A term is left out if the earlier ones explain all but this share of it. */
const DEPENDENT = 1e-10;
/** No learning row of average weight has a leverage over 1, so this is only passed far from the neighbours. */
const MOST_LEVERAGE = 10;

export const termCount = ({ axes, degree }: Polynomial): number =>
  degree === 1 ? axes + 1 : ((axes + 1) * (axes + 2)) / 2;

const rowStart = (term: number): number => (term * (term + 3)) >> 1;

export const fitLength = (polynomial: Polynomial): number => polynomial.axes + 1 + rowStart(termCount(polynomial));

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

/**
 * The value at `place` of the fit at `start`: the neighbours' mean, plus what the linear terms add, plus what the
 * quadratic ones do. Each addition fades once the neighbours say too little about that place to support it.
 */
export function valueOfFit(polynomial: Polynomial, fits: Float64Array, start: number, place: Float64Array): number {
  const { axes } = polynomial;
  const terms = expand(polynomial, fits, start, place);
  let value = 0;
  let added = 0;
  let leverage = 0;
  for (let term = 0, row = start + axes + 1; term < terms; row += term + 2, term++) {
    let along = basis[term];
    for (let i = 0; i < term; i++) along -= fits[row + i] * basis[i];
    basis[term] = along *= fits[row + term];
    added += along * fits[row + term + 1];
    if (term > 0) leverage += along * along;
    if (term === 0 || term === axes || term === terms - 1) {
      value += leverage > MOST_LEVERAGE ? (added * MOST_LEVERAGE) / leverage : added;
      added = 0;
    }
  }
  return value;
}
