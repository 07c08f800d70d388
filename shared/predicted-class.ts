/** Expected costs that differ by less than this share are tied, so that rounding does not decide. */
export const COST_TIE = 1e-12;

/** The class of least expected cost, which without costs is the most probable; the first of them on a tie. */
export function predictedClass(
  probabilities: ArrayLike<number>,
  row: number,
  classes: number,
  costs?: number[][],
): number {
  const first = row * classes;
  let best = 0;
  if (!costs) {
    for (let k = 1; k < classes; k++) if (probabilities[first + k] > probabilities[first + best]) best = k;
    return best;
  }
  for (let k = 0, least = Infinity; k < costs.length; k++) {
    let cost = 0;
    for (let actual = 0; actual < costs.length; actual++) cost += probabilities[first + actual] * costs[actual][k];
    if (cost < least * (1 - COST_TIE)) [best, least] = [k, cost];
  }
  return best;
}
