import {
  costsAt,
  hasTwoClasses,
  impliedThreshold,
  learnedCosts,
  type Decision,
  type Threshold,
} from '$shared/decisions';
import type { Run } from '../run';
import type { Predicted } from '../validation/evaluate';
import type { Setup } from '../validation/study';
import { chooseThresholdsTask } from './threshold';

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
  const { overall, bySplit } =
    asked === 'auto'
      ? await run.spawn(chooseThresholdsTask, { target, weights, folds, costs }, 'urgent')
      : { overall: asked, bySplit: folds.map(() => asked) };
  return {
    folds: folds.map((fold, split) => deciding(fold, costsAt(bySplit[split]))),
    costs: costsAt(overall),
    threshold: overall,
  };
}

/** `own` are the costs that the model was fitted with. */
export function decisionOf(
  { study }: Setup,
  asked: Threshold | undefined,
  decided: Decided,
  own?: number[][],
): Decision {
  return {
    ...(study.costs && { costs: study.costs }),
    ...(asked !== undefined && { asked }),
    ...(hasTwoClasses(study) && {
      threshold: decided.threshold ?? impliedThreshold(decided.costs ?? own),
    }),
  };
}
