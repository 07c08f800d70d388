import type { tree as spec } from '$shared/learners/tree';
import type { SettingsOf } from '$shared/settings';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Criterion } from './criteria';
import type { Growth } from './grow';
import { misclassification, squaredLoss, type Loss, type Weights } from './loss';
import { Gini, Variance } from './unweighted';

export type TreeSettings = SettingsOf<typeof spec>;

/** How a tree is split, labelled and judged. It knows rows by their place in the dataset that it was made for. */
export interface Method {
  criterion: Criterion;
  loss: Loss;
  /** The rows' own weights, without the priors. Surrogates and the majority side go by these. */
  weights: Weights;
  /** To be handed to `compile`. */
  costs?: number[][];
}

function methodOf(data: Dataset): Method {
  const { classes } = data;
  const outcomes = gather(data.target, data.rows);
  const loss = classes ? misclassification(outcomes, null, classes) : squaredLoss(outcomes, null);
  const criterion = classes > 2 ? new Gini(outcomes, classes) : new Variance(outcomes, classes ? 2 : 1);
  return { criterion, loss, weights: null };
}

/**
 * All that `grow` needs for a tree on the whole dataset, whatever the criterion, loss, weights, priors and costs.
 * Spread it to change a part: `{ ...growthOf(data, settings), maxDepth: 1 }`.
 */
export function growthOf(data: Dataset, settings: TreeSettings): Growth {
  const { maxDepth, minSplit, minLeaf, cp } = settings;
  const method = methodOf(data);
  const price = cp && cp * method.loss.leafOf(new Int32Array(data.rows.length).map((_, place) => place << 1)).risk;
  return { ...method, maxDepth, minSplit, minLeaf, price, surrogates: 'everywhere', settle() {} };
}
