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

/** The schemes under which the test is cautious enough to go by ratios. Under the rest, they raise too many false alarms. */
const BY_RATIO: Study['scheme']['kind'][] = ['folds', 'repeated', 'groups'];

const limits = new Map<string, number>();

function limitFor(models: number, freedom: number): number {
  const key = `${models} ${freedom}`;
  if (!limits.has(key)) limits.set(key, widestPairLimit(FALSE_ALARMS, models, freedom));
  return limits.get(key)!;
}

/** A gap on the scale that it is tested on. */
interface Contrast {
  difference: number;
  estimate: number;
  standardError: number;
  /** From that scale to the ranking figure's. */
  asDifference: (value: number) => number;
}

const statisticOf = ({ estimate, standardError }: Contrast): number => (estimate === 0 ? 0 : estimate / standardError);

/**
 * A paired t-test over the splits, widened because they share rows: the variance of the mean of J differences is taken
 * as s² × (1/J + held-out rows ÷ rows learned from), so that repeating splits never makes up for a lack of rows (Nadeau and
 * Bengio's correction).
 */
function contrastOf(leader: Validated, other: Validated, study: Compared): Contrast | null {
  const count = leader.splits.length;
  if (!leader.cv || !other.cv || count < 2) return null;
  const metric = rankingMetric(study);
  const [ahead, behind] = [leader.cv, other.cv].map(({ metrics }) => metrics[metric]!.value);
  const difference = behind - ahead;
  // A hard split raises every model's RMSE in proportion, which widens a difference but leaves the ratio alone.
  const byRatio = metric === 'rmse' && BY_RATIO.includes(study.scheme.kind) && ahead > 0 && behind > 0;

  let squares = 0;
  leader.splits.forEach(({ share, metrics }, split) => {
    const [first, second] = [metrics, other.splits[split].metrics].map((figures) => figures[metric]!.value);
    // Roots do not average, so a split's gap in RMSE is its gap in MSE, on the scale of the whole.
    const gap = metric === 'rmse' ? (second ** 2 - first ** 2) / (ahead + behind || 1) : second - first;
    const part = byRatio ? ((second / behind) ** 2 - (first / ahead) ** 2) / 2 : gap - difference;
    squares += (count * share * part) ** 2;
  });
  // No period has a part in the models that predict earlier ones, so the periods' errors are not tied together.
  const shared = study.scheme.kind === 'time' ? 0 : study.heldOutRatio;
  const resampled = (squares / (count - 1)) * (1 / count + shared);
  // Splits can agree by luck when errors are few. Two error rates differ in at least so many rows, which are a sample too.
  const least = metric === 'error' ? (Math.abs(difference) - difference ** 2) / study.learningRows : 0;
  return {
    difference,
    estimate: byRatio ? Math.log(behind / ahead) : difference,
    standardError: Math.sqrt(Math.max(resampled, least)),
    asDifference: (value) => (byRatio ? ahead * Math.expm1(value) : value),
  };
}

/** As the widest gap among so many `models`. Its p is no less than that of the gap that had to be clear `before` it. */
function judge(contrast: Contrast, models: number, freedom: number, before?: Gap): Gap {
  const { difference, estimate, standardError, asDifference } = contrast;
  const reach = standardError * limitFor(models, freedom);
  let p: number | undefined;
  return {
    difference,
    interval: [asDifference(estimate - reach), asDifference(estimate + reach)],
    // It can take milliseconds, and the verdict does without it.
    get p() {
      return (p ??= estimate === 0 ? 1 : Math.max(before?.p ?? 0, widestPairP(statisticOf(contrast), models, freedom)));
    },
    clear: Math.abs(estimate) > reach,
  };
}

/**
 * The gap of each of `others`. The leader was picked for looking best, so the surest gap is judged as the widest among all
 * the models. A model that is clearly behind was no rival for the lead, and the next gap is judged among one fewer.
 */
export function pairedGaps(leader: Validated, others: Validated[], study: Compared): (Gap | null)[] {
  const contrasts = others.map((other) => contrastOf(leader, other, study));
  const surestFirst = contrasts.filter((contrast) => contrast !== null).sort((a, b) => statisticOf(b) - statisticOf(a));
  const gaps = new Map<Contrast | null, Gap>();
  const clear: Gap[] = [];
  for (const contrast of surestFirst) {
    const gap = judge(contrast, surestFirst.length + 1 - clear.length, leader.splits.length - 1, clear.at(-1));
    gaps.set(contrast, gap);
    if (gap.clear) clear.push(gap);
  }
  return contrasts.map((contrast) => gaps.get(contrast) ?? null);
}
