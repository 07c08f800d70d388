import { sumOf } from '$shared/numbers';
import { predictedClass } from '$shared/predicted-class';
import type { Leaf, Verdict } from './nodes';

/** By place in the dataset; null where all rows count the same. */
export type Weights = Float64Array | null;

/** A set of rows that grows, and can be judged at any size without going over them again. */
export interface Tally {
  add(place: number): void;
  verdict(): Verdict;
}

/** What a leaf predicts and what its mistakes cost. Pruning goes by this; splitting goes by a `Criterion`. */
export interface Loss {
  leafOf(members: Int32Array): Leaf;
  /** The cost of predicting this for the row at `place`, times the row's weight. */
  at(place: number, prediction: number): number;
  /** An empty tally, to which any of `members` may be added. */
  tally(members: Int32Array): Tally;
}

/** Taken from the first row's value, so that the mean of equal numbers is exactly that number. */
export function meanOf(outcomes: Float64Array, weights: Weights, members: Int32Array): number {
  const first = outcomes[members[0] >> 1];
  let sum = 0;
  let total = 0;
  for (let i = 0; i < members.length; i++) {
    const weight = weights ? weights[members[i] >> 1] : 1;
    sum += weight * (outcomes[members[i] >> 1] - first);
    total += weight;
  }
  return first + sum / total;
}

export const squaredLoss = (outcomes: Float64Array, weights: Weights): Loss => ({
  leafOf(members) {
    const mean = meanOf(outcomes, weights, members);
    let risk = 0;
    let weight = 0;
    for (let i = 0; i < members.length; i++) {
      const own = weights ? weights[members[i] >> 1] : 1;
      risk += own * (outcomes[members[i] >> 1] - mean) ** 2;
      weight += own;
    }
    return {
      rows: members.length,
      weight,
      value: [mean],
      counts: null,
      deviation: Math.sqrt(risk / weight),
      prediction: mean,
      risk,
    };
  },
  at: (place, prediction) => (weights ? weights[place] : 1) * (outcomes[place] - prediction) ** 2,
  tally() {
    const running = { weight: 0, prediction: 0, risk: 0 };
    return {
      // Welford's update.
      add(place) {
        const own = weights ? weights[place] : 1;
        const miss = outcomes[place] - running.prediction;
        running.weight += own;
        running.prediction += miss * (own / running.weight);
        running.risk += own * miss * (outcomes[place] - running.prediction);
      },
      verdict: () => ({ ...running }),
    };
  },
});

/** `costs` is by actual and then predicted class; without it every mistake costs 1. `own` is `weights` before priors. */
export function misclassification(
  outcomes: Float64Array,
  weights: Weights,
  classes: number,
  costs?: number[][],
  own = weights,
): Loss {
  const sumByClass = (members: Int32Array, by: Weights): number[] => {
    const sums = new Array<number>(classes).fill(0);
    for (let i = 0; i < members.length; i++) sums[outcomes[members[i] >> 1] | 0] += by ? by[members[i] >> 1] : 1;
    return sums;
  };
  const costOf = (actual: number, predicted: number): number =>
    costs ? costs[actual][predicted] : +(actual !== predicted);
  const judge = (sums: number[]): Verdict & Pick<Leaf, 'value'> => {
    const weight = sumOf(sums);
    const value = sums.map((sum) => sum / weight);
    const prediction = predictedClass(value, 0, classes, costs);
    return { weight, value, prediction, risk: sums.reduce((risk, sum, k) => risk + sum * costOf(k, prediction), 0) };
  };
  return {
    leafOf(members) {
      const rows = members.length;
      const sums = sumByClass(members, weights);
      const { weight, value, prediction, risk } = judge(sums);
      let counts = own === weights ? sums : sumByClass(members, own);
      if (own) counts = judge(counts).value.map((share) => share * rows);
      return { rows, weight, value, counts, deviation: 0, prediction, risk };
    },
    at: (place, prediction) => (weights ? weights[place] : 1) * costOf(outcomes[place], prediction),
    tally() {
      const sums = new Array<number>(classes).fill(0);
      return {
        add: (place) => void (sums[outcomes[place]] += weights ? weights[place] : 1),
        verdict: () => judge(sums),
      };
    },
  };
}
