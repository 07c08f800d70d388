import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { Random } from '../random';
import type { TaskContext } from '../run';
import { addProducts, columnsOf, rowsOf } from './product';
import { dot } from './vectors';

export interface Principal {
  /** Of the columns. */
  means: Float64Array;
  /** One after another, the strongest first. They are orthonormal however early the iteration stopped. */
  directions: Float64Array;
  /** Along each, with `rows - 1` as the divisor. */
  variances: Float64Array;
}

export interface Convergence {
  seed: number;
  /** It stops once no direction's residual is above this share of the largest variance. */
  tolerance?: number;
  /** Two give directions that hold nearly as much variance as the true ones. */
  mostIterations?: number;
}

/** Directions that are followed beyond those wanted, which speeds up the last of them. */
const SPARE = 9;
const CHUNK_ROWS = 192;
const WIDEST_COVARIANCE = 2000;

const split = (values: Float64Array, width: number): Float64Array[] =>
  Array.from({ length: values.length / width }, (_, i) => values.subarray(i * width, (i + 1) * width));

/** Gram-Schmidt, repeated where a pass cancels much. A vector that depends on the earlier ones is replaced by a random one. */
function orthonormalise(basis: Float64Array, width: number, random: Random, context?: TaskContext): Float64Array {
  split(basis, width).forEach((vector, place, vectors) => {
    const largest = vector.reduce((most, cell) => Math.max(most, Math.abs(cell)), 0);
    for (let i = 0; i < width; i++) vector[i] /= largest;
    for (let kept = 0; !(kept > 0.01);) {
      const before = dot(vector, vector);
      for (let earlier = 0; earlier < place; earlier++) {
        const other = vectors[earlier];
        const shared = dot(vector, other);
        for (let i = 0; i < width; i++) vector[i] -= shared * other[i];
      }
      const length = Math.sqrt(dot(vector, vector));
      kept = length ** 2 / before;
      for (let i = 0; i < width; i++) vector[i] = kept > 1e-28 ? vector[i] / length : random.next() - 0.5;
    }
    context?.advance(0);
  });
  return basis;
}

/** Gives a function that multiplies `size` vectors by the centred matrix's cross-product with itself. */
function scatterOf(
  matrix: ArrayLike<number>,
  means: Float64Array,
  size: number,
  iterations: number,
  context?: TaskContext,
): (basis: Float64Array) => Float64Array {
  const width = means.length;
  const rows = matrix.length / width;
  const chunk = new Float64Array(Math.min(rows, CHUNK_ROWS) * width);
  function overChunks(length: number, add: (count: number, sum: Float64Array) => void): Float64Array {
    const sum = new Float64Array(length);
    for (let start = 0; start < rows; start += CHUNK_ROWS) {
      const count = Math.min(CHUNK_ROWS, rows - start);
      for (let row = 0; row < count; row++)
        for (let i = 0; i < width; i++) chunk[row * width + i] = matrix[(start + row) * width + i] - means[i];
      add(count, sum);
      context?.advance(0);
    }
    return sum;
  }
  if (width <= Math.min(WIDEST_COVARIANCE, rows, 2 * size * iterations)) {
    const scatter = overChunks(width * width, (count, sum) =>
      addProducts(columnsOf(chunk, count, width), columnsOf(chunk, count, width), sum),
    );
    return (basis) => addProducts(rowsOf(basis, size, width), rowsOf(scatter, width, width));
  }
  return (basis) =>
    overChunks(basis.length, (count, sum) => {
      const scores = addProducts(rowsOf(basis, size, width), rowsOf(chunk, count, width));
      addProducts(rowsOf(scores, size, count), columnsOf(chunk, count, width), sum);
    });
}

/** The eigenvalues within the basis, largest first, and as rows the mixtures of its vectors that have them. */
function rayleighRitz(
  basis: Float64Array,
  image: Float64Array,
  width: number,
): { values: number[]; mixtures: Float64Array } {
  const size = basis.length / width;
  const small = Matrix.from1DArray(size, size, addProducts(rowsOf(basis, size, width), rowsOf(image, size, width)));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(small, { assumeSymmetric: true });
  return {
    values: realEigenvalues.reverse(),
    mixtures: Float64Array.from(eigenvectorMatrix.transpose().flipColumns().to1DArray()),
  };
}

/**
 * The leading `count` principal directions of a row-major matrix of finite numbers, or `width` of them if that is fewer,
 * by subspace iteration. The matrix need not be centred. The largest cell of each direction is positive.
 */
export function principalDirections(
  matrix: ArrayLike<number>,
  width: number,
  count: number,
  { seed, tolerance = 1e-9, mostIterations = 100 }: Convergence,
  context?: TaskContext,
): Principal {
  const rows = matrix.length / width;
  const means = new Float64Array(width);
  for (let row = 0; row < rows; row++) for (let i = 0; i < width; i++) means[i] += matrix[row * width + i] / rows;
  const [wanted, size] = [Math.min(count, width), Math.min(count + SPARE, width)];
  if (wanted === 0) return { means, directions: new Float64Array(), variances: new Float64Array() };

  const random = new Random(seed, 'principal');
  const scatter = scatterOf(matrix, means, size, mostIterations, context);
  let next: Float64Array = new Float64Array(size * width).map(() => random.next() - 0.5);
  for (let iteration = 1; ; iteration++) {
    const basis = orthonormalise(next, width, random, context);
    next = scatter(basis);
    if (tolerance === 0 && iteration < mostIterations) continue;
    const { values, mixtures } = rayleighRitz(basis, next, width);
    const directions = addProducts(rowsOf(mixtures, wanted, size), columnsOf(basis, size, width));
    next = addProducts(rowsOf(mixtures, size, size), columnsOf(next, size, width));
    const settled = (cell: number, i: number): boolean =>
      Math.abs(next[i] - values[Math.floor(i / width)] * cell) <= tolerance * values[0];
    if (iteration < mostIterations && !directions.every(settled)) continue;
    for (const direction of split(directions, width)) {
      const sign = Math.sign(direction.reduce((most, cell) => (Math.abs(cell) > Math.abs(most) ? cell : most)));
      for (let i = 0; i < width; i++) direction[i] *= sign;
    }
    return {
      means,
      directions,
      variances: Float64Array.from(values.slice(0, wanted), (value) => Math.max(value, 0) / (rows - 1 || 1)),
    };
  }
}
