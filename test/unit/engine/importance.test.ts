import { describe, expect, test } from 'vitest';
import { packView, unpackView } from '$shared/added-views';
import { pixelGrid } from '$shared/pixel-grid';
import { AddedViews } from '../../../src-main/app/project/added-views';
import { drawFor, drawsTask } from '../../../src-main/engine/explain/importance/draws';
import { planTask } from '../../../src-main/engine/explain/importance/plan';
import { summaryTask } from '../../../src-main/engine/explain/importance/summary';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { importanceCalls } from '../../../src-main/worker/calls/importance';
import { sum, times } from '../numbers';
import { datasetOf, inlineRun, quietContext } from '../support';
import * as study from './study-support';

/** A number, one with gaps, a category with gaps, noise and a constant. */
function tableOf(rows, classes, seed) {
  const random = new Random(seed, 'test');
  const [a, noise] = [0, 1].map(() => times(rows, () => random.next()));
  const gaps = times(rows, () => (random.next() < 0.3 ? NaN : random.next()));
  const cells = times(rows, () => (random.next() < 0.1 ? NaN : random.below(4)));
  const signal = times(rows, (row) => 2 * a[row] + (cells[row] === 1) + Number.isNaN(gaps[row]) + random.next() / 2);
  const target = classes ? signal.map((value) => Math.floor((value / 4.5) * classes)) : signal;
  return datasetOf([a, gaps, { levels: 4, cells }, noise, times(rows, () => 1)], target, classes);
}

async function fit(kind, given, data) {
  const { learner, settings } = resolveRecipe({ kind, settings: given });
  return (await learner.fit({ data, settings, seed: 1, purpose: 'fold' }, inlineRun())).predictor;
}

async function measure(input, threads = 1) {
  const plan = planTask.run({ seed: 3, ...input });
  await drawFor(Infinity, { plan, draws: 0, secondsPerDraw: Infinity }, inlineRun(threads));
  return plan;
}

const summary = (plan, loss = 'squared', ofClass = null, draws = plan.donors.length) =>
  summaryTask.run({ plan, draws, view: { loss, ofClass } });

/** By draw: the loss in a whole copy of the sample in which the feature, if any, is shuffled. */
function lossesByCopying({ predictor, items, cells, levels, donors, target, classes }, shuffled, loss) {
  const columns = levels.map((levels, feature) => ({
    levels,
    cells: times(
      donors.length,
      (draw) => cells[feature * items + (feature === shuffled ? donors[draw] : draw % items)],
    ),
  }));
  const { features, rows } = datasetOf(columns, donors);
  const predictions = predict(predictor, features, rows);
  return times(donors.length, (draw) => {
    const actual = target[draw % items];
    if (!classes) return Math.abs(predictions[draw] - actual) ** (loss === 'squared' ? 2 : 1);
    const own = [...predictions.subarray(draw * classes, (draw + 1) * classes)];
    if (loss === 'plain') return +(own.indexOf(Math.max(...own)) !== actual);
    return sum(own.map((chance, k) => (chance - (k === actual)) ** 2)) / (classes === 2 ? 2 : 1);
  });
}

