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
