import { expect, test } from 'vitest';
import { Random } from '../../../src-main/engine/random';
import { times } from '../numbers';
import { commandLine } from './support';

const { write, coppice, json, lines } = commandLine();
const random = new Random(1, 'rows');
const table = (rows) =>
  [
    'x,status,price',
    ...times(rows, () => random.next()).map(
      (x) => `${x},${random.next() < x ** 2 ? 'bad' : 'good'},${(1 + 9 * x) * (0.5 + random.next())}`,
    ),
  ].join('\n');
write('learn.csv', table(400));
write('test.csv', table(400));

test('the threshold that compare reports is the one that train saves and predict applies', () => {
  const flags = 'learn.csv --target status --ignore price --test test.csv --threshold auto --costs';
  const [baseline, linear] = json(`compare --models linear ${flags}`, 'bad as good:5').models;
  const trained = json(`train --model linear --out status.model ${flags}`, 'bad as good:5');
  expect([trained.positive, trained.threshold, trained.test]).toEqual(['bad', linear.threshold, linear.test]);
  expect(trained.threshold).toBeLessThan(0.35);
  expect(baseline.test.recall).toBe(1);

  json('predict status.model test.csv --out status.csv');
  const rows = lines('status.csv');
  expect(rows.map((row) => row[3])).toEqual(rows.map((row) => (row[4] >= trained.threshold ? 'bad' : 'good')));
  const costs = rows.map(([, actual, , predicted]) => (actual === predicted ? 0 : actual === 'bad' ? 5 : 1));
  expect(costs.reduce((sum, cost) => sum + cost) / rows.length).toBeCloseTo(trained.test.cost, 12);
});

test('predict writes the intervals whose coverage train reported', () => {
  const [{ level, coverage, meanWidth }] = json(
    'train learn.csv --target price --model linear --test test.csv --out price.model --intervals',
  ).predictionIntervals;
  json('predict price.model test.csv --out price.csv');
  const rows = lines('price.csv').map((row) => row.map(Number));
  expect(rows.filter(([, , price, , lower, upper]) => lower <= price && price <= upper).length / 400).toBe(coverage);
  expect(rows.reduce((sum, row) => sum + row[5] - row[4], 0) / 400).toBeCloseTo(meanWidth, 10);
  expect(level).toBe(0.9);
  expect(Math.abs(coverage - level)).toBeLessThan(0.06);
});

test.each([
  ['--target status --intervals 95%', 'intervals are for numbers'],
  ['--target price --threshold 0.3', '--threshold is for two classes'],
])('train refuses %s', (flags, message) => {
  const { status, stderr } = coppice(`train learn.csv --model baseline ${flags}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
