import { covariance, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { principalDirections } from '../../../src-main/engine/algebra/principal';
import { Random } from '../../../src-main/engine/random';

function matrixOf(rows: number, width: number) {
  const random = new Random(1, 'test');
  return Float64Array.from({ length: rows * width }, (_, i) => 5 + random.next() * 0.8 ** (i % width));
}

test.each([
  [301, 7, 7],
  [301, 41, 3],
  [25, 101, 5],
])('principal directions of %i x %i equal the eigenvectors of the covariance', (rows, width, count) => {
  const matrix = matrixOf(rows, width);
  const { directions, variances } = principalDirections(matrix, width, count, { seed: 1 });
  const exact = new EigenvalueDecomposition(covariance(Matrix.from1DArray(rows, width, matrix)), {
    assumeSymmetric: true,
  });
  const cosines = Matrix.from1DArray(count, width, directions).mmul(exact.eigenvectorMatrix);
  for (let k = 0; k < count; k++) {
    expect(variances[k]).toBeCloseTo(exact.realEigenvalues[width - 1 - k], 10);
    expect(Math.abs(cosines.get(k, width - 1 - k))).toBeCloseTo(1, 10);
  }
});

test.each([
  ['few rows', matrixOf(3, 300)],
  ['equal rows', new Float64Array(900).fill(2)],
])('directions are orthonormal with %s and one iteration', (_, matrix) => {
  const { directions } = principalDirections(matrix, 300, 20, { seed: 1, mostIterations: 1 });
  const basis = Matrix.from1DArray(20, 300, directions);
  expect(basis.mmul(basis.transpose()).sub(Matrix.eye(20)).norm()).toBeLessThan(1e-12);
});
