import type { ImportanceView, Rise, Shuffled } from '$shared/importance';
import { sumOf } from '$shared/numbers';
import { defineTask } from '../../run';
import type { Plan } from './plan';

/**
 * The weighted mean of one feature's rises. Two draws are related when they share a row, as item or as donor, or a
 * group, so the variance is the sum of the products of all related pairs' deviations (dyadic clustering). It is never
 * taken to be less than that of unrelated draws.
 */
function riseOf(rises: Float64Array, judged: number[], repeats: number, plan: Plan): Rise {
  const { items, weights, units, donors } = plan;
  const [sums, masses] = [0, 1].map(() => Array<number>(donors.length / items).fill(0));
  for (const draw of judged) {
    const repeat = Math.floor(draw / items);
    sums[repeat] += weights[draw % items] * rises[draw];
    masses[repeat] += weights[draw % items];
  }
  const [sum, mass] = [sums, masses].map(sumOf);
  if (mass === 0) return { value: 0, standardError: 0, repeats: [] };
  const value = sum / mass;

  const byUnit = new Float64Array(items);
  let [squares, countedTwice] = [0, 0];
  for (const draw of judged) {
    const deviation = (weights[draw % items] * (rises[draw] - value)) / mass;
    const [own, donor] = [units[draw % items], units[donors[draw]]];
    squares += deviation ** 2;
    byUnit[own] += deviation;
    if (donor === own) continue;
    byUnit[donor] += deviation;
    countedTwice += deviation ** 2;
  }
  const variance = byUnit.reduce((total, part) => total + part ** 2, 0) - countedTwice;
  return {
    value,
    standardError: Math.sqrt(Math.max(squares, variance)),
    repeats: sums.slice(0, repeats).map((part, repeat) => part / masses[repeat]),
  };
}

export const summaryTask = defineTask(
  'importance.summary',
  (input: { plan: Plan; draws: number; view: ImportanceView }): Omit<Shuffled, 'split' | 'heldOutRows'> => {
    const { plan, draws, view } = input;
    const { items, target, donors, used, levels } = plan;
    const judged = Array.from({ length: draws }, (_, draw) => draw).filter(
      (draw) => view.ofClass === null || target[draw % items] === view.ofClass,
    );
    const repeats = Math.floor(draws / items);
    const byPredictor = levels.map((): Rise | null => null);
    used.forEach((feature, place) => {
      byPredictor[feature] = riseOf(plan.rises[view.loss].subarray(place * donors.length), judged, repeats, plan);
    });
    return {
      byPredictor,
      measuredRows: Math.min(items, draws),
      judgedRows: judged.filter((draw) => draw < items).length,
      repeats,
      done: draws / donors.length,
    };
  },
);
