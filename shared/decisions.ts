import { matrixOf } from './by-class';
import { InputError } from './errors';
import { formatNumber } from './format';
import type { Study } from './results';
import type { AutoNumberSetting, PerMistakeSetting } from './settings';

/** The project's costs are written as a tree's own are. */
export const COSTS: PerMistakeSetting = {
  kind: 'perMistake',
  label: 'Costs of mistakes',
  initial: 'equal',
  help: 'Every model predicts the class of least expected cost. Nothing is fitted again.',
};

/** The project's costs among the classes that a model can predict. */
export const learnedCosts = ({ costs, learnedClasses }: Study): number[][] | undefined =>
  costs?.slice(0, learnedClasses).map((row) => row.slice(0, learnedClasses));

/** The study with these costs in place of any that it had. */
export function underCosts(study: Study, text: string = COSTS.initial): Study {
  const costed = { ...study };
  delete costed.costs;
  if (text === COSTS.initial) return costed;
  if (study.task === 'regression')
    throw new InputError(`${COSTS.label} apply to classes, and "${study.target}" is predicted as a number.`);
  costed.costs = matrixOf(COSTS.label, text, study.classes) ?? undefined;
  if (!learnedCosts(costed)?.some((row) => row.some((cost) => cost > 0)))
    throw new InputError(`${COSTS.label}: some mistake has to cost more than 0.`);
  return costed;
}

/**
 * A row is put in the second class where that class's probability is above this; `auto` is the one of least held-out
 * cost. The user sees it from the positive class (`seenFrom`), and can change which that is without changing a decision.
 */
export type Threshold = number | 'auto';

export const THRESHOLD: AutoNumberSetting = {
  kind: 'number',
  label: 'Threshold',
  initial: 'auto',
  min: 0,
  max: 1,
  help: 'of two classes, predict the positive one above this probability; auto has the least cross-validated cost',
};

/** Thresholds are tried at every multiple of one over this. */
export const THRESHOLD_STEPS = 1000;

/** Held-out rows of two classes, counted at every threshold. */
export interface ThresholdCounts {
  /** By class. With weights, or splits that overlap, they are scaled to add up to the rows that were held out. */
  totals: number[];
  /** By class, then step: the rows that this threshold puts in the second class. */
  above: number[][];
}

/** How a model's probabilities were turned into classes for its figures. */
export interface Decision {
  /** The project's. */
  costs?: number[][];
  /** As the model was given it. */
  asked?: Threshold;
  /** For two classes: the one in force, which follows from the costs where none was asked for. */
  threshold?: number;
  counts?: ThresholdCounts;
}

export const hasTwoClasses = ({ classes, learnedClasses }: Study): boolean => (learnedClasses ?? classes.length) === 2;

export const positiveOf = ({
  positive = 1,
  namedPositive = positive,
}: Pick<Study, 'positive' | 'namedPositive'>): number => namedPositive;

/** Turns a threshold for the second class into one for the positive class, and back. */
export const seenFrom = (positive: number, threshold: number): number =>
  positive === 1 ? threshold : Number((1 - threshold).toFixed(14));

/** Reads after "predicts". A tie goes to the first class. */
export function thresholdInWords(threshold: number, study: Study): string {
  const positive = positiveOf(study);
  const value = formatNumber(seenFrom(positive, threshold), 3);
  return `${study.classes[positive]} where its probability is ${positive === 1 ? 'above' : 'at least'} ${value}`;
}

/** Where the threshold in force came from. */
export function thresholdSource({ asked, costs }: Decision): string {
  if (asked === 'auto') return `the threshold of least cross-validated ${costs ? 'cost' : 'error'}`;
  if (asked !== undefined) return 'a threshold that was set by hand';
  return costs ? 'as the costs imply' : 'as it does with no threshold set';
}

export const NESTED_THRESHOLD_NOTE =
  'The cross-validated figures judge each split by a threshold that was chosen without its rows.';

/** For a decision that has a threshold. */
export function describeDecision(decision: Decision, study: Study): string {
  const rule = `The model predicts ${thresholdInWords(decision.threshold!, study)}, ${thresholdSource(decision)}.`;
  return decision.asked === 'auto' ? `${rule} ${NESTED_THRESHOLD_NOTE}` : rule;
}

/** The costs under which the class of least expected cost is the one that the threshold gives. */
export const costsAt = (threshold: number): number[][] => [
  [0, threshold],
  [1 - threshold, 0],
];

/** The reverse of `costsAt`: the best threshold if the probabilities are true. */
export const impliedThreshold = (costs?: number[][]): number =>
  costs ? costs[0][1] / (costs[0][1] + costs[1][0]) : 0.5;

/** By actual, then predicted, class. */
export const confusionAt = ({ totals, above }: ThresholdCounts, step: number): number[][] =>
  totals.map((total, actual) => [total - above[actual][step], above[actual][step]]);

/** For a row. Without costs it is the error. */
export function costOf(confusion: number[][], costs?: number[][]): number {
  const [[firstRight, first], [second, secondRight]] = confusion;
  const rows = firstRight + first + second + secondRight;
  return (first * (costs?.[0][1] ?? 1) + second * (costs?.[1][0] ?? 1)) / (rows || 1);
}

/** Costs that differ by less than this share are tied, so that rounding does not decide. */
const TIE = 1e-9;

/** The threshold of least cost; among several, the nearest to the one that the costs imply. */
export function cheapestThreshold(counts: ThresholdCounts, costs?: number[][]): number {
  const curve = counts.above[0].map((_, step) => costOf(confusionAt(counts, step), costs));
  const least = Math.min(...curve);
  const implied = impliedThreshold(costs);
  return curve
    .flatMap((cost, step) => (cost <= least * (1 + TIE) ? step / THRESHOLD_STEPS : []))
    .reduce((best, threshold) => (Math.abs(threshold - implied) < Math.abs(best - implied) ? threshold : best));
}
