import type { adaboost as spec } from '$shared/learners/adaboost';
import type { SettingsOf } from '$shared/settings';

export type Settings = SettingsOf<typeof spec>;

/** The rows that a run learns from. The arrays are by place among all rows; the weights of `places` add up to 1. */
export interface Learning {
  places: Int32Array;
  target: Float64Array;
  weights: Float64Array;
}

/** A tree's weight in the vote: 0 if it is no better than chance. A perfect tree is the last. */
export interface Verdict {
  say: number;
  perfect: boolean;
}

/** An error this close to chance is chance, but for rounding. */
const SLACK = 1e-7;

const LOSSES: Record<Settings['loss'], (miss: number) => number> = {
  linear: (miss) => miss,
  square: (miss) => miss * miss,
  exponential: (miss) => 1 - Math.exp(-miss),
};

/** Turns a tree's answers into each row's loss, from 0 to 1, in place. */
function toLosses(answers: Float64Array, { places, target }: Learning, loss: Settings['loss'] | null): void {
  let largest = 0;
  for (let i = 0; i < places.length; i++) {
    const place = places[i];
    const miss = Math.abs(answers[place] - target[place]);
    answers[place] = loss ? miss : +(miss > 0);
    if (miss > largest) largest = miss;
  }
  if (!loss || largest === 0) return;
  const lossOf = LOSSES[loss];
  for (let i = 0; i < places.length; i++) answers[places[i]] = lossOf(answers[places[i]] / largest);
}

/**
 * Weighs a tree by its `answers`, which are overwritten, and moves weight to the rows that it got wrong. `classes` counts
 * those that have rows. SAMME (Zhu, Zou, Rosset and Hastie, 2009) and AdaBoost.R2 (Drucker, 1997) differ only in a row's
 * loss and in the odds against a guess.
 */
export function adapt(answers: Float64Array, learning: Learning, classes: number, settings: Settings): Verdict {
  const { places, weights } = learning;
  toLosses(answers, learning, classes ? null : settings.loss);
  let error = 0;
  for (let i = 0; i < places.length; i++) error += weights[places[i]] * answers[places[i]];
  const guessOdds = Math.max(1, classes - 1);
  // Its say would be infinite, so it is taken to have missed half a row.
  if (error === 0) return { say: Math.log(2 * places.length * guessOdds), perfect: true };
  if (error >= guessOdds / (guessOdds + 1) - SLACK) return { say: 0, perfect: false };

  const say = settings.learningRate * (Math.log(guessOdds * (1 - error)) - Math.log(error));
  const whenRight = Math.exp(-say);
  let total = 0;
  for (let i = 0; i < places.length; i++) {
    const loss = answers[places[i]];
    total += weights[places[i]] *= loss === 0 ? whenRight : loss === 1 ? 1 : Math.exp(say * (loss - 1));
  }
  // A weight that fell to zero could never rise again.
  for (let i = 0; i < places.length; i++) weights[places[i]] = Math.max(weights[places[i]] / total, 1e-100);
  return { say, perfect: false };
}
