import { averageOf } from '$shared/numbers';
import { dot } from '../../../algebra/vectors';
import { Random } from '../../../random';
import { defineTask } from '../../../run';
import type { Leaves } from './leaves';

const AXES = 2;
/** More vectors than axes are followed, since the error falls with the gap to the first that is left out. */
const VECTORS = 8;
const MOST_ROUNDS = 60;
/** Of an axis's residual, as a share of the largest eigenvalue. It is about a pixel. */
const TOLERANCE = 1e-3;

type Vector = Float64Array;

function addTo(to: Vector, factor: number, from: Vector): Vector {
  for (let i = 0; i < to.length; i++) to[i] += factor * from[i];
  return to;
}

function centred(vector: Vector): Vector {
  const mean = averageOf(vector);
  return vector.map((value) => value - mean);
}

/** The matrix of proximities times a vector: in each tree, a row gets the sum over its leaf. */
function proximityTimes({ rows, trees, order, starts, ends }: Leaves, vector: Vector): Vector {
  const product = new Float64Array(rows);
  const running = new Float64Array(rows + 1);
  for (let offset = 0; offset < trees * rows; offset += rows) {
    for (let at = 0, sum = 0; at < rows; at++) running[at + 1] = sum += vector[order[offset + at]];
    for (let row = 0; row < rows; row++) product[row] += running[ends[offset + row]] - running[starts[offset + row]];
  }
  return product.map((sum) => sum / trees);
}

/** Gram-Schmidt. A vector that adds no direction is dropped. */
function orthonormal(vectors: Vector[]): Vector[] {
  const basis: Vector[] = [];
  for (const given of vectors) {
    const vector = given.slice();
    for (const earlier of basis) addTo(vector, -dot(vector, earlier), earlier);
    const length = Math.sqrt(dot(vector, vector));
    if (length > 1e-7) basis.push(vector.map((value) => value / length));
  }
  return basis;
}

/** Jacobi's method: turns pairs of vectors, and their images with them, until no image has a part along another vector. */
function diagonalise(basis: Vector[], images: Vector[]): void {
  for (let sweep = 0; sweep < 4; sweep++) {
    for (let p = 0; p < basis.length; p++) {
      for (let q = p + 1; q < basis.length; q++) {
        // This angle also puts the larger eigenvalue first.
        const angle = Math.atan2(2 * dot(basis[p], images[q]), dot(basis[p], images[p]) - dot(basis[q], images[q])) / 2;
        const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
        for (const { [p]: a, [q]: b } of [basis, images]) {
          for (let i = 0; i < a.length; i++) {
            const turned = cosine * a[i] + sine * b[i];
            b[i] = cosine * b[i] - sine * a[i];
            a[i] = turned;
          }
        }
      }
    }
  }
}

/**
 * Classical scaling, with 1 - proximity as the squared distance: the leading eigenvectors of half the doubly centred
 * proximities, found by subspace iteration. An axis is all zero where the rows span fewer dimensions.
 */
export const scalingTask = defineTask('forest.scaling', ({ leaves }: { leaves: Leaves }, context) => {
  const { rows } = leaves;
  const random = new Random(0, 'scaling');
  let basis: Vector[] = [];
  let images: Vector[] = Array.from({ length: VECTORS }, () =>
    centred(new Float64Array(rows).map(() => random.next())),
  );
  let values: number[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    basis = orthonormal(images);
    images = basis.map((vector) => {
      context.advance(1 / (MOST_ROUNDS * VECTORS));
      return centred(proximityTimes(leaves, vector));
    });
    diagonalise(basis, images);
    values = basis.slice(0, AXES).map((vector, axis) => Math.max(0, dot(vector, images[axis])));
    const residuals = values.map((value, axis) => addTo(images[axis].slice(), -value, basis[axis]));
    if (residuals.every((residual) => Math.sqrt(dot(residual, residual)) <= TOLERANCE * values[0])) break;
  }
  const ones = new Float64Array(rows).fill(1);
  const trace = rows - dot(ones, proximityTimes(leaves, ones)) / rows;
  return Array.from({ length: AXES }, (_, axis) => {
    const value = values[axis] ?? 0;
    if (value < 1e-9) return { coordinates: new Float64Array(rows), share: 0 };
    return { coordinates: basis[axis].map((part) => part * Math.sqrt(value / 2)), share: value / trace };
  });
});
