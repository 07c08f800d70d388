import type { Slope } from '../../algebra/minimise';
import { addGram, addProducts, columnsOf, rowsOf } from '../../algebra/product';
import { addMultiple } from '../../algebra/vectors';
import { sharedArray } from '../../memory';
import { defineTask, type Run } from '../../run';
import { BATCH_ROWS, batchesOf, inParts, scoresOf, widthOf, type Batch, type Problem } from './problem';

interface Place {
  problem: Problem;
  point: Float64Array;
}

/** By score, then by row. */
export function scoreBatch({ values, count }: Batch, point: Float64Array, width: number): Float64Array {
  const scores = point.length / width;
  if (scores !== 1) return addProducts(rowsOf(point, scores, width), columnsOf(values, width, count));
  const sums = new Float64Array(count);
  let term = 0;
  // Four terms at a time, since fetching and storing a sum costs more than adding to it.
  for (; term + 4 <= width; term += 4) {
    const [a, b, c, d] = [point[term], point[term + 1], point[term + 2], point[term + 3]];
    for (let row = 0, at = term * count; row < count; row++, at++)
      sums[row] =
        sums[row] + a * values[at] + b * values[at + count] + c * values[at + 2 * count] + d * values[at + 3 * count];
  }
  for (; term < width; term++) {
    const coefficient = point[term];
    for (let row = 0, at = term * count; row < count; row++) sums[row] += coefficient * values[at + row];
  }
  return sums;
}

/** Turns scores into the probabilities of all classes but the reference, in place. Gives each row's log loss. */
function toProbabilities(scores: Float64Array, { count, target }: Batch, reference?: Float64Array): Float64Array {
  const losses = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    let top = 0;
    for (let at = row; at < scores.length; at += count) if (scores[at] > top) top = scores[at];
    const own = target[row] ? scores[(target[row] - 1) * count + row] : 0;
    const first = Math.exp(-top);
    let total = first;
    for (let at = row; at < scores.length; at += count) total += scores[at] = Math.exp(scores[at] - top);
    for (let at = row; at < scores.length; at += count) scores[at] /= total;
    if (reference) reference[row] = first / total;
    losses[row] = Math.log(total) + (top - own);
  }
  return losses;
}

export interface Loss extends Slope {
  /** The sums of the weights, and of the squares of the rows' losses by weight. */
  weight: number;
  squares: number;
}

/** The loss is half the squared error, or the log loss, summed by weight. */
const lossTask = defineTask('linear.loss', ({ problem, point }: Place, context): Loss => {
  const width = widthOf(problem);
  const loss = { value: 0, weight: 0, squares: 0, gradient: new Float64Array(point.length) };
  for (const batch of batchesOf(problem, context)) {
    const { count, values, target, weights } = batch;
    const misses = scoreBatch(batch, point, width);
    const losses = problem.data.classes ? toProbabilities(misses, batch) : null;
    for (let row = 0; row < count; row++) {
      if (!losses) misses[row] -= target[row];
      else if (target[row]) misses[(target[row] - 1) * count + row] -= 1;
      const own = losses ? losses[row] : misses[row] ** 2 / 2;
      loss.value += weights[row] * own;
      loss.squares += weights[row] * own * own;
      loss.weight += weights[row];
      for (let at = row; at < misses.length; at += count) misses[at] *= weights[row];
    }
    addProducts(rowsOf(misses, point.length / width, count), rowsOf(values, width, count), loss.gradient);
  }
  return loss;
});

/** Roughly, in multiplications. Coding a cell, and taking an exponential, each cost as much as many of them. */
export const lossWork = (problem: Problem): number =>
  widthOf(problem) * (20 + 2 * scoresOf(problem)) + 100 * scoresOf(problem);

export async function lossAt(problem: Problem, point: Float64Array, run: Run): Promise<Loss> {
  const parts = await inParts(run, lossTask, { problem, point }, { work: lossWork(problem) });
  return parts.reduce((sum, { value, weight, squares, gradient }) => {
    addMultiple(sum.gradient, 1, gradient);
    return { ...sum, value: sum.value + value, weight: sum.weight + weight, squares: sum.squares + squares };
  });
}

