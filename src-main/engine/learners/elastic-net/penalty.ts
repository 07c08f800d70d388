/** A coefficient b costs lasso × |b| + ridge × b² / 2. */
export interface Penalty {
  lasso: number;
  ridge: number;
}

export const penaltyOf = (size: number, mixing: number): Penalty => ({
  lasso: size * mixing,
  ridge: size * (1 - mixing),
});

/** Every `span`th coefficient is an intercept, and costs nothing. */
export function costOf(coefficients: Float64Array, span: number, { lasso, ridge }: Penalty): number {
  let cost = 0;
  for (let i = 0; i < coefficients.length; i++) {
    const size = Math.abs(coefficients[i]);
    if (size > 0 && i % span > 0) cost += size * (lasso + (ridge * size) / 2);
  }
  return cost;
}

/** The amount, nearest to 0, whose subtraction from all of `values` makes them cheapest: their mean for a ridge, a median for a lasso. */
function cheapestShift(values: Float64Array, { lasso, ridge }: Penalty): number {
  const count = values.length;
  let [sum, signs, zeros] = [0, 0, 0];
  for (const value of values) {
    sum += value;
    signs += Math.sign(value);
    zeros += +(value === 0);
  }
  const pull = ridge * sum + lasso * signs;
  if (Math.abs(pull) <= lasso * zeros) return 0;
  const sign = Math.sign(pull);
  const sorted = values.map((value) => sign * value).sort();
  // The cost's slope rises with the shift, and jumps at each value.
  for (let below = 0; ; below++) {
    const slopeAtZero = lasso * (2 * below - count) - ridge * sign * sum;
    const root = ridge > 0 ? -slopeAtZero / (ridge * count) : slopeAtZero < 0 ? Infinity : -Infinity;
    if (below === count || root <= sorted[below]) return sign * Math.max(root, sorted[below - 1] ?? root);
  }
}

/** Adding one amount to a column's coefficient in every class changes no chance, so only the penalty can settle it. */
export function recentre(coefficients: Float64Array, span: number, penalty: Penalty): void {
  const values = new Float64Array(coefficients.length / span);
  for (let column = 1; column < span; column++) {
    for (let k = 0; k < values.length; k++) values[k] = coefficients[k * span + column];
    const shift = cheapestShift(values, penalty);
    if (shift !== 0) for (let k = 0; k < values.length; k++) coefficients[k * span + column] -= shift;
  }
}
