import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Cancelled } from '$shared/errors';
import { extentOf, whyUnsuited } from '$shared/extent';
import { LEARNERS } from '$shared/learners';
import { sharedCopy } from '../../../src-main/engine/memory';
import { MODEL_FORMAT } from '../../../src-main/engine/model/model';
import { Random } from '../../../src-main/engine/random';
import { ENGINE_TASKS } from '../../../src-main/engine/tasks';
import { loadModel, saveModel } from '../../../src-main/io/model/file';
import { flawIn } from '../../../src-main/io/model/forms';
import { datasetOf, inlineRun, quietContext } from '../support';
import { fitLoess, scoresOf } from './support';

const folder = mkdtempSync(join(tmpdir(), 'coppice-loess-'));
afterAll(() => rmSync(folder, { recursive: true }));

const SURFACES = ['direct', 'interpolated'];
const wave = (a, b = 0, c = 0, d = 0) => Math.sin(2 * a) + a * b + c * c - d;

/** Bell-shaped columns, and a target with even noise of the given width. */
function example(rows, axes, { shape = wave, noise = 1, seed = 1 } = {}) {
  const random = new Random(seed, 'example');
  const draw = () => 2 * (random.next() + random.next() + random.next()) - 3;
  const columns = Array.from({ length: axes }, () => Array.from({ length: rows }, draw));
  const truth = columns[0].map((_, row) => shape(...columns.map((cells) => cells[row])));
  const target = truth.map((value) => value + noise * (random.next() - 0.5));
  return { columns, truth, target, data: datasetOf(columns, target) };
}

const gapOf = (ours, others) => Math.sqrt(ours.reduce((sum, own, i) => sum + (own - others[i]) ** 2, 0) / ours.length);

test.each([1, 2, 3, 4])(
  'with %i predictors, interpolation is within 5% of the direct surface’s spread',
  async (axes) => {
    const { data, columns } = example(3000, axes);
    const some = columns.map((cells) => cells.slice(0, 300));
    for (const span of [0.1, 0.75]) {
      const direct = scoresOf(await fitLoess(data, { span, surface: 'direct' }), some);
      const blended = scoresOf(await fitLoess(data, { span }), some);
      const mean = direct.reduce((sum, value) => sum + value) / direct.length;
      expect(
        gapOf(direct, blended) /
          gapOf(
            direct,
            direct.map(() => mean),
          ),
      ).toBeLessThan(0.05);
    }
  },
);

test('the span is chosen to suit the curve', async () => {
  const spanFor = async (shape) => {
    const { data, columns, truth } = example(400, 1, { shape });
    const fit = await fitLoess(data, {}, inlineRun(), 'final');
    expect(gapOf(scoresOf(fit, columns), truth)).toBeLessThan(0.2);
    return fit.details.tuning.chosen.at;
  };
  expect(await spanFor((x) => 2 * x)).toBeGreaterThanOrEqual(0.75);
  expect(await spanFor((x) => Math.sin(6 * x))).toBeLessThanOrEqual(0.15);
});

