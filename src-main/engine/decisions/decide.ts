import { costsAt, hasTwoClasses, type Threshold } from '$shared/decisions';
import type { Study } from '$shared/results';
import type { Run } from '../run';
import type { Predicted } from '../validation/evaluate';
import type { Setup } from '../validation/study';
import { learnedCosts } from './costs';
import { chooseThresholdsTask } from './threshold';

export const positiveOf = ({ positive = 1 }: Pick<Study, 'positive'>): number => positive;

/** Predictions, or a predictor, that pick a class by these costs. Without any, they keep their own. */
export const deciding = <T extends { costs?: number[][] }>(own: T, costs?: number[][]): T =>
  costs ? { ...own, costs } : own;

interface Decided {
  /** Each with the costs by which its rows are put in classes. */
  folds: Predicted[];
  /** Those for the final model. */
  costs?: number[][];
  threshold?: number;
}

/** A model's threshold overrides the project's costs, and those override any of its own. No test row has a say. */
export async function decide(
  { study, learning: { target, weights } }: Setup,
  asked: Threshold | undefined,
  folds: Predicted[],
  run: Run,
): Promise<Decided> {
  const costs = learnedCosts(study);
  if (asked === undefined || !hasTwoClasses(study) || (asked === 'auto' && folds.length === 0))
    return { folds: folds.map((fold) => deciding(fold, costs)), costs };
  const positive = positiveOf(study);
  const { overall, bySplit } =
    asked === 'auto'
      ? await run.spawn(chooseThresholdsTask, { target, weights, folds, positive, costs }, 'urgent')
      : { overall: asked, bySplit: folds.map(() => asked) };
  return {
    folds: folds.map((fold, split) => deciding(fold, costsAt(bySplit[split], positive))),
    costs: costsAt(overall, positive),
    threshold: overall,
  };
}
