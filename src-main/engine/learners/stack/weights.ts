import { sumOf } from '$shared/numbers';

/** Members' predictions of rows that they did not learn from. */
export interface OutOfFold {
  /** By row: a number, or the code of a class. */
  actual: Float64Array;
  /** 0 for regression. */
  classes: number;
  /** By member, then row by row: the number, or a probability for each class. */
  predictions: Float64Array[];
  /** By row. */
  weights?: Float64Array;
}

/** Keeps the loss finite on a row that every member calls impossible. */
const LEAST_PROBABILITY = 1e-12;
const MOST_NEWTON_STEPS = 100;
const MOST_TRANSFERS = 100_000;
/** A member with less weight than this is not worth its time in scoring. */
const NEGLIGIBLE = 1e-6;

/** The weighted mean product of each pair of columns. */
export function meanProducts(columns: Float64Array[], weights?: Float64Array): number[][] {
  const total = weights ? sumOf(weights) : columns[0].length;
  const products = columns.map(() => columns.map(() => 0));
  columns.forEach((first, a) =>
    columns.slice(0, a + 1).forEach((second, b) => {
      let sum = 0;
      for (let row = 0; row < first.length; row++) sum += (weights ? weights[row] : 1) * first[row] * second[row];
      products[a][b] = products[b][a] = sum / total;
    }),
  );
  return products;
}

/** The shares that minimise sᵀ·products·s. Starting from the best member alone, it moves weight between two at a time. */
function leastMixture(products: number[][]): number[] {
  const best = products.reduce((least, row, member) => (row[member] < products[least][least] ? member : least), 0);
  const shares = products.map((_, member) => +(member === best));
  const slopes = [...products[best]];
  for (let transfer = 0; transfer < MOST_TRANSFERS; transfer++) {
    let move = { from: 0, to: 0, amount: 0, gain: 1e-20 * products[best][best] };
    for (let from = 0; from < shares.length; from++)
      for (let to = 0; to < shares.length; to++) {
        const fall = slopes[from] - slopes[to];
        if (shares[from] === 0 || fall <= 0) continue;
        const curvature = Math.max(0, products[from][from] + products[to][to] - 2 * products[from][to]);
        const amount = Math.min(shares[from], fall / curvature);
        const gain = amount * (2 * fall - amount * curvature);
        if (gain > move.gain) move = { from, to, amount, gain };
      }
    const { from, to, amount } = move;
    if (amount === 0) break;
    shares[from] -= amount;
    shares[to] += amount;
    slopes.forEach((_, member) => (slopes[member] += amount * (products[member][to] - products[member][from])));
  }
  return shares;
}

function mixtureOf(columns: Float64Array[], shares: number[]): Float64Array {
  const mixed = new Float64Array(columns[0].length);
  columns.forEach((column, member) => {
    for (let row = 0; row < mixed.length; row++) mixed[row] += shares[member] * column[row];
  });
  return mixed;
}

/** Newton's method. Around a mixture q, the log loss is half the mean square of p / q − 2, but for a constant. */
function likeliestMixture(chances: Float64Array[], weights: Float64Array | undefined, breathe?: () => void): number[] {
  const lossOf = (shares: number[]): number =>
    mixtureOf(chances, shares).reduce((sum, chance, row) => sum - (weights ? weights[row] : 1) * Math.log(chance), 0);
  let shares = chances.map(() => 1 / chances.length);
  let loss = lossOf(shares);
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    breathe?.();
    const mixed = mixtureOf(chances, shares);
    const misses = chances.map((own) => own.map((chance, row) => chance / mixed[row] - 2));
    let next = leastMixture(meanProducts(misses, weights));
    let nextLoss = lossOf(next);
    for (let halving = 0; nextLoss > loss && halving < 20; halving++) {
      next = next.map((share, member) => (share + shares[member]) / 2);
      nextLoss = lossOf(next);
    }
    const gain = loss - nextLoss;
    if (gain >= 0) [shares, loss] = [next, nextLoss];
    if (gain <= 1e-12 * loss) break;
  }
  return shares;
}

/** By member and row: its error, or how far its probability of the actual class falls short of 1. */
export const missesOf = (outOfFold: OutOfFold): Float64Array[] =>
  outOfFold.classes > 0
    ? chancesOf(outOfFold).map((own) => own.map((chance) => 1 - chance))
    : outOfFold.predictions.map((own) => own.map((value, row) => value - outOfFold.actual[row]));

const chancesOf = ({ actual, classes, predictions }: OutOfFold): Float64Array[] =>
  predictions.map((own) => actual.map((k, row) => Math.max(LEAST_PROBABILITY, own[row * classes + k])));

export function asShares(weights: number[]): number[] {
  const total = sumOf(weights);
  return weights.map((weight) => weight / total);
}

/**
 * The weights, from 0 up and adding up to 1, whose average of the predictions has the least squared error or log loss
 * (Breiman, 1996). `breathe` is called between passes over the rows, and may throw.
 */
export function stackWeights(outOfFold: OutOfFold, breathe?: () => void): number[] {
  const { classes, weights } = outOfFold;
  const shares =
    classes > 0
      ? likeliestMixture(chancesOf(outOfFold), weights, breathe)
      : leastMixture(meanProducts(missesOf(outOfFold), weights));
  return asShares(shares.map((share) => (share < NEGLIGIBLE ? 0 : share)));
}
