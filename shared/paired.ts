import { quantile, twoSidedP } from './distributions';
import { rankingMetric, type Judged } from './metrics';
import type { ModelResult, Study } from './results';

/** How often a lead may be called clear where there is none. */
export const FALSE_ALARMS = 0.05;

/** How much worse a model is than the best, in the ranking figure. */
export interface Gap {
  difference: number;
  /** At 1 − `FALSE_ALARMS`, so that it leaves out zero exactly when the gap is clear. */
  interval: [number, number];
  p: number;
  clear: boolean;
}

/** What of a study a paired comparison depends on. */
export type Compared = Judged & Pick<Study, 'learningRows' | 'heldOutRatio'>;

type Validated = Pick<ModelResult, 'cv' | 'splits'>;

/**
 * A paired t-test over the splits, widened because they share rows: the variance of the mean of J differences is taken
 * as s² × (1/J + held-out rows ÷ rows learned from), so that repeating splits never makes up for a lack of rows (Nadeau and
 * Bengio's correction). The leader was picked for looking best, so it is also widened for its `rivals` (Šidák's).
 */
export function pairedGap(
  leader: Validated,
  other: Validated,
  study: Compared,
  rivals = 1,
): Gap | null {
  const count = leader.splits.length;
  if (!leader.cv || !other.cv || count < 2) return null;
  const metric = rankingMetric(study);
  const [ahead, behind] = [leader.cv, other.cv].map(({ metrics }) => metrics[metric]!.value);
  const difference = behind - ahead;

  let squares = 0;
  leader.splits.forEach(({ share, metrics }, split) => {
    const [first, second] = [metrics, other.splits[split].metrics].map((figures) => figures[metric]!.value);
    // Roots do not average, so a split's gap in RMSE is its gap in MSE, on the scale of the whole.
    const gap = metric === 'rmse' ? (second ** 2 - first ** 2) / (ahead + behind || 1) : second - first;
    squares += (count * share * (gap - difference)) ** 2;
  });
  const resampled = (squares / (count - 1)) * (1 / count + study.heldOutRatio);
  // Splits can agree by luck when errors are few. Two error rates differ in at least so many rows, which are a sample too.
  const least = metric === 'error' ? (Math.abs(difference) - difference ** 2) / study.learningRows : 0;
  const standardError = Math.sqrt(Math.max(resampled, least));

  const single = difference === 0 ? 1 : twoSidedP(difference / standardError, count - 1);
  const p = -Math.expm1(rivals * Math.log1p(-single));
  const reach = standardError * quantile((1 + (1 - FALSE_ALARMS) ** (1 / rivals)) / 2, count - 1);
  return { difference, interval: [difference - reach, difference + reach], p, clear: p < FALSE_ALARMS };
}
