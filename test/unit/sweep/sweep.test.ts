import { describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { LEARNER_KINDS } from '$shared/learners';
import { planSweep, sweepableSettings, trialsOf } from '$shared/sweep/plan';
import { readSweep } from '$shared/sweep/reading';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { crossValidate } from '../../../src-main/engine/validation/cross-validate';
import { nestedSample } from '../../../src-main/engine/validation/nested-sample';
import { setUp } from '../../../src-main/engine/validation/study';
import { measure } from '../../../src-main/engine/validation/sweep';
import { times } from '../numbers';
import { datasetOf, inlineRun } from '../support';

const run = inlineRun();
const schedule = (work) => work(run, () => 0);
const recipe = (kind, settings = {}) => ({ kind, settings });

/** A staircase of four steps under noise: depth 2 is right. */
function staircase(rows = 500, noise = 2) {
  const random = new Random(1, 'staircase');
  const x = times(rows, () => 4 * random.next());
  const cells = { x, z: x.map(() => random.next()), y: x.map((own) => Math.floor(own) + noise * random.next()) };
  const columns = Object.entries(cells).map(([name, own]) => ({
    name,
    type: 'numeric',
    levels: [],
    distinct: rows,
    numbers: { whole: false },
    blocks: toBlocks(Float64Array.from(own)),
  }));
  return setUp({ rows, columns }, { rows, columns }, { ...DEFAULT_DESIGN, target: 'y' }, null, run);
}

async function swept(setup, model, over, values = '') {
  const sweep = planSweep(model, over, values, setup.study);
  for (const { step, trial } of trialsOf(sweep, model)) step.measured = await measure(setup, trial, schedule, run);
  return sweep;
}

const setup = await staircase();
const { study } = setup;

describe('planning', () => {
  test('every setting on offer has several usual values, each of which gives another model', () => {
    for (const own of [study, { ...study, task: 'classification', classes: ['a', 'b'] }])
      for (const kind of LEARNER_KINDS)
        for (const [key] of sweepableSettings(recipe(kind), own)) {
          const { steps } = planSweep(recipe(kind), key, '', own);
          expect(steps.length, `${kind}.${key}`).toBeGreaterThan(1);
          expect(new Set(steps.map(({ settings }) => JSON.stringify(settings))).size).toBe(steps.length);
        }
  });

  test.each([
    ['tree', 'maxDepth', { prune: 'none', maxDepth: 3 }],
    ['boosting', 'trees', { trees: 3, stopping: 'none' }],
    ['bagging', 'tree.maxDepth', { learner: 'tree', 'tree.prune': 'none', 'tree.maxDepth': 3 }],
    ['tree', 'huberDelta', { loss: 'huber', huberDelta: 3 }],
    ['forest', 'maxDepth', { maxDepth: 3 }],
  ])('%s makes way for %s, and says so', (kind, key, settings) => {
    const { steps, note } = planSweep(recipe(kind), key, '3', study);
    expect(steps[0].settings).toEqual(settings);
    expect(note !== null).toBe(Object.keys(settings).length > 1);
  });

  test('typed values are sorted, and those that do not suit are not tried', () => {
    const sweep = planSweep(recipe('knn'), 'k', 'auto, 5000 3;3', study);
    expect(sweep.steps.map(({ value }) => value)).toEqual([3, 5000, 'auto']);
    expect(sweep.steps[1].skipped).toMatch(/only about 320 rows/);
    expect(trialsOf(sweep, recipe('knn')).map(({ step }) => step.value)).toEqual([3, 'auto']);
    expect(planSweep(recipe('knn'), 'distance', '', study).steps[2].skipped).toMatch(/three columns/);
  });

  test.each([
    ['maxDepth', '0', /from 1 to 100, not "0"/],
    ['__proto__', '', /Choose from maxDepth/],
    ['criterion', '', /cannot be swept over "criterion"/],
    ['rows', '2', /share of the rows must be/],
  ])('%s=%s is refused', (over, values, message) => {
    expect(() => planSweep(recipe('tree'), over, values, study)).toThrow(message);
  });
});

describe('measuring', () => {
  test('a tree goes from under- to overfitting around the true depth', async () => {
    const sweep = await swept(setup, recipe('tree', { minLeaf: 1, minSplit: 2 }), 'maxDepth', '1,2,12,30');
    expect(sweep.steps.at(-1).measured.training.value).toBeCloseTo(0, 2);
    expect(readSweep(sweep, study)).toMatch(/lowest at 2 .* At 1 the model underfits.* From 12 up the model overfits/);
  });

  test('the model’s own point is its figure in the comparison, and needs no test rows', async () => {
    const forest = recipe('forest', { trees: 5 });
    const { result } = await crossValidate(setup, forest, schedule, run);
    const targets = setup.learning.target.map((block) => Float64Array.from(block));
    for (const row of setup.test.rows) targets[0][row] = NaN;
    const blind = { ...setup, test: null, learning: { ...setup.learning, target: targets } };
    const { own } = await swept(blind, forest, 'minSplit', '50');
    expect(own.measured.validation.value).toBe(result.cv.metrics.rmse.value);
  });

  test('more rows help a tree that lacks them, and not the baseline', async () => {
    const read = async (model) => readSweep(await swept(setup, model, 'rows', '0.5'), study);
    expect(await read(recipe('tree', { prune: 'none', minLeaf: 60 }))).toMatch(
      /would probably help: from 160 rows to 320/,
    );
    expect(await read(recipe('baseline'))).toMatch(/would hardly help.*more flexible/);
  });
});

describe('samples', () => {
  const data = datasetOf(
    [],
    times(400, (row) => (row < 300 ? 0 : row < 399 ? 1 : 2)),
    3,
  );
  const draw = (from, share) => [...nestedSample(from, share, new Random(1, 'sample'))];

  test('are nested, and keep each class in proportion', () => {
    const [small, large] = [0.1, 0.5].map((share) => draw(data, share));
    expect([0, 1, 2].map((k) => small.filter((row) => data.target[0][row] === k).length)).toEqual([30, 10, 1]);
    expect(large).toEqual(expect.arrayContaining(small));
    expect(small).toEqual(small.toSorted((a, b) => a - b));
  });

  test('take whole groups', () => {
    const keys = toBlocks(Float64Array.from(times(400, (row) => (row % 40) - 0.5)));
    const sample = draw({ ...data, classes: 0, grouping: { by: 'groups', keys } }, 0.25);
    expect([sample.length, new Set(sample.map((row) => row % 40)).size]).toEqual([100, 10]);
  });
});
