import type { Stretch } from '../../kernels/boosting';
import type { TreeSum } from '../../model/model';
import { weightedQuantile } from '../../table/quantile';
import type { Workspace } from './workspace';

type LossName = 'squared' | 'absolute' | 'huber' | 'quantile' | 'poisson' | 'logistic' | 'multinomial';

export interface LossChoice {
  name: LossName;
  /** The quantile to predict; or, for Huber, the share of the residuals that count as squared. */
  share: number;
}

/** A loss over one thread's workspace. Scores, targets and steps are in units of the target's spread. */
export interface Loss {
  /** Called by the leader before the stripes are differentiated. */
  prepare?(): void;
  differentiate(stretch: Stretch): void;
  /** The best step for a leaf's rows, before shrinking. */
  stepOf(leaf: number): number;
  /** A row's loss as of the last `differentiate`. */
  ofRow(row: number): number;
  /** A row's loss, give or take a constant, if one of its scores alone moved by `step`. */
  after(row: number, score: number, step: number): number;
}

interface LossSpec {
  link: TreeSum['link'];
  /** What curves call the mean of `ofRow`, and the power of the target's unit that it is in. */
  label: string;
  power: number;
  /** The quantile of the target that boosting starts from, where that is not its mean. */
  startsAt?(share: number): number;
  /** Whether `stepOf` has to read the leaf's rows. */
  readsRows?: boolean;
  over(space: Workspace, share: number): Loss;
}

/** A leaf of rows that are confidently wrong has almost no curvature, and its step on a log scale would overshoot. */
const LONGEST_STEP = 10;
const limited = (step: number): number => Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, step));
/** Turns the size of any excess into its sign. */
const STEEP = 1e30;
const HUBER_SAMPLE = 5000;
const SMALLEST_CHANCE = 1e-7;

function newtonStep({ totals, scales, growth }: Workspace, leaf: number): number {
  return -totals[2 * leaf + 1] / scales[0] / (totals[2 * leaf] / scales[1] + growth.ridge + 1e-9);
}

function residualsOf(space: Workspace, leaf: number): [residuals: Float64Array, weights: Float64Array] {
  const residuals = new Float64Array(space.rowsIn(leaf));
  const weights = new Float64Array(residuals.length);
  let count = 0;
  space.eachRow(leaf, 'inside', (row) => {
    residuals[count] = space.target[row] - space.scores[row];
    weights[count++] = space.weights[row];
  });
  return [residuals, weights];
}

/** For a loss that is a function of a row's one score and its target. */
function measured(
  { scores, target }: Workspace,
  loss: (score: number, target: number) => number,
): Pick<Loss, 'ofRow' | 'after'> {
  return {
    ofRow: (row) => loss(scores[row], target[row]),
    after: (row, _, step) => loss(scores[row] + step, target[row]),
  };
}

const absoluteError = (score: number, target: number): number => Math.abs(score - target);

function quantileLoss(space: Workspace, share: number): Loss {
  return {
    differentiate: (stretch) => space.kernels.clippedLoss(...stretch, STEEP, -share, 1 - share),
    stepOf: (leaf) => weightedQuantile(...residualsOf(space, leaf), share),
    ...measured(space, (score, target) => (score - target) * (score > target ? 1 - share : -share)),
  };
}

