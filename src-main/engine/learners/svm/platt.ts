import type { Sigmoid } from '$shared/svm';

/** Decision values of rows that the machine did not learn from. */
export interface HeldOut {
  places: number[];
  decisions: number[];
  /** ±1. */
  target: number[];
  /** Their mean is about 1. */
  weights: number[];
}

/** The log loss of calling the chance `logistic(logOdds)` when it is `truth`. */
export const logLoss = (logOdds: number, truth: number): number =>
  Math.max(logOdds, 0) + Math.log1p(Math.exp(-Math.abs(logOdds))) - truth * logOdds;

/**
 * Platt's (1999) logistic regression on the decision values, by Newton's method. Each class's label is drawn a little towards
 * the other's, so that rows that are parted perfectly still give a finite slope.
 */
export function fitSigmoid({ decisions, target, weights }: HeldOut): Sigmoid {
  let [positives, negatives] = [0, 0];
  target.forEach((sign, row) => (sign > 0 ? (positives += weights[row]) : (negatives += weights[row])));
  const truths = target.map((sign) => (sign > 0 ? (positives + 1) / (positives + 2) : 1 / (negatives + 2)));
  const flat = { slope: 0, offset: Math.log((positives + 1) / (negatives + 1)) };

  const measure = ({ slope, offset }: Sigmoid): { loss: number; fall: number; step: Sigmoid } => {
    let [loss, bySlope, byOffset, slopes, mixed, offsets] = [0, 0, 0, 1e-9, 0, 1e-9];
    for (let row = 0; row < decisions.length; row++) {
      const value = decisions[row];
      const logOdds = slope * value + offset;
      const odds = Math.exp(-Math.abs(logOdds));
      const chance = (logOdds > 0 ? 1 : odds) / (1 + odds);
      const miss = weights[row] * (truths[row] - chance);
      const curvature = weights[row] * chance * (1 - chance);
      loss += weights[row] * (Math.max(logOdds, 0) + Math.log(1 + odds) - truths[row] * logOdds);
      bySlope += miss * value;
      byOffset += miss;
      slopes += curvature * value * value;
      mixed += curvature * value;
      offsets += curvature;
    }
    const determinant = slopes * offsets - mixed * mixed;
    const step = {
      slope: (offsets * bySlope - mixed * byOffset) / determinant,
      offset: (slopes * byOffset - mixed * bySlope) / determinant,
    };
    return { loss, step, fall: step.slope * bySlope + step.offset * byOffset };
  };

  let sigmoid = flat;
  let here = measure(sigmoid);
  for (let tries = 0, length = 1; tries < 100 && here.fall > 1e-10 * here.loss; tries++) {
    const next = {
      slope: sigmoid.slope + length * here.step.slope,
      offset: sigmoid.offset + length * here.step.offset,
    };
    const there = measure(next);
    if (there.loss < here.loss) [sigmoid, here, length] = [next, there, 1];
    else length /= 2;
  }
  // Where there is nothing to learn, holding out a class's rows tilts the machine against it. That is no signal.
  return sigmoid.slope > 0 ? sigmoid : flat;
}
