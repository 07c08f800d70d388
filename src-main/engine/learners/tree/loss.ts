import type { Leaf } from './nodes';

/** What a leaf predicts and what its mistakes cost. Pruning goes by this; splitting goes by a `Criterion`. */
export interface Loss {
  leafOf(members: Int32Array): Leaf;
  /** The cost of predicting this for the row at `place`. */
  at(place: number, prediction: number): number;
}

/** Taken from the first row's value, so that the mean of equal numbers is exactly that number. */
export function meanOf(outcomes: Float64Array, members: Int32Array): number {
  const first = outcomes[members[0] >> 1];
  let sum = 0;
  for (let i = 0; i < members.length; i++) sum += outcomes[members[i] >> 1] - first;
  return first + sum / members.length;
}

export const squaredLoss = (outcomes: Float64Array): Loss => ({
  leafOf(members) {
    const mean = meanOf(outcomes, members);
    let risk = 0;
    for (let i = 0; i < members.length; i++) risk += (outcomes[members[i] >> 1] - mean) ** 2;
    return { rows: members.length, value: [mean], prediction: mean, risk };
  },
  at: (place, prediction) => (outcomes[place] - prediction) ** 2,
});

export const misclassification = (outcomes: Float64Array, classes: number): Loss => ({
  leafOf(members) {
    const rows = members.length;
    const counts = new Array<number>(classes).fill(0);
    for (let i = 0; i < rows; i++) counts[outcomes[members[i] >> 1] | 0]++;
    const most = Math.max(...counts);
    return { rows, value: counts.map((count) => count / rows), prediction: counts.indexOf(most), risk: rows - most };
  },
  at: (place, prediction) => +(outcomes[place] !== prediction),
});
