// The laws that every learner keeps, for every task.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { Cancelled } from '$shared/errors';
import { extentOf, whyUnsuited } from '$shared/extent';
import { LEARNER_KINDS, LEARNERS } from '$shared/learners';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { sharedCopy } from '../../../src-main/engine/memory';
import { MODEL_FORMAT } from '../../../src-main/engine/model/model';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { gather, toBlocks } from '../../../src-main/engine/table/table';
import { ENGINE_TASKS } from '../../../src-main/engine/tasks';
import { figuresOf } from '../../../src-main/engine/validation/metrics';
import { loadModel, saveModel } from '../../../src-main/io/model/file';
import { datasetOf as tableOf, inlineRun, quietContext } from '../support';

const folder = mkdtempSync(join(tmpdir(), 'coppice-contract-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** A number with gaps, a category whose last level never occurs, a constant and an empty column. */
function example(classes, rows = 400, seed = 1) {
  const random = new Random(seed, 'example');
  const number = Array.from({ length: rows }, () => (random.next() < 0.1 ? NaN : random.next()));
  const level = Array.from({ length: rows }, () => (random.next() < 0.1 ? NaN : random.below(5)));
  const target = number.map((x, row) => {
    const y = (0.6 * (Number.isNaN(x) ? 0.5 : x) + 0.3 * ((level[row] || 0) % 2) + 0.1 * random.next()) % 1;
    return classes ? Math.floor(y * classes) : y;
  });
  return { columns: [number, { levels: 6, cells: level }, Array(rows).fill(7), Array(rows).fill(NaN)], target };
}

const RECIPES = [
  ...LEARNER_KINDS.filter((kind) => kind !== 'stack').map((kind) => [
    kind,
    'trees' in LEARNERS[kind].settings ? { trees: 40 } : {},
  ]),
  ['adaboost', { trees: 40, adapt: 'resampling' }],
  ['adaboost', { trees: 40, adapt: 'reweighting' }],
  ['stack', { members: 'forest(trees=10),tree(prune=none)', folds: 3 }],
  ['bagging', { trees: 40, sampling: 'fraction' }],
  ['bagging', { trees: 8, learner: 'tree', 'tree.prune': 'none' }],
  ['bagging', { trees: 3, learner: 'adaboost', 'adaboost.trees': 10, sampling: 'pasting', sampleRows: 300 }],
];

const CASES = RECIPES.flatMap((recipe) => [0, 2, 4].map((classes) => [...recipe, classes])).filter(
  ([kind, given, classes]) => !whyUnsuited(LEARNERS[kind], given, extentOf(classes, 400, [0, 0, 0, 0])),
);

/** With too little memory for 400 rows: rounds, pasting, streaming and a sample. */
const TIGHT_CASES = [
  ['boosting', { trees: 40, learningRate: 0.2, leaves: 8 }, 4, 0.99],
  ['forest', { trees: 40 }, 0, 0.6],
  ['bagging', { trees: 4, learner: 'tree', 'tree.prune': 'none' }, 2, 0.8],
  ['linear', {}, 0, 0.8],
  ['tree', {}, 2, 0.9],
];

/** The learner on a `share` of the memory that it needs for the usual example. */
function tightened(learner, settings, classes, share) {
  const { columns, target } = example(classes);
  const memory = share * learner.need(tableOf(columns, target, classes), settings)(400, 1);
  return { fit: (request, run) => learner.fit(request, { ...run, memory }) };
}

describe.each([...CASES.map((own) => [...own, Infinity]), ...TIGHT_CASES])('%s %j, %i classes, memory %d', laws);

function laws(kind, given, classes, memory) {
  const { learner: free, settings } = resolveRecipe({ kind, settings: given });
  const learner = memory < 1 ? tightened(free, settings, classes, memory) : free;
  const width = classes || 1;
  // A learner that takes no categories is given their levels as ordered.
  const ordered = whyUnsuited(LEARNERS[kind], given, extentOf(classes, 400, [0, 6, 0, 0]));
  const datasetOf = (columns, ...rest) => tableOf(ordered ? columns.map((own) => own.cells ?? own) : columns, ...rest);
  const dataOf = (classes, rows, seed) => {
    const { columns, target } = example(classes, rows, seed);
    return datasetOf(columns, target, classes);
  };

  const fit = (data, run = inlineRun(), seed = 1, purpose = 'final') =>
    learner.fit({ data, settings, seed, purpose }, run);
  const scores = ({ predictor }, { features, rows }) => predict(predictor, features, rows);
  const fresh = dataOf(classes, 300, 2);

  test('predicts finite numbers, or probabilities that add up to one, even for an unseen level', async () => {
    const { columns, target } = example(classes, 50, 3);
    columns[1].cells.fill(5, 0, 10);
    columns[3].fill(1, 5, 20);
    const predictions = scores(await fit(dataOf(classes)), datasetOf(columns, target, classes));
    expect(predictions.every(Number.isFinite)).toBe(true);
    for (let row = 0; classes && row < 50; row++) {
      const chances = predictions.subarray(row * width, (row + 1) * width);
      expect(Math.min(...chances)).toBeGreaterThanOrEqual(0);
      expect(chances.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
    }
  });

  test.skipIf(kind === 'baseline')(
    'halves the error of the baseline on new rows, and credits the right columns',
    async () => {
      const errorOf = (fitted) => {
        const { error, rmse } = figuresOf(gather(fresh.target, fresh.rows), scores(fitted, fresh), classes).metrics;
        return (error ?? rmse).value;
      };
      const data = dataOf(classes);
      const fitted = await fit(data);
      const baseline = await resolveRecipe({ kind: 'baseline', settings: {} }).learner.fit(
        { data, settings: {} },
        inlineRun(),
      );
      expect(errorOf(fitted)).toBeLessThan(errorOf(baseline) / 2);
      if (!fitted.predictor.groves && !fitted.predictor.members && !fitted.details.importance) return;
      const [number, level, ...useless] = fitted.details.importance;
      expect(number + level).toBeCloseTo(1, 9);
      expect(useless).toEqual([0, 0]);
    },
  );

  test('gives one answer for one seed, whatever the threads, the purpose or an ample budget', async () => {
    const data = dataOf(classes);
    const expected = scores(await fit(data), fresh);
    expect(scores(await fit(data, { ...inlineRun(4), memory: 1e9 }), fresh)).toEqual(expected);
    expect(scores(await fit(data, inlineRun(1), 1, 'fold'), fresh)).toEqual(expected);
  });

  test('learns nothing from the rows that it is not given', async () => {
    const rows = sharedCopy(
      'i32',
      Array.from({ length: 200 }, (_, i) => 2 * i),
    );
    const ours = example(classes);
    const others = example(classes, 400, 9);
    const mix = (cells, other) => cells.map((cell, row) => (row % 2 ? other[row] : cell));
    const mixed = [
      mix(ours.columns[0], others.columns[0]),
      { levels: 6, cells: mix(ours.columns[1].cells, others.columns[1].cells) },
    ];
    const changed = datasetOf([...mixed, ...ours.columns.slice(2)], mix(ours.target, others.target), classes);
    expect(scores(await fit({ ...changed, rows }), fresh)).toEqual(
      scores(await fit({ ...dataOf(classes), rows }), fresh),
    );
  });

  test('follows the heavier of rows that disagree', async () => {
    const target = Array.from({ length: 400 }, (_, row) => row % 2);
    const weights = toBlocks(Float64Array.from(target, (y) => (y ? 9e-5 : 1e-5)));
    const data = { ...datasetOf([target.map((_, row) => (row >> 1) % 2)], target, classes), weights };
    expect(scores(await fit(data), data)[classes ? 1 : 0]).toBeGreaterThan(0.8);
  });

  // In discriminant analysis they are the priors, and must not change the covariance.
  test.skipIf(classes === 0 || !('classWeights' in settings) || kind === 'lda')(
    'takes class weights as row weights',
    async () => {
      const data = dataOf(classes);
      const withWeights = async (classWeights) =>
        scores(await learner.fit({ data, settings: { ...settings, classWeights }, seed: 1 }, inlineRun()), fresh);
      const target = gather(data.target, data.rows);
      const byRow = async (weightOf) => scores(await fit({ ...data, weights: toBlocks(target.map(weightOf)) }), fresh);
      const given = Array.from({ length: classes }, (_, k) => `${k}:${k + 1}`).join();
      expect(await withWeights(given)).toEqual(await byRow((k) => k + 1));
      expect(await withWeights('balanced')).toEqual(
        await byRow((k) => 1 / (target.filter((y) => y === k).length / 400)),
      );
    },
  );

  if (memory < 1)
    test('says on how many rows it was fitted', async () => {
      const { details } = await fit(dataOf(classes));
      expect(details.notices[0]).toMatch(/memory budget, it was fitted on .*400 learning rows/);
    });

  test('leaves its input as it was', async () => {
    const data = dataOf(classes);
    await fit(data);
    expect(data).toEqual(dataOf(classes));
  });

  test('scores a row alone as it does in a batch', async () => {
    const fitted = await fit(dataOf(classes));
    const batch = scores(fitted, fresh);
    for (const row of [0, 17, 299]) {
      expect(scores(fitted, { ...fresh, rows: Int32Array.of(row) })).toEqual(
        batch.slice(row * width, (row + 1) * width),
      );
    }
  });

  test.each([1, 2, 3, 9])('fits %i rows, though some classes have none', async (rows) => {
    expect(scores(await fit(dataOf(classes, rows)), fresh).every(Number.isFinite)).toBe(true);
  });

  test('predicts the mean where no column varies', async () => {
    const target = Array.from({ length: 200 }, (_, row) => (classes ? row % classes : row % 2));
    const data = datasetOf([Array(200).fill(1)], target, classes);
    for (const value of scores(await fit(data), data).subarray(0, width))
      expect(value).toBeCloseTo(1 / (classes || 2), 1);
  });

  test.skipIf(classes > 0)('is not thrown by the size or offset of the target', async () => {
    const { columns, target } = example(0);
    const plain = scores(await fit(dataOf(0)), fresh);
    for (const [scale, offset] of [
      [2 ** -60, 0],
      [2 ** 60, 0],
      [1, 1e6],
    ]) {
      const moved = scores(
        await fit(
          datasetOf(
            columns,
            target.map((y) => scale * y + offset),
          ),
        ),
        fresh,
      );
      const gap =
        moved.reduce((sum, value, row) => sum + Math.abs((value - offset) / scale - plain[row]), 0) / plain.length;
      expect(gap).toBeLessThan(0.01);
    }
  });

  test('scores the same after saving and reading', async () => {
    const fitted = await fit(dataOf(classes));
    const column = (name, count) => ({
      name,
      type: count ? 'categorical' : 'numeric',
      levels: Array.from({ length: count }, (_, i) => `l${i}`),
    });
    const path = join(folder, `${kind}-${classes}`);
    await saveModel(path, {
      format: MODEL_FORMAT,
      kind,
      settings,
      seed: 1,
      task: classes ? 'classification' : 'regression',
      target: column('y', classes),
      columns: fresh.features.map(({ levels }, i) => column(`x${i}`, levels)),
      predictor: fitted.predictor,
    });
    expect(scores(await loadModel(path), fresh)).toEqual(scores(fitted, fresh));
  });

  test('spawns only tasks that threads know', async () => {
    const run = inlineRun();
    const spawned = new Set();
    await fit(dataOf(classes), { ...run, spawn: (task, input) => (spawned.add(task), run.spawn(task, input)) });
    expect(ENGINE_TASKS).toEqual(expect.arrayContaining([...spawned]));
  });

  test.skipIf(kind === 'baseline')('reports progress that adds up to one, and stops when cancelled', async () => {
    let progress = 0;
    await fit(dataOf(classes), inlineRun(1, { ...quietContext, advance: (share) => (progress += share) }));
    expect(progress).toBeCloseTo(1, 2);
    const advance = (share) => {
      if (share > 0) throw new Cancelled();
    };
    await expect(fit(dataOf(classes), inlineRun(2, { ...quietContext, advance }))).rejects.toThrow(Cancelled);
  });
}

test('no two tasks share a name', () => {
  expect(new Set(ENGINE_TASKS.map(({ name }) => name)).size).toBe(new Set(ENGINE_TASKS).size);
});
