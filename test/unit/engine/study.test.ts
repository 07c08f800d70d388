import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { verdict } from '$shared/verdict';
import { Random } from '../../../src-main/engine/random';
import { column, counting, setup, tableOf, validate } from './study-support';

describe('bad designs are refused with their cause', () => {
  const x = column('x', counting(50));
  test.each([
    [tableOf(x, column('y', counting(50, 1))), {}, /"y" is constant/],
    [tableOf(x, column('y', Array(50).fill(NaN))), {}, /"y" has no values/],
    [tableOf(x), {}, /no column "y"/],
    [tableOf(column('y', counting(50))), {}, /No column is left/],
    [tableOf(x, column('y', counting(50, 2), ['a', 'b'])), { task: 'regression' }, /cannot be predicted as a number/],
    [
      tableOf(column('x', counting(600)), column('y', counting(600))),
      { task: 'classification' },
      /600 different values/,
    ],
    [tableOf(x, column('y', counting(50))), { folds: 1 }, /folds must be a whole number from 2/],
  ])('%#', async (table, design, message) => {
    await expect(setup(table, design)).rejects.toThrow(InputError);
    await expect(setup(table, design)).rejects.toThrow(message);
  });
});

test('a few recurring whole numbers are classes, and rows without a target are left out; both are told', async () => {
  const y = counting(100, 4).map((k) => 10 - 2 * k);
  const { study } = await setup(tableOf(column('x', counting(100)), column('y', y)));
  expect(study).toMatchObject({
    task: 'classification',
    classes: ['4', '6', '8', '10'],
    learningRows: 80,
    testRows: 20,
  });
  expect(study.notices[0].message).toMatch(/taken as classes/);
  const gaps = await setup(tableOf(column('x', counting(100)), column('y', counting(100).fill(NaN, 0, 10))));
  expect(gaps.study).toMatchObject({ task: 'regression', learningRows: 72, testRows: 18 });
  expect(gaps.study.notices[0].message).toMatch(/10 rows/);
});

test('a class that only the test file has counts as an error, and changes no model', async () => {
  const table = tableOf(column('y', counting(100, 2), ['a', 'b']), column('x', counting(100, 2)));
  const testOn = (y, levels) => tableOf(column('y', y, levels), column('x', [0, 1, 0, 1]));
  const plain = await validate(await setup(table, {}, testOn([0, 1, 0, 1], ['a', 'b'])), 'boosting');
  const made = await setup(table, {}, testOn([0, 1, 0, 2], ['a', 'b', 'c']));
  const result = await validate(made, 'boosting');
  expect(made.study.classes).toEqual(['a', 'b', 'c']);
  expect(result.test.confusion).toEqual([
    [2, 0, 0],
    [0, 1, 0],
    [0, 1, 0],
  ]);
  expect(result.details).toEqual(plain.details);
  expect(result.cv.metrics.logLoss).toEqual(plain.cv.metrics.logLoss);
});

test('on noise, a forest is perfect on its learning rows, and cross-validation is not fooled', async () => {
  const random = new Random(3, 'noise');
  const noise = (name) =>
    column(
      name,
      counting(300).map(() => random.next()),
    );
  const made = await setup(tableOf(column('y', counting(300, 2), ['a', 'b']), ...['a', 'b', 'c', 'd'].map(noise)));
  const [baseline, forest] = [await validate(made, 'baseline'), await validate(made, 'forest', { trees: 50 })];
  expect(forest.learning.metrics.error.value).toBe(0);
  expect(forest.cv.rows).toBe(240);
  expect(forest.cv.metrics.error.value).toBeGreaterThan(0.4);
  expect(baseline.cv.metrics.auc.value).toBe(0.5);
  const models = [
    { name: 'Baseline', kind: 'baseline', result: baseline },
    { name: 'Forest', kind: 'forest', result: forest },
  ];
  expect(verdict(models, made.study)).toMatch(/No model does better|not clearly better than the baseline/);
});
