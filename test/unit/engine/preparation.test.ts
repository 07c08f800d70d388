import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { columnsOf } from '../../../src-main/engine/learners/learner';
import { withLogTarget } from '../../../src-main/engine/learners/log-target';
import { predict } from '../../../src-main/engine/model/predict';
import { learnPreparation, prepare } from '../../../src-main/engine/prepare';
import { encode } from '../../../src-main/engine/prepare/encode';
import { termsOf } from '../../../src-main/engine/prepare/preparation';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { flawInPreparation } from '../../../src-main/io/model/forms/preparation';
import { datasetOf, inlineRun } from '../support';

const PLAIN = { scale: false, use: 'distances' };
const STANDARD = { scale: true, use: 'coefficients' };

const tableOf = (columns) => datasetOf(columns, Array((columns[0].cells ?? columns[0]).length).fill(0));

/** The matrix as a list of columns. */
function coded(preparation, { features, rows }) {
  const matrix = encode(preparation, features, rows, new Float64Array(rows.length * preparation.width), 'byColumn');
  return Array.from({ length: preparation.width }, (_, k) => [...matrix.slice(k * rows.length, (k + 1) * rows.length)]);
}

const namesOf = (preparation, data) => termsOf(preparation, columnsOf({ data })).map(({ name }) => name);
const near = (numbers, digits = 9) => numbers.map((number) => expect.closeTo(number, digits));

test('a missing number becomes the mean and is marked; a constant column has no term', () => {
  const data = tableOf([
    [1.5, NaN, 4.5],
    [7, 7, 7],
    [NaN, NaN, NaN],
    [2, NaN, 2],
  ]);
  const preparation = learnPreparation(data, PLAIN);
  expect(namesOf(preparation, data)).toEqual(['0', '0 is missing', '3 is missing']);
  expect(coded(preparation, data)).toEqual([
    [1.5, 3, 4.5],
    [0, 1, 0],
    [0, 1, 0],
  ]);
});

describe('a category', () => {
  const cells = [1, 1, 1, 1, 0, 0, 0, 2, 3, NaN, NaN, NaN];
  const data = tableOf([{ levels: 5, cells }]);

  test('has its rare levels pooled, and its commonest as the reference', () => {
    const options = { ...STANDARD, rareLevels: 3 };
    expect(namesOf(learnPreparation(data, options), data)).toEqual(['0 = 0', '0 is missing', '0: rare levels']);
  });

  test('sends a level that was not learned to the rare ones if they are many, or else to the commonest', () => {
    const fresh = tableOf([{ levels: 5, cells: [4, 2, 1] }]);
    const tenfold = tableOf([{ levels: 5, cells: Array(10).fill(cells).flat() }]);
    expect(coded(learnPreparation(tenfold, { ...PLAIN, rareLevels: 30 }), fresh).at(-1)).toEqual([1, 1, 0]);
    for (const options of [PLAIN, STANDARD, { ...STANDARD, rareLevels: 3 }])
      for (const [unseen, , commonest] of coded(learnPreparation(data, options), fresh)) expect(unseen).toBe(commonest);
  });

  test('keeps its 200 commonest levels', () => {
    const many = tableOf([{ levels: 500, cells: Array.from({ length: 2000 }, (_, row) => row % 500) }]);
    expect(learnPreparation(many, PLAIN).width).toBe(201);
  });
});

test('standardised terms have mean 0 and variance 1 by weight, in either layout', () => {
  const cell = fc.oneof({ weight: 5, arbitrary: fc.integer({ min: 0, max: 3 }) }, fc.constant(NaN));
  const row = fc.tuple(cell, cell, fc.integer({ min: 1, max: 5 }));
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 600, size: 'max' }), (rows) => {
      const [numbers, cells, weights] = [0, 1, 2].map((k) => rows.map((own) => own[k]));
      const data = {
        ...tableOf([numbers.map((x) => 1e6 + x), { levels: 4, cells }]),
        weights: toBlocks(Float64Array.from(weights)),
      };
      const preparation = learnPreparation(data, { ...STANDARD, rareLevels: 3 });
      expect(flawInPreparation(preparation, columnsOf({ data }))).toBeNull();
      const mean = (values) => values.reduce((sum, x, i) => sum + weights[i] * x, 0) / weights.reduce((a, b) => a + b);
      const columns = coded(preparation, data);
      for (const column of columns) expect([mean(column), mean(column.map((x) => x * x))]).toEqual(near([0, 1], 8));
      const byRow = encode(preparation, data.features, data.rows, new Float64Array(columns.flat().length), 'byRow');
      expect([...byRow]).toEqual(rows.flatMap((_, i) => columns.map((column) => column[i])));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('only a skewed column that is never negative is logged, whatever its units, and a lower cell stays finite', () => {
  const random = new Random(1, 'skew');
  const even = Array.from({ length: 500 }, () => random.next());
  const skewed = even.map((x, row) => (row % 10 ? Math.exp(8 * x) : 0));
  const data = tableOf([even, skewed, skewed.map((x) => x / 1024), skewed.map((x) => x - 1)]);
  const preparation = learnPreparation(data, { ...STANDARD, logColumns: 'skewed' });
  expect(namesOf(preparation, data)).toEqual(['0', 'log 1', 'log 2', '3']);
  const [, large, small] = coded(preparation, data);
  expect(small).toEqual(near(large));
  expect(coded(preparation, tableOf([[0], [-5], [-5], [0]]))[1]).toEqual([large[0]]);
});

test('principal components are those of the singular value decomposition, up to the rank', async () => {
  const random = new Random(1, 'components');
  const [a, b, c] = [0, 1, 2].map(() => Array.from({ length: 200 }, () => random.next()));
  const data = tableOf([a, a.map((x, i) => x + b[i]), c.map((x, i) => x + 3 * b[i]), a.map((x) => 2 * x)]);
  const standard = new Matrix(coded(learnPreparation(data, STANDARD), data)).transpose();
  const expected = standard.mmul(new SingularValueDecomposition(standard).rightSingularVectors);
  const preparation = await prepare(data, { ...STANDARD, components: 10 }, inlineRun(2));
  const components = coded(preparation, data);
  expect(components).toHaveLength(3);
  components.forEach((own, k) => expect(own.map(Math.abs)).toEqual(near(expected.getColumn(k).map(Math.abs), 6)));
});

describe('the logarithm of the target', () => {
  const fit = (learner, data, settings) => learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun());
  const logged = withLogTarget(resolveRecipe({ kind: 'baseline', settings: {} }).learner);

  test.each([[[1, 10, 100, 1000]], [[0, 0, 3, 50]]])('is corrected so that the mean of %j is met', async (target) => {
    const data = datasetOf([[1, 2, 3, 4]], target);
    const { predictor } = await fit(logged, data, { logTarget: 'true' });
    expect(predict(predictor, data.features, data.rows)[0]).toBeCloseTo(target.reduce((a, b) => a + b) / 4, 9);
  });

  test('is refused where the target is negative', async () => {
    await expect(fit(logged, datasetOf([[1, 2]], [-1, 2]), { logTarget: 'true' })).rejects.toThrow(/no logarithm/);
  });
});
