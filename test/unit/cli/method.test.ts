import { expect, test } from 'vitest';
import { times } from '../numbers';
import { commandLine } from './support';

const { read, write, coppice, json, lines } = commandLine();

test('weights count in the fit and in the test file, and scoring does not need them', () => {
  write('weighted.csv', 'x,y,w\n1,10,3\n1,20,1\n2,99,0\n2,77,\n');
  write('weighted-test.csv', 'w,x,y\n1,1,12.5\n3,1,14.5\n');
  write('new.csv', 'x\n1\n');
  const { test, rows, weight, warnings } = json(
    'train weighted.csv --target y --task regression --weight W --model tree --test weighted-test.csv --out w.model',
  );
  expect([weight, rows, test.mae]).toEqual(['w', { learning: 2, test: 2 }, 1.5]);
  expect(warnings).toContain('Left out 2 rows of the table whose weight "w" is zero or missing.');
  json('predict w.model new.csv --out w.csv');
  expect(lines('w.csv')).toEqual([['1', '12.5']]);
});

test.each([
  ['1,a,1\n2,b,-2\n3,a,1', 'The weight "w" must not be negative, but row 2 of the table has -2.'],
  ['1,a,1\n2,b,2\n3,a,heavy', 'The weight "w" must be a number, but row 3 of the table has "heavy".'],
  ['1,a,0\n2,b,0\n3,a,0', 'The weight "w" is zero or missing in every row of the table.'],
])('bad weights are refused: %j', (body, message) => {
  write('bad.csv', `x,y,w\n${body}\n`);
  const { status, stderr } = coppice('train bad.csv --target y --weight w --model tree');
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('costs decide the predicted class in the figures and in a saved model', () => {
  write('loans.csv', `x,y\n${times(200, (row) => `1,${row % 5 ? 'good' : 'bad'}\n`).join('')}`);
  const costs = ['--set', 'costs=bad as good:10'];
  const { models } = json('compare loans.csv --target y --models tree --report loans.html', ...costs);
  const { learning, cv, test } = models.find(({ model }) => model === 'tree');
  expect([learning.error, cv.error, test.error]).toEqual([0.8, 0.8, 0.8]);
  expect(read('loans.html')).toContain('bad taken for good: 10; any other: 1');
  json('train loans.csv --target y --model tree --out loans.model', ...costs);
  json('predict loans.model loans.csv --out scored.csv');
  expect(lines('scored.csv')[0].slice(2)).toEqual(['bad', '0.2', '0.8']);
});

test('an ordinal column is cut by its order, and a column of categories anywhere', () => {
  write('sizes.csv', `size,y\n${times(90, (row) => ['elm,0.5\n', 'oak,10.5\n', 'ash,2.5\n'][row % 3]).join('')}`);
  const fit = 'train sizes.csv --target y --task regression --model tree --set maxDepth=1 --test sizes.csv';
  expect(json(fit).test.mae).toBeCloseTo(2 / 3, 9);
  expect(json(`${fit} --order size=elm,oak,ash`).test.mae).toBeCloseTo(8 / 3, 9);
});

test('flags choose the scheme, and one that would do nothing is refused', () => {
  write(
    'visits.csv',
    `patient,x,y\n${times(60, (row) => `p${row % 20},${row % 3},${row % 9 ? 'well' : 'ill'}\n`).join('')}`,
  );
  const start = 'compare visits.csv --target y --models tree';
  const { stdout, stderr } = coppice(`${start} --group PATIENT --cv 4`);
  expect(stdout).toMatch(/from 1 column: 48 learning rows[^]*4-fold cross-validation grouped by patient/);
  expect(stderr).toMatch(/never predicted the class "ill"/);
  expect(json(`${start} --held-out 0.5 --repeats 3`)).toMatchObject({
    scheme: { kind: 'random', share: 0.5 },
    folds: 3,
  });
  expect(coppice(`${start} --scheme halves --cv 4`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--cv does not apply/),
  });
});

test('a sweep lists each value, and names the one that does not suit', () => {
  write(
    'steps.csv',
    `x,y\n${Array.from({ length: 60 }, (_, row) => `${row % 20},${row % 20 < 10 ? 'a' : 'b'}\n`).join('')}`,
  );
  const { points, best, warnings } = json('sweep steps.csv --target y --model tree --over minLeaf=2,30,500');
  expect(points.map(({ training }) => training?.value > 0.4)).toEqual([false, true, false]);
  expect([best, points[0].validation.splits.length]).toEqual([2, 5]);
  expect(warnings).toEqual([
    expect.stringContaining('gives the target away'),
    'Skipped 500: A split learns from only about 38 rows.',
  ]);
});
