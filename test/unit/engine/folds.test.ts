import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src-main/engine/random';
import { assignFolds, holdOut, splitOffFold } from '../../../src-main/engine/validation/folds';
import { datasetOf } from '../support';

const labels = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 10, maxLength: 200, size: 'max' });
const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test('folds cover every row once, and are level overall and in each class', () => {
  fc.assert(
    fc.property(labels, fc.integer({ min: 2, max: 10 }), (target, folds) => {
      const data = datasetOf([], target, 4);
      const foldOf = assignFolds(data, folds, new Random(1, 'folds'));
      const splits = Array.from({ length: folds }, (_, fold) => splitOffFold(data.rows, foldOf, fold));
      expect(Int32Array.from(splits.flatMap(({ heldOut }) => [...heldOut])).sort()).toEqual(data.rows);
      for (const { kept, heldOut } of splits) expect(kept).toEqual(data.rows.filter((row) => !heldOut.includes(row)));
      expect(spread(splits.map(({ heldOut }) => heldOut.length))).toBeLessThanOrEqual(1);
      for (let k = 0; k < 4; k++)
        expect(
          spread(splits.map(({ heldOut }) => heldOut.filter((row) => target[row] === k).length)),
        ).toBeLessThanOrEqual(1);
    }),
    { seed: 1 },
  );
});

test('the test rows are a share of each class, and leave every class a row to learn from', () => {
  fc.assert(
    fc.property(labels, fc.constantFrom(0.1, 0.2, 0.5), (target, share) => {
      const { kept, heldOut } = holdOut(datasetOf([], target, 4), share, new Random(1, 'test'));
      expect(new Set(Array.from(kept, (row) => target[row]))).toEqual(new Set(target));
      for (let k = 0; k < 4; k++) {
        const held = heldOut.filter((row) => target[row] === k).length;
        expect(Math.abs(held - share * target.filter((y) => y === k).length)).toBeLessThan(2);
      }
    }),
    { seed: 2 },
  );
});

test('a sorted table is shuffled, differently for each seed', () => {
  const data = datasetOf(
    [],
    Array.from({ length: 1000 }, (_, row) => row),
  );
  const [first, second] = [1, 2].map((seed) => holdOut(data, 0.2, new Random(seed, 'test')).heldOut);
  expect(first.length).toBe(200);
  expect(first.filter((row) => row < 500).length).toBeGreaterThan(75);
  expect(first.filter((row) => second.includes(row)).length).toBeLessThan(65);
});
