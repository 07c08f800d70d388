import { EigenvalueDecomposition } from 'ml-matrix';
import { sumOf } from '$shared/numbers';
import { factorise, isLeftOut, solve } from '../../algebra/cholesky';
import { addProducts, rowsOf } from '../../algebra/product';
import { addMultiple, dot } from '../../algebra/vectors';
import { defineTask, type TaskContext } from '../../run';
import { total } from '../linear/curvature';
import { batchesOf, widthOf, type Problem } from '../linear/problem';

/** By class that is present: its weight, and then the weighted sum of each term. */
export const classSumsTask = defineTask('lda.sums', ({ problem }: { problem: Problem }, context): Float64Array => {
  const [width, classes] = [widthOf(problem), problem.response.present.length];
  const sums = new Float64Array(classes * width);
  for (const { count, values, target, weights } of batchesOf(problem, context)) {
    const members = new Float64Array(classes * count);
    for (let row = 0; row < count; row++) members[target[row] * count + row] = weights[row];
    addProducts(rowsOf(members, classes, count), rowsOf(values, width, count), sums);
  }
  return sums;
});

/** With fewer rows than this for each term, `auto` shrinks. */
const AMPLE_ROWS = 10;
/** The least share of a term's variance that is taken to lie within the classes, so that a perfect separator has a finite weight. */
const FLOOR = 1e-9;

interface Input {
  /** Parts of the products of the terms, and of the sums by class. Term 0 is the intercept's. */
  gram: Float64Array[];
  sums: Float64Array[];
  priors: number[];
  rows: number;
  shrinkage: number | 'auto';
}

export interface Analysis {
  /** The parameters of each class's log-odds against the first, as a linear model has them. */
  point: Float64Array;
  shrinkage: number;
  /** Strongest first. A direction has an offset in place 0, and a weight for each term. */
  axes: { share: number; direction: Float64Array }[];
  means: Float64Array[];
  /** By term: its standard deviation within a class. */
  deviations: Float64Array;
  collinear: number[];
  separating: number[];
}

/** The oracle approximating shrinkage of Chen and others (2010), for the matrix of correlations. */
function estimateShrinkage(within: Float64Array, deviations: Float64Array, freedom: number): number {
  const width = deviations.length;
  const terms = width - 1;
  let squares = 0;
  for (let i = 1; i < width; i++)
    for (let j = 1; j < i; j++) squares += 2 * (within[i * width + j] / (deviations[i] * deviations[j])) ** 2;
  return Math.min(1, ((1 - 2 / terms) * (squares + terms) + terms ** 2) / ((freedom + 1 - 2 / terms) * squares)) || 1;
}

/** The eigenvectors of the classes' small matrix of whitened distances give those of the terms' large one. */
function axesOf(
  gaps: Float64Array[],
  weights: Float64Array[],
  priors: number[],
  centre: Float64Array,
): Analysis['axes'] {
  const roots = priors.map(Math.sqrt);
  const between = gaps.map((gap, k) => weights.map((weight, l) => roots[k] * roots[l] * dot(gap, weight)));
  const { realEigenvalues: values, eigenvectorMatrix } = new EigenvalueDecomposition(between, {
    assumeSymmetric: true,
  });
  const sum = sumOf(values);
  const strongest = [...values.keys()]
    .filter((axis) => values[axis] > 1e-10 * sum)
    .sort((a, b) => values[b] - values[a]);
  return strongest.slice(0, priors.length - 1).map((axis) => {
    const vector = eigenvectorMatrix.getColumn(axis);
    // The first class lies on the low side.
    const factor = (vector[0] > 0 ? -1 : 1) / Math.sqrt(values[axis]);
    const direction = new Float64Array(centre.length);
    weights.forEach((weight, k) => addMultiple(direction, factor * roots[k] * vector[k], weight));
    direction[0] = -dot(direction, centre);
    return { share: values[axis] / sum, direction };
  });
}

function analyse({ gram, sums: parts, priors, rows, shrinkage: given }: Input, context: TaskContext): Analysis {
  const sums = total(parts);
  const width = sums.length / priors.length;
  const means = priors.map((_, k) => sums.subarray(k * width, (k + 1) * width).map((sum) => sum / sums[k * width]));
  const freedom = Math.max(1, rows - priors.length);
  const within = total(gram);
  const scarce = given === 'auto' ? rows < AMPLE_ROWS * (width - 1) : given === 0 && freedom < width - 1;
  // Shrinkage shares the weight among collinear terms. Without it, all but the first have to go.
  const whole =
    scarce || (given !== 'auto' && given > 0) ? null : factorise(within.slice(), width, () => false, context);
  const isCollinear = (term: number): boolean => whole !== null && isLeftOut(whole, term);

  const separating: number[] = [];
  const deviations = new Float64Array(width);
  for (let i = 1; i < width; i++) {
    const row = within.subarray(i * width, i * width + i + 1);
    const floor = (FLOOR * row[i]) / freedom;
    means.forEach((mean, k) => addMultiple(row, -sums[k * width + i], mean.subarray(0, i + 1)));
    for (let j = 0; j <= i; j++) row[j] /= freedom;
    if (row[i] < floor && !isCollinear(i)) separating.push(i);
    deviations[i] = Math.sqrt((row[i] = Math.max(0, row[i]) + floor));
  }
  const shrinkage = scarce ? estimateShrinkage(within, deviations, freedom) : given === 'auto' ? 0 : given;
  for (let i = 1; i < width; i++) for (let j = 1; j < i; j++) within[i * width + j] *= 1 - shrinkage;
  const factor = factorise(within, width, (term) => term === 0 || isCollinear(term), context);

  const centre = new Float64Array(width);
  means.forEach((mean, k) => addMultiple(centre, priors[k], mean));
  const gaps = means.map((mean) => mean.map((value, term) => value - centre[term]));
  const weights = gaps.map((gap) => solve(factor, gap.slice()));
  const intercepts = weights.map((weight, k) => Math.log(priors[k]) - dot(weight, centre) - dot(weight, gaps[k]) / 2);
  const point = new Float64Array((priors.length - 1) * width);
  for (let k = 1; k < priors.length; k++) {
    point.set(
      weights[k].map((weight, term) => weight - weights[0][term]),
      (k - 1) * width,
    );
    point[(k - 1) * width] = intercepts[k] - intercepts[0];
  }
  const collinear = [...deviations.keys()].filter(isCollinear);
  return { point, shrinkage, axes: axesOf(gaps, weights, priors, centre), means, deviations, collinear, separating };
}

export const analyseTask = defineTask('lda.analyse', analyse);
