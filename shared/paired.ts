import { widestPairLimit, widestPairP } from './distributions';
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
export type Compared = Judged & Pick<Study, 'learningRows' | 'heldOutRatio' | 'scheme'>;

type Validated = Pick<ModelResult, 'cv' | 'splits'>;

const limits = new Map<string, number>();

function limitFor(models: number, freedom: number): number {
  const key = `${models} ${freedom}`;
  if (!limits.has(key)) limits.set(key, widestPairLimit(FALSE_ALARMS, models, freedom));
  return limits.get(key)!;
}

/**
 * A paired t-test over the splits, widened because they share rows: the variance of the mean of J differences is taken
 * as s² × (1/J + held-out rows ÷ rows learned from), so that repeating splits never makes up for a lack of rows (Nadeau and
 * Bengio's correction). The leader was picked for looking best, so the gap is judged as the widest among all `models`.
 */
export function pairedGap(leader: Validated, other: Validated, study: Compared, models = 2): Gap | null {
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
  // No period has a part in the models that predict earlier ones, so the periods' errors are not tied together.
  const shared = study.scheme.kind === 'time' ? 0 : study.heldOutRatio;
  const resampled = (squares / (count - 1)) * (1 / count + shared);
  // Splits can agree by luck when errors are few. Two error rates differ in at least so many rows, which are a sample too.
  const least = metric === 'error' ? (Math.abs(difference) - difference ** 2) / study.learningRows : 0;
  const standardError = Math.sqrt(Math.max(resampled, least));

  const reach = standardError * limitFor(models, count - 1);
  let p: number | undefined;
  return {
    difference,
    interval: [difference - reach, difference + reach],
    // It can take milliseconds, and the verdict does without it.
    get p() {
      return (p ??= difference === 0 ? 1 : widestPairP(difference / standardError, models, count - 1));
    },
    clear: Math.abs(difference) > reach,
  };
}