const reachTask = defineTask('linear.reach', ({ problem, point }: Place, context): number => {
  let reach = 0;
  for (const batch of batchesOf(problem, context))
    for (const score of scoreBatch(batch, point, widthOf(problem))) reach = Math.max(reach, Math.abs(score));
  return reach;
});

/** The most that a step changes any score of any row. */
export const reachOf = async (problem: Problem, point: Float64Array, run: Run): Promise<number> =>
  Math.max(...(await inParts(run, reachTask, { problem, point }, { work: lossWork(problem) })));

/** Adds up the products of terms over chosen rows of a batch, each with a weight of its own. */
class Crossing {
  private readonly rows = new Int32Array(BATCH_ROWS);
  private readonly roots = new Float64Array(BATCH_ROWS);
  private readonly packed: Float64Array;
  private chosen = 0;

  constructor(private readonly width: number) {
    this.packed = new Float64Array(width * BATCH_ROWS);
  }

  choose(row: number, weight: number): void {
    this.rows[this.chosen] = row;
    this.roots[this.chosen++] = Math.sqrt(weight);
  }

  addTo(sums: Float64Array, { values, count }: Batch): void {
    const { rows, roots, packed, chosen, width } = this;
    for (let term = 0, at = 0; term < width; term++)
      for (let i = 0; i < chosen; i++) packed[at++] = roots[i] * values[term * count + rows[i]];
    addGram(rowsOf(packed, width, chosen), sums);
    this.chosen = 0;
  }
}

const gramTask = defineTask('linear.gram', ({ problem }: { problem: Problem }, context): Float64Array => {
  const width = widthOf(problem);
  const sums = sharedArray('f64', width * width);
  const crossing = new Crossing(width);
  for (const batch of batchesOf(problem, context)) {
    batch.weights.forEach((weight, row) => crossing.choose(row, weight));
    crossing.addTo(sums, batch);
  }
  return sums;
});

/** Parts that add up to the weighted products of the terms, in their lower triangles. */
export function gramParts(problem: Problem, run: Run): Promise<Float64Array[]> {
  const cells = widthOf(problem) ** 2;
  return inParts(run, gramTask, { problem }, { work: cells / 2 + lossWork(problem), cells });
}

const pairsAmong = (problem: Problem): number => (scoresOf(problem) * (scoresOf(problem) + 1)) / 2;

/**
 * The curvature of the log loss is a sum over pairs of classes, of the products of the terms weighted by the two
 * probabilities. With many classes most such weights are tiny. A rough pass drops those below `least`, except in the
 * pairs of a row's own class, which keep the rank whole.
 */
const curvatureTask = defineTask('linear.curvature', (input: Place & { least: number }, context): Float64Array => {
  const { problem, point, least } = input;
  const width = widthOf(problem);
  const sums = sharedArray('f64', pairsAmong(problem) * width * width);
  const crossing = new Crossing(width);
  for (const batch of batchesOf(problem, context)) {
    const { count, target, weights } = batch;
    const chances = new Float64Array((scoresOf(problem) + 1) * count);
    chances.set(scoreBatch(batch, point, width), count);
    toProbabilities(chances.subarray(count), batch, chances);
    for (let high = 1, pair = 0; high * count < chances.length; high++) {
      for (let low = 0; low < high; low++, pair++) {
        for (let row = 0; row < count; row++) {
          const both = chances[high * count + row] * chances[low * count + row];
          if (both >= least || target[row] === high || target[row] === low) crossing.choose(row, weights[row] * both);
        }
        crossing.addTo(sums.subarray(pair * width * width), batch);
      }
    }
  }
  return sums;
});

/** Parts that add up to a lower triangle for each pair of classes: 1 with 0, 2 with 0, 2 with 1 and so on. */
export function curvatureParts(
  problem: Problem,
  point: Float64Array,
  least: number,
  run: Run,
): Promise<Float64Array[]> {
  const cells = pairsAmong(problem) * widthOf(problem) ** 2;
  return inParts(run, curvatureTask, { problem, point, least }, { work: cells / 2 + lossWork(problem), cells });
}

export const PASS_TASKS = [lossTask, reachTask, gramTask, curvatureTask];
