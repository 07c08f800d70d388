import { describe, expect, test } from 'vitest';
import { extentOf, whyUnsuited } from '$shared/extent';
import { LEARNERS } from '$shared/learners';
import { parseSetting } from '$shared/settings';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { datasetOf, inlineRun } from '../support';

const random = new Random(1, 'linear');
const draw = (rows, cell = () => random.next() - 0.5) => Array.from({ length: rows }, (_, row) => cell(row));

async function fit(kind, data, given = {}, threads = 1) {
  const { learner, settings } = resolveRecipe({ kind, settings: given });
  const fitted = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun(threads));
  const score = ({ features, rows }) => predict(fitted.predictor, features, rows);
  return { ...fitted.details, score };
}

const meanSquare = (values, others) =>
  values.reduce((sum, value, i) => sum + (value - others[i]) ** 2, 0) / values.length;

describe('awkward tables', () => {
  test.each(['linear', 'lda'])('%s names a collinear column, which changes no prediction', async (kind) => {
    const [a, b] = [draw(100), draw(100)];
    const target = a.map((x) => +(x + random.next() > 0.5));
    const [plain, doubled] = [
      datasetOf([a, b], target, 2),
      datasetOf([a, b, a.map((x, i) => 3 * x - b[i])], target, 2),
    ];
    const { notices, score } = await fit(kind, doubled);
    expect(notices).toEqual([expect.stringMatching(/1 collinear term.*: "2"\.$/)]);
    expect(meanSquare(score(doubled), (await fit(kind, plain)).score(plain))).toBeLessThan(1e-16);
  });

  test('a level that has one class only is named, and its rows are not called certain', async () => {
    const x = draw(300);
    const cells = draw(300, (row) => (row < 6 ? 2 : row % 2));
    const data = datasetOf(
      [x, { levels: 3, cells }],
      x.map((value, row) => +(row < 6 || value + random.next() > 0.5)),
      2,
    );
    const { regression, notices, score } = await fit('linear', data);
    expect(regression.terms.filter(({ flag }) => flag === 'separating').map(({ name }) => name)).toEqual(['1 = 2']);
    expect(notices).toEqual([expect.stringContaining('without error by "1 = 2"')]);
    expect(score(data)[1]).toBeGreaterThan(0.7);
    expect(score(data)[1]).toBeLessThan(0.995);
  });

  test.each([
    ['linear', 2],
    ['linear', 3],
    ['lda', 3],
  ])('%s names a column that parts %i classes, and gets them right', async (kind, classes) => {
    const target = draw(120, (row) => row % classes);
    const data = datasetOf([draw(120), target], target, classes);
    const { notices, score } = await fit(kind, data);
    const chances = score(data);
    expect(notices).toEqual([expect.stringContaining('without error by "1",')]);
    expect(Math.min(...target.map((code, row) => chances[row * classes + code]))).toBeGreaterThan(0.8);
  });

  test('classes that barely overlap are not called separated', async () => {
    const x = draw(200, (row) => row);
    const { notices } = await fit(
      'linear',
      datasetOf(
        [x],
        x.map((row) => +(row > 100 || row === 99)),
        2,
      ),
    );
    expect(notices).toEqual([]);
  });

  test.each([
    ['linear', 0],
    ['linear', 2],
    ['lda', 2],
  ])('%s with %i classes learns from more columns than rows', async (kind, classes) => {
    const hidden = draw(240);
    const target = hidden.map((value) => (classes ? +(value > 0) : value));
    const data = datasetOf(
      draw(60, () => hidden.map((value) => value + 2 * random.next())),
      target,
      classes,
    );
    const { score, notices, facts } = await fit(kind, { ...data, rows: data.rows.subarray(0, 40) });
    const predicted = score({ ...data, rows: data.rows.subarray(40) }).filter((_, i) => !classes || i % 2);
    expect(meanSquare(predicted, target.slice(40))).toBeLessThan(classes ? 0.125 : 0.02);
    if (kind === 'lda') expect(facts.at(-1).value).toBeGreaterThan(0.2);
    else expect(notices[0]).toMatch(/^With 60 terms and 40 rows.*chosen on held-out rows/);
  });

  test('a degree stops at what the distinct values allow, and wild cells score finitely', async () => {
    const x = draw(50, (row) => row % 4);
    const { regression, score } = await fit(
      'linear',
      datasetOf(
        [x],
        x.map((value) => value ** 3),
      ),
      { degree: 25 },
    );
    expect(regression.terms.map(({ name }) => name)).toEqual(['Intercept', '0', '0²', '0³']);
    expect(meanSquare(regression.equations[0].estimates, [0, 0, 0, 1])).toBeLessThan(1e-20);
    expect(score(datasetOf([[1e200, -1e200]], [0, 0])).every(Number.isFinite)).toBe(true);
  });
});

test('the fit of a table that is read in parts does not depend on the threads, and solves the normal equations', async () => {
  const columns = draw(60, () => draw(8000));
  const target = columns[0].map((value) => value + random.next());
  const data = datasetOf(columns, target);
  const [one, four] = [await fit('linear', data), await fit('linear', data, {}, 4)];
  expect(four.regression.equations).toEqual(one.regression.equations);
  const residuals = one.score(data).map((fitted, row) => target[row] - fitted);
  for (const cells of columns)
    expect(cells.reduce((sum, cell, row) => sum + cell * residuals[row], 0)).toBeCloseTo(0, 9);
});

test('full shrinkage ignores the correlations', async () => {
  const target = draw(60, (row) => row % 2);
  const a = target.map((code) => code + 3 * random.next());
  const b = a.map((value) => value + random.next());
  const logOdds = async (columns) => {
    const data = datasetOf(columns, target, 2);
    const [low, high] = (await fit('lda', data, { shrinkage: 1 })).score(data);
    return Math.log(high / low);
  };
  expect(await logOdds([a, b])).toBeCloseTo((await logOdds([a])) + (await logOdds([b])), 9);
});

test('powers and pairs are respelled, or refused with the cause', async () => {
  const parse = (key, text) => parseSetting(key, LEARNERS.linear.settings[key], text);
  expect(parse('interactions', ' a * b,c:d, "x*y"*"1,2"')).toBe('a*b, c*d, "x*y"*"1,2"');
  expect(parse('powers', 'a b : 3,c:25')).toBe('a b:3, c:25');
  expect(() => parse('powers', 'a:26')).toThrow('degrees from 1 to 25');
  expect(() => parse('interactions', 'a*b, b*a')).toThrow('given twice');
  expect(() => parse('interactions', 'a*a')).toThrow('paired with itself');
  const data = datasetOf([draw(9), { levels: 2, cells: draw(9, (row) => row % 2) }], draw(9));
  await expect(fit('linear', data, { powers: '1:2' })).rejects.toThrow('"1" has no order');
  await expect(fit('linear', data, { interactions: '0*z' })).rejects.toThrow('no predictor "z"');
  expect(whyUnsuited(LEARNERS.linear, { interactions: 'all' }, extentOf(0, 1000, Array(784).fill(0)))).toMatch(
    '307,720 terms',
  );
});