/** Friedman's (2001): the limit follows the residuals down, so progress is measured by absolute error instead. */
function huberLoss(space: Workspace, share: number): Loss {
  const { scales, scores, target, layout } = space;
  return {
    prepare() {
      const stride = Math.ceil(layout.learningRows / HUBER_SAMPLE);
      const sizes = new Float64Array(Math.ceil(layout.learningRows / stride)).map((_, i) =>
        Math.abs(scores[i * stride] - target[i * stride]),
      );
      const weights = sizes.map((_, i) => space.weights[i * stride]);
      scales[2] = weightedQuantile(sizes, weights, share) || 1;
    },
    differentiate: (stretch) => space.kernels.clippedLoss(...stretch, 1, -scales[2], scales[2]),
    stepOf(leaf) {
      const [residuals, weights] = residualsOf(space, leaf);
      const median = weightedQuantile(residuals, weights, 0.5);
      // Whole numbers add up the same in any order.
      const grain = scales[2] / 2 ** 24;
      let pull = 0;
      let weight = 0;
      for (let i = 0; i < residuals.length; i++) {
        pull += Math.round((weights[i] * Math.max(-scales[2], Math.min(scales[2], residuals[i] - median))) / grain);
        weight += weights[i];
      }
      return median + (pull * grain) / weight;
    },
    ...measured(space, absoluteError),
  };
}

/** A gradient is a class's probability less its indicator, so the losses need no second pass through the scores. */
function logLoss(space: Workspace): Loss {
  const { kernels, gradients, weights, target, layout } = space;
  const { scores: classes, paddedRows } = layout;
  const many = classes > 1;
  return {
    differentiate: (stretch) =>
      many ? kernels.softmaxLoss(...stretch, classes, 4 * paddedRows) : kernels.logisticLoss(...stretch),
    // With K classes, each tree takes (K - 1) / K of its own Newton step (Friedman, 2001).
    stepOf: (leaf) => limited(newtonStep(space, leaf)) * (many ? (classes - 1) / classes : 1),
    ofRow(row) {
      const gradient = gradients[(many ? (target[row] | 0) * paddedRows : 0) + row] / weights[row];
      return -Math.log(Math.max(SMALLEST_CHANCE, 1 - Math.abs(gradient)));
    },
    after(row, score, step) {
      const indicator = +(target[row] === (many ? score : 1));
      const chance = gradients[score * paddedRows + row] / weights[row] + indicator;
      return Math.log(Math.max(SMALLEST_CHANCE, 1 + chance * (Math.exp(step) - 1))) - indicator * step;
    },
  };
}

export const LOSSES: Record<LossName, LossSpec> = {
  squared: {
    link: 'identity',
    label: 'Mean squared error',
    power: 2,
    over: (space) => ({
      differentiate: (stretch) => space.kernels.clippedLoss(...stretch, 1, -Infinity, Infinity),
      stepOf: (leaf) => newtonStep(space, leaf),
      ...measured(space, (score, target) => (score - target) * (score - target)),
    }),
  },
  absolute: {
    link: 'identity',
    label: 'Mean absolute error',
    power: 1,
    startsAt: () => 0.5,
    readsRows: true,
    over: (space) => ({ ...quantileLoss(space, 0.5), ...measured(space, absoluteError) }),
  },
  huber: {
    link: 'identity',
    label: 'Mean absolute error',
    power: 1,
    startsAt: () => 0.5,
    readsRows: true,
    over: huberLoss,
  },
  quantile: {
    link: 'identity',
    label: 'Quantile loss',
    power: 1,
    startsAt: (share) => share,
    readsRows: true,
    over: quantileLoss,
  },
  poisson: {
    link: 'log',
    label: 'Poisson deviance',
    power: 1,
    over: (space) => ({
      differentiate: (stretch) => space.kernels.poissonLoss(...stretch),
      // The exact step: the logarithm of the leaf's counts over its predictions.
      stepOf: (leaf) => limited(Math.log(Math.max(0, 1 + newtonStep(space, leaf)))),
      ...measured(
        space,
        (score, count) => 2 * (Math.exp(score) - count + (count > 0 ? count * (Math.log(count) - score) : 0)),
      ),
    }),
  },
  logistic: { link: 'logistic', label: 'Log loss', power: 0, over: logLoss },
  multinomial: { link: 'softmax', label: 'Log loss', power: 0, over: logLoss },
};

export const lossOver = (space: Workspace): Loss => LOSSES[space.growth.loss.name].over(space, space.growth.loss.share);
