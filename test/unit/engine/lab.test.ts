import { Matrix, pseudoInverse } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { FAMILIES, FAMILY_NAMES } from '$shared/lab/families';
import { TRUTHS } from '$shared/lab/truths';
import { staged } from '../../../src-main/engine/lab/boosting-experiments';
import { decompose } from '../../../src-main/engine/lab/decompose';
import { JOINING_DOTS } from '../../../src-main/engine/lab/experiments';
import { Fitter, predictAt } from '../../../src-main/engine/lab/fit';
import { poolTask } from '../../../src-main/engine/lab/resampling';
import { evenly, simulated } from '../../../src-main/engine/lab/simulation';
import { drawSample, runTrial } from '../../../src-main/engine/lab/trial';
import { Random } from '../../../src-main/engine/random';
import { gather, toBlocks } from '../../../src-main/engine/table/table';
import { mean } from '../numbers';
import { datasetOf, quietContext } from '../support';

const fitter = new Fitter(quietContext);
const source = { kind: 'simulated', truth: 'wave', noise: 0.5, spacing: 'even' };
const trialOf = (change) => ({ source, family: 'polynomial', value: 3, rows: 50, repeats: 3, seed: 1, ...change });
const population = simulated(source);
const sample = drawSample(population, 51, 1, 0);

/** The matrix that takes a sample's targets to the least-squares curve, by a singular value decomposition. */
function smootherOf(degree, rows) {
  const chebyshev = (places) =>
    new Matrix(
      [...places].map((x) => Array.from({ length: degree + 1 }, (_, k) => Math.cos(k * Math.acos(2 * x - 1)))),
    );
  return chebyshev(population.x).mmul(pseudoInverse(chebyshev(evenly(rows))));
}

describe('least squares on a fixed design', () => {
  const biasOf = (smoother, rows) => {
    const expected = smoother.mmul(Matrix.columnVector([...evenly(rows)].map(TRUTHS.wave.at))).to1DArray();
    return mean(expected.map((value, place) => (value - population.actual[place]) ** 2));
  };

  test.each([0, 1, 4, 24])('of degree %i has exactly the closed form’s bias where there is no noise', async (value) => {
    const outcome = await runTrial(trialOf({ source: { ...source, noise: 0 }, value }), fitter);
    expect(outcome.systematic).toBeCloseTo(biasOf(smootherOf(value, 50), 50), 12);
    expect(outcome.variance).toBeCloseTo(0, 12);
  });

  test('of degree 24 is the closed form’s curve on every sample', async () => {
    const { picture } = await runTrial(trialOf({ value: 24 }), fitter);
    const expected = smootherOf(24, 50).mmul(Matrix.columnVector(picture.dots.y)).to1DArray();
    picture.fits[0].forEach((value, place) => expect(value).toBeCloseTo(expected[place], 6));
  });

  test.each([0, 2, 7])('of degree %i has the closed form’s bias and variance, within sampling error', async (value) => {
    const [rows, repeats] = [30, 300];
    const smoother = smootherOf(value, rows);
    // The variance is a quadratic form of the noise, whose matrix gives both its mean and its spread.
    const form = smoother
      .transpose()
      .mmul(smoother)
      .mul(source.noise ** 2 / smoother.rows);
    const [variance, bias] = [form.trace(), biasOf(smoother, rows)];
    const size = form.norm('frobenius');
    const outcome = await runTrial(trialOf({ value, rows, repeats }), fitter);
    expect(Math.abs(outcome.variance - variance)).toBeLessThan(3 * size * Math.sqrt(2 / repeats));
    expect(Math.abs(outcome.systematic - bias)).toBeLessThan(
      3 * Math.sqrt((4 * bias * size) / repeats + 2 * (size / repeats) ** 2),
    );
  });
});

test.each(FAMILY_NAMES)('%s: MSE = variance + bias², and one seed gives one outcome', async (family) => {
  const trial = trialOf({ source: { ...source, spacing: 'random' }, family, value: FAMILIES[family].initial });
  const outcome = await runTrial(trial, fitter);
  const { fits, truth } = outcome.picture;
  expect(outcome.mse).toBeCloseTo(mean(fits.flatMap((fit) => fit.map((y, place) => (y - truth[place]) ** 2))), 12);
  expect(outcome.variance + outcome.systematic).toBeCloseTo(outcome.mse, 12);
  expect(outcome.variance).toBeGreaterThan(0);
  expect(await runTrial(trial, fitter)).toEqual(outcome);
  expect((await runTrial({ ...trial, seed: 2 }, fitter)).mse).not.toBe(outcome.mse);
});