describe.each(SURFACES)('the %s surface', (surface) => {
  const fit = (data, given = {}, ...rest) => fitLoess(data, { surface, ...given }, ...rest);
  const modelOf = ({ predictor }) => {
    const column = (name) => ({ name, type: 'numeric', levels: [] });
    const columns = ['a', 'b'].map(column);
    return {
      format: MODEL_FORMAT,
      kind: 'loess',
      settings: {},
      seed: 1,
      task: 'regression',
      target: column('y'),
      columns,
      predictor,
    };
  };

  test('reproduces a quadratic', async () => {
    const { data, columns, truth } = example(500, 2, { shape: (a, b) => 1e6 + a * a - 3 * a * b + b, noise: 0 });
    expect(gapOf(scoresOf(await fit(data, { span: 0.75 }), columns), truth)).toBeLessThan(1e-6);
  });

  test('robustness rounds shrug off outliers', async () => {
    const { columns, target, truth } = example(400, 1);
    const data = datasetOf(
      columns,
      target.map((y, row) => (row % 20 ? y : 100)),
    );
    expect(gapOf(scoresOf(await fit(data, { span: 0.3 }), columns), truth)).toBeGreaterThan(3);
    expect(gapOf(scoresOf(await fit(data, { span: 0.3, robustness: 3 }), columns), truth)).toBeLessThan(0.15);
  });

  test('is level beyond the rows, and takes a missing cell as the mean', async () => {
    const x = Array.from({ length: 101 }, (_, i) => i);
    const fitted = await fit(
      datasetOf(
        [x],
        x.map((cell) => cell * cell),
      ),
      { span: 0.5 },
    );
    const scores = scoresOf(fitted, [[-1e300, 1e300, NaN]]);
    [0, 10_000, 2500].forEach((value, i) => expect(scores[i]).toBeCloseTo(value, 6));
  });

  test('stays tame in the empty corners beside predictors that are nearly the same', async () => {
    const {
      columns: [a, b],
      target,
    } = example(500, 2, { shape: Math.sin });
    const fitted = await fit(datasetOf([a, a.map((cell, row) => cell + 1e-3 * b[row])], target), { span: 0.2 });
    for (const value of scoresOf(fitted, [
      [-2, 2, 0],
      [2, -2, 1],
    ]))
      expect(Math.abs(value)).toBeLessThan(2);
  });

  test('gives the means of groups of tied rows, whatever the span', async () => {
    const x = Array.from({ length: 90 }, (_, row) => row % 3);
    const data = datasetOf(
      [x, x.map(() => 7), x.map(() => NaN)],
      x.map((cell, row) => cell ** 3 + (row % 2)),
    );
    for (const span of [0.001, 0.2, 0.5, 1, 5]) {
      const scores = scoresOf(await fit(data, { span }), [
        [0, 1, 2, 0.5],
        [7, 7, 9, 7],
        [NaN, 1, 2, 3],
      ]);
      if (span < 1) [0.5, 1.5, 8.5].forEach((mean, i) => expect(scores[i]).toBeCloseTo(mean, 8));
      expect(Math.abs(scores[3])).toBeLessThan(2);
    }
  });

  test.each([1, 2, 3, 9])('fits and pictures %i rows', async (rows) => {
    const fitted = await fit(example(rows, 4).data, { robustness: 1 }, inlineRun(), 'final');
    expect(scoresOf(fitted, example(20, 4, { seed: 2 }).columns).every(Number.isFinite)).toBe(true);
    const curves = fitted.details.loess.views.flatMap(({ slices }) => slices.flatMap(({ curve }) => curve));
    expect(curves.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
  });

  test('gives one answer whatever the threads, the purpose or the rows that it is not given', async () => {
    const { columns, target, data } = example(200, 2);
    const rows = sharedCopy('i32', data.rows.slice(0, 100));
    const spoiled = (cells) => cells.map((cell, row) => (row < 100 ? cell : 99));
    const other = { ...datasetOf(columns.map(spoiled), spoiled(target)), rows };
    expect(scoresOf(await fit(other, {}, inlineRun(3), 'final'), columns)).toEqual(
      scoresOf(await fit({ ...data, rows }), columns),
    );
  });

  test.each([{}, { span: 0.5 }, { robustness: 1 }])('reports its progress and can be cancelled: %j', async (given) => {
    const { data } = example(60, 1);
    let progress = 0;
    const run = inlineRun(2, { ...quietContext, advance: (share) => (progress += share) });
    const spawn = (task, ...rest) => (expect(ENGINE_TASKS.includes(task)).toBe(true), run.spawn(task, ...rest));
    await fit(data, given, { ...run, spawn }, 'final');
    expect(progress).toBeCloseTo(1, 9);
    const advance = () => {
      throw new Cancelled();
    };
    await expect(fit(data, given, inlineRun(2, { ...quietContext, advance }))).rejects.toThrow(Cancelled);
  });

  test('scores the same from a file, and a row alone as in a batch; a damaged one is refused', async () => {
    const { data, columns } = example(200, 2);
    const fitted = await fit(data, { span: 0.4 });
    await saveModel(join(folder, surface), modelOf(fitted));
    const loaded = await loadModel(join(folder, surface));
    const scores = scoresOf(fitted, columns);
    expect(scoresOf(loaded, columns)).toEqual(scores);
    expect(
      scoresOf(
        loaded,
        columns.map((cells) => [cells[17]]),
      )[0],
    ).toBe(scores[17]);
    const { cuts, weights } = loaded.predictor.surface;
    (cuts ?? weights).fill(0);
    expect(flawIn(loaded)).toMatch(/do not/);
  });
});

test.each([
  [extentOf(2, 100, [0]), {}, /predicts numbers.*nearest neighbours/],
  [extentOf(0, 100, Array(50).fill(0)), {}, /at most 4 predictors.*50.*boosting/],
  [extentOf(0, 100, [0, 3]), {}, /1 column of categories/],
  [extentOf(0, 1e6, [0]), { surface: 'direct' }, /interpolated/],
])('says why it does not suit a table: %j', (extent, settings, reason) => {
  expect(whyUnsuited(LEARNERS.loess, settings, extent)).toMatch(reason);
});