describe('permutation importance', () => {
  test.each([
    ['tree', {}, 3],
    ['forest', { trees: 5 }, 2],
    ['linear', {}, 0],
    ['elastic-net', {}, 0],
    ['knn', {}, 3],
    ['svm', {}, 2],
    ['adaboost', { trees: 5 }, 2],
  ])('of %s equals that from shuffling whole copies of the rows', async (kind, settings, classes) => {
    const predictor = await fit(kind, settings, tableOf(80, classes, 1));
    const weights = toBlocks(Float64Array.from(times(24, (row) => 1 + (row % 3))));
    const plan = await measure({ predictor, data: { ...tableOf(24, classes, 2), weights } }, 3);
    expect(plan.used).toContain(0);
    expect(plan.used).not.toContain(4);
    for (const [loss, ofClass] of [
      ['squared', null],
      ['plain', classes ? 1 : null],
    ]) {
      const before = lossesByCopying(plan, -1, loss);
      const says = before.map((_, draw) => plan.weights[draw % 24] * (!ofClass || plan.target[draw % 24] === ofClass));
      summary(plan, loss, ofClass).byPredictor.forEach((rise, feature) => {
        const rises = lossesByCopying(plan, feature, loss).map((after, draw) => says[draw] * (after - before[draw]));
        expect(rise?.value ?? 0).toBeCloseTo(sum(rises) / sum(says), 9);
        if (rise) expect(rise.repeats[4]).toBeCloseTo(sum(rises.slice(96)) / sum(says.slice(96)), 9);
      });
    }
  });

  test('uses each held-out row once as a donor in each repeat, and never for itself', async () => {
    const data = { ...tableOf(40, 0, 2), rows: Int32Array.from(times(20, (place) => 2 * place)) };
    const { donors, target } = await measure({ predictor: await fit('baseline', {}, data), data });
    expect(target.toSorted()).toEqual(Float64Array.from(data.rows, (row) => data.target[0][row]).sort());
    expect(donors.some((donor, draw) => donor === draw % 20)).toBe(false);
    for (let repeat = 0; repeat < 5; repeat++)
      expect(new Set(donors.slice(20 * repeat, 20 * repeat + 20)).size).toBe(20);
  });

  test('gives the same figures for the first draws, however many follow', async () => {
    const input = { predictor: await fit('linear', {}, tableOf(80, 0, 1)), data: tableOf(24, 0, 2) };
    const plan = planTask.run({ seed: 3, ...input });
    drawsTask.run({ plan, start: 0, end: 10 }, quietContext);
    const early = summary(plan, 'squared', null, 10);
    expect(early).toMatchObject({ measuredRows: 10, repeats: 0 });
    expect(early).toEqual(summary(await measure(input, 2), 'squared', null, 10));
  });

  test.each([
    [
      { kind: 'share', share: 0.25 },
      { split: null, heldOutRows: 25 },
    ],
    [{ kind: 'none' }, { split: 0, heldOutRows: 20 }],
  ])('finds nothing in noise that a model has learned by heart, with test rows of %o', async (test, expected) => {
    const random = new Random(1, 'noise');
    const columns = ['x', 'y'].map((name) =>
      study.column(
        name,
        times(100, () => random.next()),
      ),
    );
    const setup = await study.setup(study.tableOf(...columns), { test, folds: 5 });
    const { importance } = importanceCalls({ setup: async () => setup }, (_, work) =>
      work({ strand: () => study.run }),
    );
    const recipe = { kind: 'forest', settings: { trees: 10 } };
    const found = await importance('', { recipe }, { loss: 'squared', ofClass: null }, Infinity);
    const [{ value, standardError }] = found.byPredictor;
    expect(found).toMatchObject({ ...expected, done: 1 });
    expect(Math.abs(value)).toBeLessThan(2 * standardError);
    expect(standardError).toBeLessThan(0.05);
  });

  // For y = x, uniform from 0 to 1, the rise is the mean of (x − x′)², which is 1/6.
  test.each([1, 4])('has a standard error as large as its spread over samples, in groups of %i', async (size) => {
    const line = times(20, (row) => row / 20);
    const predictor = await fit('linear', {}, datasetOf([line], line));
    const found = times(120, (seed) => {
      const random = new Random(seed, 'sample');
      const x = times(40, () => random.next()).flatMap((cell) => Array(size).fill(cell));
      const grouping = size > 1 ? { by: 'groups', keys: toBlocks(Float64Array.from(x)) } : undefined;
      const plan = planTask.run({ predictor, seed, data: { ...datasetOf([x], x), grouping } });
      drawsTask.run({ plan, start: 0, end: plan.donors.length }, quietContext);
      return summary(plan).byPredictor[0];
    });
    const mean = (of) => sum(found.map(of)) / found.length;
    expect(mean(({ value }) => value)).toBeCloseTo(1 / 6, 1.8);
    const ratio = Math.sqrt(mean((rise) => rise.standardError ** 2) / mean(({ value }) => (value - 1 / 6) ** 2));
    expect(ratio).toBeGreaterThan(0.85);
    expect(ratio).toBeLessThan(1.15);
  });
});

describe('a grid of pixels', () => {
  const byPlace = times(20, (cell) => `p${Math.floor(cell / 5)}_${cell % 5}`);

  test('is found from names, in any order and among other columns', () => {
    expect(pixelGrid(['age', ...byPlace.toReversed()])).toEqual({
      width: 5,
      height: 4,
      cells: [-1, ...times(20, (place) => 19 - place)],
    });
    const square = { width: 4, height: 4, cells: times(16, (cell) => cell) };
    for (const name of [(k) => `pixel${k}`, (k) => `pixel${k + 1}`, (k) => `${1 + (k >> 2)}x${1 + (k % 4)}`])
      expect(pixelGrid(times(16, name))).toEqual(square);
  });

  test('keeps its shape where some pixels are not predictors', () => {
    const all = times(25, (cell) => `pixel${cell}`);
    expect(pixelGrid(all.slice(5, 23), all)).toEqual({ width: 5, height: 5, cells: times(18, (place) => 5 + place) });
  });

  test('is not found in other numbered columns', () => {
    const questions = times(20, (cell) => `Q${1 + Math.floor(cell / 5)}_${1 + (cell % 5)}`);
    for (const names of [
      [],
      times(16, (k) => `x${k}`),
      times(17, (k) => `pixel${k}`),
      questions,
      [...byPlace, 'p900_900'],
    ])
      expect(pixelGrid(names)).toBeNull();
  });
});

describe('an added view', () => {
  const view = { view: 'importance', title: 'A', modelIds: ['tree'], data: '1', holdsRows: false };

  test('is reported only with the results that it was made from', () => {
    let stamp = 'first';
    const views = new AddedViews(() => stamp);
    const reported = () => views.forReport().map(({ title, data }) => title + data);
    for (const added of [view, view, { ...view, title: 'Lab', modelIds: [] }]) views.add(added);
    expect(reported()).toEqual(['A1', 'Lab1']);
    stamp = null;
    expect(() => views.add(view)).toThrow('out of date');
    stamp = 'second';
    expect(reported()).toEqual(['Lab1']);
    stamp = 'first';
    expect(reported()).toEqual(['A1', 'Lab1']);
    stamp = 'second';
    views.add({ ...view, data: '2' });
    expect(views.entries()).toMatchObject([{ title: 'Lab' }, { title: 'A', stale: false }]);
  });

  test('keeps missing and infinite numbers', () => {
    const data = { cells: [NaN, -Infinity, null, 'NaN', 0] };
    expect(unpackView(packView({ ...data, typed: Float64Array.of(NaN, 1) }))).toEqual({ ...data, typed: [NaN, 1] });
  });
});
