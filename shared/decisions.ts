import type { Study } from './results';
import type { PerMistakeSetting } from './settings';

/** The project's costs are written as a tree's own are. */
export const COSTS: PerMistakeSetting = {
  kind: 'perMistake',
  label: 'Costs of mistakes',
  initial: 'equal',
  help: 'Every model predicts the class of least expected cost. Nothing is fitted again.',
};

/** A row is put in the positive class where its probability is above this. `auto` is the one of least held-out cost. */
export type Threshold = number | 'auto';

/** Thresholds are tried at every multiple of one over this. */
export const THRESHOLD_STEPS = 1000;

/** Held-out rows of two classes, counted at every threshold. */
export interface ThresholdCounts {
  /** The class whose probability is compared with the threshold. */
  positive: number;
  /** By class. With weights, or splits that overlap, they are scaled to add up to the rows that were held out. */
  totals: number[];
  /** By class, then step: the rows whose probability is above that threshold. */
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

/** The costs under which the class of least expected cost is the one that the threshold gives. */
export function costsAt(threshold: number, positive: number): number[][] {
  const [raised, missed] = [threshold, 1 - threshold];
  return [
    [0, positive === 1 ? raised : missed],
    [positive === 1 ? missed : raised, 0],
  ];
}

/** The reverse of `costsAt`: the best threshold if the probabilities are true. */
export function impliedThreshold(positive: number, costs?: number[][]): number {
  if (!costs) return 0.5;
  const [raised, missed] = [costs[1 - positive][positive], costs[positive][1 - positive]];
  return raised / (raised + missed);
}

/** By actual, then predicted, class. */
export function confusionAt({ positive, totals, above }: ThresholdCounts, step: number): number[][] {
  return totals.map((total, actual) => {
    const raised = above[actual][step];
    return positive === 1 ? [total - raised, raised] : [raised, total - raised];
  });
}

/** For a row. Without costs it is the error. */
export function costAt(counts: ThresholdCounts, step: number, costs?: number[][]): number {
  const [[, first], [second]] = confusionAt(counts, step);
  return (first * (costs?.[0][1] ?? 1) + second * (costs?.[1][0] ?? 1)) / (counts.totals[0] + counts.totals[1] || 1);
}

/** Costs that differ by less than this share are tied, so that rounding does not decide. */
const TIE = 1e-9;

/** The threshold of least cost; among several, the nearest to the one that the costs imply. */
export function cheapestThreshold(counts: ThresholdCounts, costs?: number[][]): number {
  const curve = counts.above[0].map((_, step) => costAt(counts, step, costs));
  const least = Math.min(...curve);
  const implied = impliedThreshold(counts.positive, costs);
  return curve
    .flatMap((cost, step) => (cost <= least * (1 + TIE) ? step / THRESHOLD_STEPS : []))
    .reduce((best, threshold) => (Math.abs(threshold - implied) < Math.abs(best - implied) ? threshold : best));
}
