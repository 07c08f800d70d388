import { sumOf } from '$shared/numbers';
import { applyLink, type LinkFunction } from '../../model/link';
import type { Exponential } from '../../model/model';
import { fromLogarithm } from '../../model/predict';

/** A prediction and its base, with gains such that their gap is the sum of gain × (score − its base). */
export interface Secant {
  base: number;
  total: number;
  gains: number[];
}

/** (a − b) / (log a − log b), given that denominator, without the cancellation. */
const logarithmicMean = (a: number, b: number, gap: number): number =>
  Math.max(a, b) * (gap === 0 ? 1 : -Math.expm1(-Math.abs(gap)) / Math.abs(gap));

function chancesOf(scores: number[]): Float64Array {
  const chances = Float64Array.from(scores);
  applyLink('softmax', chances, chances.length);
  return chances;
}

/** The probability gains on each rival k by p × p₀(k) − p₀ × p(k), two numbers whose log ratio is the change in its lead. */
function softmaxSecant(bases: number[], scores: number[], output: number): Secant {
  const [before, after] = [chancesOf(bases), chancesOf(scores)];
  const gains = scores.map((score, k) => {
    const gap = score - bases[k] - (scores[output] - bases[output]);
    return k === output ? 0 : -logarithmicMean(after[k] * before[output], before[k] * after[output], gap);
  });
  gains[output] = -sumOf(gains);
  return { base: before[output], total: after[output], gains };
}

/** On the scale of the scores. Those of a softmax mean something only against each other, so they are centred. */
export function scoreSecant(link: LinkFunction, bases: number[], scores: number[], output: number): Secant {
  const centre = link === 'softmax' ? 1 / scores.length : 0;
  const gains = link === 'logistic' ? [2 * output - 1] : scores.map((_, k) => +(k === output) - centre);
  const weighed = (values: number[]): number => values.reduce((sum, value, k) => sum + gains[k] * value, 0);
  return { base: weighed(bases), total: weighed(scores), gains };
}

/** On the scale of the prediction. */
export function linkSecant(link: LinkFunction, bases: number[], scores: number[], output: number): Secant {
  if (link === 'identity') return scoreSecant(link, bases, scores, output);
  if (link === 'softmax') return softmaxSecant(bases, scores, output);
  if (link === 'logistic') {
    const secant = softmaxSecant([0, ...bases], [0, ...scores], output);
    return { ...secant, gains: secant.gains.slice(1) };
  }
  const [base, total] = [Math.exp(bases[0]), Math.exp(scores[0])];
  return { base, total, gains: [logarithmicMean(base, total, scores[0] - bases[0])] };
}

export function exponentialSecant(model: Exponential, from: number, to: number): Secant {
  const [base, total] = [fromLogarithm(model, from), fromLogarithm(model, to)];
  const within = (answer: number): number => Math.min(model.high, Math.max(model.low, answer));
  const gap = within(to) - within(from);
  const slope = logarithmicMean(base + model.shift, total + model.shift, gap);
  return { base, total, gains: [to === from ? slope : (slope * gap) / (to - from)] };
}
