import { matrixOf, vectorOf } from '$shared/by-class';
import { InputError } from '$shared/errors';
import { tree as spec } from '$shared/learners/tree';
import { sumOf } from '$shared/numbers';
import type { RiskMeasure } from '$shared/results';
import type { SettingsOf } from '$shared/settings';
import { classNamesOf, type Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import type { Criterion } from './criteria';
import type { Growth } from './grow';
import { misclassification, squaredLoss, type Loss, type Weights } from './loss';
import { RobustCriterion, robustLoss, usualDelta } from './robust';
import { total } from './summed';
import { Gini, Variance } from './unweighted';
import { ClassCriterion, IMPURITIES, WeightedVariance } from './weighted';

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

export const everyRow = ({ length }: Float64Array | Int32Array): Int32Array =>
  new Int32Array(length).map((_, place) => place << 1);

/** So that a dataset weighs as much as it has rows, and no result depends on the weights' unit. */
function averagingOne(weights: Float64Array): Float64Array {
  const mean = total(weights) / weights.length;
  return weights.map((weight) => weight / mean);
}

/** What a node's risk, over its weight, is the mean of. */
export function measureOf({ classes }: Pick<Dataset, 'classes'>, settings: TreeSettings): RiskMeasure {
  return classes ? (settings.costs === 'equal' ? 'error' : 'cost') : settings.loss;
}

/** The priors and costs by class code; null where they are the initial ones. Refuses classes that the target lacks. */
export function classSettingsOf(
  data: Dataset,
  settings: TreeSettings,
): { priors: number[] | null; costs: number[][] | null } {
  const names = classNamesOf(data);
  const { label } = spec.settings.costs;
  const costs = matrixOf(label, settings.costs, names);
  const free = costs?.findIndex((row) => row.every((cost) => cost === 0)) ?? -1;
  if (free >= 0) throw new InputError(`${label}: some mistake on the class "${names[free]}" must cost more than 0.`);
  const priors =
    settings.priors === 'equal' ? names.map(() => 1) : vectorOf(spec.settings.priors.label, settings.priors, names);
  return { priors, costs };
}

function classMethod(data: Dataset, outcomes: Float64Array, weights: Weights, settings: TreeSettings): Method {
  const { classes } = data;
  const { priors, costs } = classSettingsOf(data, settings);
  const scaled = (given: Weights, factors: number[]): Float64Array =>
    averagingOne(outcomes.map((k, place) => (given ? given[place] : 1) * factors[k]));
  const sums = new Float64Array(classes);
  if (priors) outcomes.forEach((k, place) => (sums[k] += weights ? weights[place] : 1));
  const forRisk = priors
    ? scaled(
        weights,
        priors.map((prior, k) => prior / sums[k]),
      )
    : weights;
  // Altered priors: in splitting, a class counts in proportion to the summed cost of mistaking it.
  const forSplits = costs ? scaled(forRisk, costs.map(sumOf)) : forRisk;

  const loss = misclassification(outcomes, forRisk, classes, costs ?? undefined, weights);
  const criterion =
    forSplits || settings.criterion !== 'gini'
      ? new ClassCriterion(outcomes, forSplits, classes, IMPURITIES[settings.criterion])
      : classes > 2
        ? new Gini(outcomes, classes)
        : new Variance(outcomes, 2);
  return { criterion, loss, weights, ...(costs && { costs }) };
}

function numberMethod(outcomes: Float64Array, weights: Weights, { loss, huberDelta }: TreeSettings): Method {
  if (loss === 'squared') {
    const criterion = weights ? new WeightedVariance(outcomes, weights) : new Variance(outcomes, 1);
    return { criterion, loss: squaredLoss(outcomes, weights), weights };
  }
  const delta =
    loss === 'absolute' ? 0 : huberDelta === 'auto' ? usualDelta(outcomes, weights, everyRow(outcomes)) : huberDelta;
  return {
    criterion: new RobustCriterion(outcomes, weights, delta),
    loss: robustLoss(outcomes, weights, delta),
    weights,
  };
}

/**
 * All that `grow` needs for a tree on the whole dataset, whatever the criterion, loss, weights, priors and costs.
 * Spread it to change a part: `{ ...growthOf(data, settings), maxDepth: 1 }`.
 */
export function growthOf(data: Dataset, settings: TreeSettings): Growth {
  const { maxDepth, minSplit, minLeaf, cp } = settings;
  const outcomes = gather(data.target, data.rows);
  const weights = data.weights ? averagingOne(gather(data.weights, data.rows)) : null;
  const method = data.classes
    ? classMethod(data, outcomes, weights, settings)
    : numberMethod(outcomes, weights, settings);
  const price = cp && cp * method.loss.leafOf(everyRow(outcomes)).risk;
  const fewestWrong = settings.surrogates === 'rpart' ? 2 : 0;
  return { ...method, maxDepth, minSplit, minLeaf, price, fewestWrong, surrogates: 'everywhere', settle() {} };
}