test('the variance is the unbiased one, and rows count by their weights', () => {
  const fits = [Float64Array.of(1, 0), Float64Array.of(3, 0)];
  expect(decompose(fits, Float64Array.of(0, 0), Float64Array.of(3, 1))).toEqual({
    mse: 3.75,
    variance: 1.5,
    systematic: 2.25,
    swamped: false,
  });
});

test('no bias is claimed for fits that vary wildly', async () => {
  const outcomeAt = (value) => runTrial(trialOf({ source: { ...source, spacing: 'random' }, rows: 30, value }), fitter);
  expect([(await outcomeAt(1)).swamped, (await outcomeAt(24)).swamped]).toEqual([false, true]);
});

test('a preview is the first of the same fits', async () => {
  const [preview, whole] = [await runTrial(trialOf(), fitter, undefined, 0), await runTrial(trialOf(), fitter)];
  expect(preview.repeats).toBe(2);
  expect(preview.picture.fits).toEqual(whole.picture.fits.slice(0, 2));
});

test('a tree has the most leaves of its pruning sequence that are within the limit', async () => {
  const { pruning } = (await fitter.fitFor('final', FAMILIES.tree.recipe(1), sample.data, 1)).details;
  for (const leaves of [1, 2, 3, 8, 16, 48, 64]) {
    const fitted = predictAt(await fitter.fitFamily('tree', leaves, sample.data, 1), sample.data);
    expect(new Set(fitted).size).toBe(pruning.steps.findLast((step) => step.leaves <= leaves).leaves);
  }
});

test('two neighbours by distance connect evenly spaced dots', async () => {
  const curve = predictAt(await fitter.fit(JOINING_DOTS, sample.data, 1), population.judged);
  population.x.forEach((x, place) => {
    const left = Math.min(49, Math.floor(50 * x));
    expect(curve[place]).toBeCloseTo(sample.y[left] + (50 * x - left) * (sample.y[left + 1] - sample.y[left]), 4);
  });
});

test('boosting’s stages are the models of that many steps', async () => {
  const fit = (trees) => fitter.fitFamily('boosting', trees, sample.data, 1);
  const stages = staged(await fit(10), sample.data, [3, 10]);
  for (const [stage, trees] of [3, 10].entries())
    predictAt(await fit(trees), sample.data).forEach((y, row) => expect(stages[stage][row]).toBeCloseTo(y, 9));
});

describe('resampling a table', () => {
  const random = new Random(1, 'table');
  const x = Array.from({ length: 2000 }, (_, row) => (row % 50 ? row / 2000 : NaN));
  const whole = datasetOf(
    [x],
    x.map((own) => 3 * (own || 0) + random.next()),
  );
  const resampling = { kind: 'table', column: 0, positive: 0 };
  const poolOf = (data, change) => poolTask.run({ ...resampling, data, seed: 1, ...change }, quietContext);

  test('uses only the given rows that have a value, less their tails, and judges on other groups than it samples', () => {
    const grouping = { by: 'groups', keys: toBlocks(Float64Array.from(x, (_, row) => row >> 4)) };
    const pool = poolOf({ ...whole, grouping, rows: whole.rows.subarray(0, 1000) });
    const cells = [pool.rows, pool.judged].flatMap((rows) => [...gather(pool.features[0].blocks, rows)]);
    expect(cells.sort((a, b) => a - b)).toEqual(x.slice(0, 1000).filter(Number.isFinite).slice(9, -9));
    const sampled = new Set(gather(pool.grouping.keys, pool.rows));
    expect([...gather(pool.grouping.keys, pool.judged)].filter((key) => sampled.has(key))).toEqual([]);
  });

  test('finds the variance and the noise of a line, and claims no truth', async () => {
    const outcome = await runTrial(trialOf({ source: resampling, value: 1, repeats: 100 }), fitter, poolOf(whole));
    const noise = 1 / 12;
    expect(Math.abs(outcome.variance / ((2 * noise) / 50) - 1)).toBeLessThan(0.3);
    expect(Math.abs(outcome.systematic / noise - 1)).toBeLessThan(0.15);
    expect(outcome.variance + outcome.systematic).toBeCloseTo(outcome.mse, 12);
    expect(outcome.picture.truth).toBeUndefined();
  });

  test('counts one class as 1, and refuses a table that is too short', () => {
    const classes = datasetOf(
      [x.slice(0, 30)],
      x.slice(0, 30).map((_, row) => row % 3),
      3,
    );
    expect([...poolOf(classes, { column: null, positive: 2 }).target[0].subarray(0, 4)]).toEqual([0, 0, 1, 0]);
    expect(() => poolOf({ ...classes, rows: classes.rows.subarray(0, 8) })).toThrow('too few learning rows');
  });
});
