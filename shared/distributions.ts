import jStat from 'jstat';

export const normalQuantile = (share: number): number => jStat.normal.inv(share, 0, 1);

/** Of Student's t, or of the normal distribution where the degrees of freedom are infinite. */
export const quantile = (share: number, freedom: number): number =>
  freedom === Infinity ? normalQuantile(share) : jStat.studentt.inv(share, freedom);

/** The chance of a statistic at least this far from zero. */
export const twoSidedP = (statistic: number, freedom: number): number =>
  freedom === Infinity
    ? jStat.erfc(Math.abs(statistic) / Math.SQRT2)
    : jStat.ibeta(freedom / (freedom + statistic ** 2), freedom / 2, 0.5);

export const betaQuantile = (share: number, a: number, b: number): number => jStat.beta.inv(share, a, b);

const pairsOf = (means: number): number => (means * (means - 1)) / 2;

/**
 * Bonferroni's bound holds however unlike the pairs' variances are, but is far too strict on few degrees of freedom.
 * There Tukey's distribution is used, which jstat has from two upwards.
 */
const isBounded = (means: number, freedom: number): boolean => means === 2 || freedom < 2 || freedom > 8;

/** The chance that some pair of so many equal means has a t statistic at least this far from zero. */
export function widestPairP(statistic: number, means: number, freedom: number): number {
  const bound = Math.min(1, pairsOf(means) * twoSidedP(statistic, freedom));
  if (isBounded(means, freedom) || bound === 0) return bound;
  return Math.max(0, 1 - jStat.tukey.cdf(Math.SQRT2 * Math.abs(statistic), means, freedom));
}

/** The statistic for which `widestPairP` is `p`. */
export const widestPairLimit = (p: number, means: number, freedom: number): number =>
  isBounded(means, freedom)
    ? quantile(1 - p / 2 / pairsOf(means), freedom)
    : jStat.tukey.inv(1 - p, means, freedom) / Math.SQRT2;
