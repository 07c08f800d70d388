// Both tasks are one problem. With a coefficient β for each row, between its two bounds and with Σβ = 0, minimise
// ½ βᵀKβ − Σ target·β + epsilon·Σ|β|. For two classes the target is ±1, epsilon is 0, and β has the sign of the target.

/** The rows of one machine. */
export interface Problem {
  /** The coded rows of the whole fit, `width` numbers each. */
  points: Float32Array;
  width: number;
  /** Those of the points that this machine learns from. All else is in this order. */
  places: Int32Array;
  target: Float64Array;
  epsilon: number;
}

/** A row that is held out has two bounds of zero. */
export interface Bounds {
  low: Float64Array;
  high: Float64Array;
}

export interface Solution {
  beta: Float64Array;
  intercept: number;
  /** Of every row, held out or not. */
  decisions: Float64Array;
  /** Of a linear machine. */
  weights?: Float64Array;
  converged: boolean;
}

export interface Solver {
  /**
   * Starts from the solution for other bounds, if given; the optimum does not depend on the start.
   * Calls `report` often, with a guess at the share that is done.
   */
  solve(bounds: Bounds, tolerance: number, report: (done: number) => void, start?: Solution): Solution;
}

/** What is added to a row's residual to give the gain in raising its coefficient. */
export const riseOffset = (beta: number, high: number, epsilon: number): number =>
  beta >= high ? -Infinity : beta < 0 ? epsilon : -epsilon;

/** The same for the loss in lowering it. */
export const fallOffset = (beta: number, low: number, epsilon: number): number => -riseOffset(-beta, -low, epsilon);

export const isFree = (beta: number, low: number, high: number): boolean => beta !== 0 && beta > low && beta < high;

/** The mean of what the free rows ask for; without any, the middle of the range that the others allow. */
export function interceptOf(
  beta: Float64Array,
  residuals: Float64Array,
  { low, high }: Bounds,
  epsilon: number,
): number {
  let [sum, free, least, most] = [0, 0, -Infinity, Infinity];
  for (let row = 0; row < beta.length; row++) {
    const rise = residuals[row] + riseOffset(beta[row], high[row], epsilon);
    least = Math.max(least, rise);
    most = Math.min(most, residuals[row] + fallOffset(beta[row], low[row], epsilon));
    if (!isFree(beta[row], low[row], high[row])) continue;
    sum += rise;
    free++;
  }
  const ends = [least, most].filter(Number.isFinite);
  return free ? sum / free : ends.reduce((middle, end) => middle + end / ends.length, 0);
}

/** The nearest coefficients within new bounds, with some then drawn towards zero so that they add up to it again. */
export function madeFeasible(start: Float64Array, { low, high }: Bounds): Float64Array {
  const beta = start.map((value, row) => Math.min(high[row], Math.max(low[row], value)));
  let excess = beta.reduce((sum, value, row) => sum + value - start[row], 0);
  for (let row = 0; row < beta.length; row++) {
    if (beta[row] * excess <= 0) continue;
    const taken = Math.abs(beta[row]) < Math.abs(excess) * (1 + 1e-9) ? beta[row] : excess;
    beta[row] -= taken;
    excess -= taken;
    if (Math.abs(excess) < 1e-9 * Math.abs(taken)) break;
  }
  return beta;
}

/** A gap closes about geometrically. */
export const shareClosed = (first: number, gap: number, goal: number): number =>
  Math.min(1, Math.log(first / gap) / Math.log(first / goal)) || 0;
