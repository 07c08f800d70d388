import fc from 'fast-check';
import { expect, test } from 'vitest';
import { whyUnsuited, extentOf } from '$shared/extent';
import { LEARNERS } from '$shared/learners';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { choose, crossValidate } from '../../../src-main/engine/learners/elastic-net/cross-validation';
import { sharedMatrix } from '../../../src-main/engine/learners/elastic-net/design';
import { costOf, recentre } from '../../../src-main/engine/learners/elastic-net/penalty';
import { preparationFor } from '../../../src-main/engine/learners/elastic-net/problem';
import { predict } from '../../../src-main/engine/model/predict';
import { learnPreparation } from '../../../src-main/engine/prepare';
import { encode } from '../../../src-main/engine/prepare/encode';
import { Random } from '../../../src-main/engine/random';
import { gather, toBlocks } from '../../../src-main/engine/table/table';
import { sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';

const deviation = (values) =>
  Math.sqrt(sum(values.map((value) => (value - sum(values) / values.length) ** 2)) / values.length);

function fit(data, given = {}, run = inlineRun()) {
  const { learner, settings } = resolveRecipe({ kind: 'elastic-net', settings: given });
  return learner.fit({ data, settings, seed: 1, purpose: 'final' }, run);
}

/** Correlated numbers, a copy of the first, one with gaps, and a category. */
function example({ seed = 1, rows, columns, classes, noise = 0.5 }) {
  const random = new Random(seed, 'net');
  const draw = (cell) => Array.from({ length: rows }, (_, row) => cell(row));
  const common = draw(() => random.next());
  const numbers = Array.from({ length: columns }, () => draw((row) => common[row] + random.next()));
  const levels = draw(() => random.below(4));
  const signal = draw((row) => numbers[0][row] + (levels[row] % 2) + noise * random.next());
  const all = [...numbers, numbers[0], draw((row) => (row % 5 ? random.next() : NaN)), { levels: 4, cells: levels }];
  return { all, target: signal.map((y) => (classes ? Math.floor((y * classes) / (3 + noise)) : 100 * y)) };
}

function dataOf(shape) {
  const { all, target } = example(shape);
  return datasetOf(all, target, shape.classes);
}

test('every solution meets the optimality conditions', async () => {
  const shapes = fc.record({
    seed: fc.nat(),
    extent: fc.constantFrom([9, 1], [9, 100], [25, 40], [40, 6], [530, 4]),
    classes: fc.constantFrom(0, 2, 3, 5),
    mixing: fc.constantFrom(0, 0.02, 0.5, 1),
    size: fc.constantFrom(0.2, 0.03, 0.005),
  });
  const property = fc.asyncProperty(shapes, async ({ seed, extent: [rows, columns], classes, mixing, size }) => {
    const weights = Float64Array.from({ length: rows }, (_, row) => 1 + (row % 3));
    const data = { ...dataOf({ seed, rows, columns, classes }), weights: toBlocks(weights) };
    const target = gather(data.target, data.rows);
    const mean = (of) => sum(weights.map((weight, row) => weight * of(row))) / sum(weights);
    const centre = mean((row) => target[row]);
    const unit = classes ? 1 : Math.sqrt(mean((row) => (target[row] - centre) ** 2));
    const { learner, settings } = resolveRecipe({
      kind: 'elastic-net',
      settings: { mixing, penalty: size * unit, tolerance: 1e-11 },
    });
    const { predictor } = await learner.fit({ data, settings, seed: 1, purpose: 'fold' }, inlineRun());

    const { preparation, coefficients, intercepts, outputs } = predictor;
    const { width } = preparation;
    const x = encode(preparation, data.features, data.rows, new Float64Array(rows * width), 'byRow');
    const predicted = predict(predictor, data.features, data.rows);
    let worst = 0;
    for (let score = 0; score < intercepts.length; score++) {
      const k = classes === 2 ? 1 : score;
      const miss = (row) => ((classes ? +(target[row] === k) : target[row]) - predicted[row * outputs + k]) / unit;
      worst = Math.max(worst, Math.abs(mean(miss)));
      for (let term = 0; term < width; term++) {
        const value = coefficients[score * width + term] / unit;
        const pull = mean((row) => miss(row) * x[row * width + term]) - size * (1 - mixing) * value;
        worst = Math.max(
          worst,
          value ? Math.abs(pull - size * mixing * Math.sign(value)) : Math.abs(pull) - size * mixing,
        );
      }
    }
    expect(worst).toBeLessThan(1e-5);
  });
  await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
});

test('no shift of a column’s coefficients over the classes is cheaper than the one taken', () => {
  const values = fc.array(fc.integer({ min: -4, max: 4 }), { minLength: 3, maxLength: 6 });
  const property = fc.property(values, fc.constantFrom(0, 0.3, 0.9, 1), (given, lasso) => {
    const penalty = { lasso, ridge: 1 - lasso };
    const shifted = (shift) => Float64Array.from(given.flatMap((value) => [7, value - shift]));
    const taken = shifted(0);
    recentre(taken, 2, penalty);
    const costs = Array.from({ length: 161 }, (_, i) => costOf(shifted(i / 20 - 4), 2, penalty));
    expect(costOf(taken, 2, penalty)).toBeLessThan(Math.min(...costs) + 1e-12);
  });
  fc.assert(property, { seed: 1 });
});

test('finds the columns that matter among more columns than rows, and fewer of the rest by one standard error', async () => {
  const { all, target } = example({ rows: 60, columns: 150, classes: 0 });
  const data = datasetOf(all, target);
  const [lowest, cautious] = [await fit(data, { mixing: 1 }), await fit(data, { mixing: 1, rule: '1se' })];
  const { importance, penaltyPath, tuning } = cautious.details;
  const ofNoise = (shares) => shares.slice(1, 150);
  expect(Math.min(importance[0] + importance[150], importance[152])).toBeGreaterThan(Math.max(...ofNoise(importance)));
  expect(sum(ofNoise(importance))).toBeLessThan(sum(ofNoise(lowest.details.importance)));
  expect(tuning.chosen.at).toBeGreaterThan(lowest.details.tuning.chosen.at);
  expect(penaltyPath.scores[0].kept[0]).toBe(0);
  expect((await fit(data, { mixing: 1, penalty: tuning.chosen.at })).predictor).toEqual(cautious.predictor);
});

test('importance is the spread of what each column adds', async () => {
  const { all, target } = example({ rows: 100, columns: 2, classes: 0 });
  const data = datasetOf(all, target);
  const { predictor, details } = await fit(data, { mixing: 0, penalty: 1 });
  const spreads = all.map((_, kept) => {
    const others = data.features.map((feature, i) =>
      i === kept ? feature : { ...feature, blocks: toBlocks(new Float64Array(100)) },
    );
    return deviation(predict(predictor, others, data.rows));
  });
  expect(details.importance).toEqual(spreads.map((spread) => expect.closeTo(spread / sum(spreads), 9)));
});

test('the table of kept coefficients gives the predictions from the columns as they are', async () => {
  const { all, target } = example({ rows: 80, columns: 12, classes: 0 });
  const data = datasetOf(all.slice(0, 12), target);
  const { predictor, details } = await fit(data, { penalty: 5 });
  const { terms, equations } = details.penaltyPath.coefficients;
  expect(terms.length).toBeLessThan(13);
  const byHand = target.map((_, row) =>
    sum(terms.map(({ name }, i) => equations[0].estimates[i] * (i ? all[name][row] : 1))),
  );
  expect([...predict(predictor, data.features, data.rows)]).toEqual(byHand.map((value) => expect.closeTo(value, 8)));
});

test('a given penalty is not searched for', async () => {
  const run = inlineRun();
  const names = [];
  const spying = { ...run, spawn: (task, input) => (names.push(task.name), run.spawn(task, input)) };
  const { details } = await fit(dataOf({ rows: 50, columns: 2, classes: 2 }), { penalty: 10 }, spying);
  expect(names).not.toContain('elasticNet.fold');
  expect(details.tuning).toBeUndefined();
  expect(details.notices).toEqual([expect.stringContaining('every coefficient is zero')]);
});

test.each([false, true])(
  'a hurried curve is the start of the whole one, on any threads (a wild row: %s)',
  async (wild) => {
    const { all, target } = example({ rows: 3000, columns: wild ? 1 : 120, classes: 0, noise: wild ? 0.1 : 3 });
    // The first fold's loss rises from the start, while the mean falls.
    if (wild) target.forEach((_, row) => (target[row] = 100 * all[0][row]));
    if (wild) [all[0][0], target[0]] = [18, 100];
    const input = {
      data: datasetOf(all.slice(0, wild ? 1 : 120), target),
      settings: resolveRecipe({ kind: 'elastic-net', settings: {} }).settings,
      penalties: Array.from({ length: 50 }, (_, step) => 80 * 0.85 ** step),
      foldOf: Uint8Array.from(target, (_, row) => row % 3),
      folds: 3,
      share: 1,
    };
    const whole = await crossValidate({ ...input, hurried: false }, inlineRun());
    const hurried = await crossValidate({ ...input, hurried: true }, inlineRun());
    if (!wild) expect(hurried.length).toBeLessThan(whole.length);
    expect(hurried).toEqual(whole.slice(0, hurried.length));
    expect(choose(hurried, 'min')).toBe(choose(whole, 'min'));
    expect(await crossValidate({ ...input, hurried: true }, inlineRun(3))).toEqual(hurried);
  },
);

test('folds from the shared matrix equal those prepared from the table', async () => {
  const { all, target } = example({ rows: 60, columns: 4, classes: 2 });
  const lone = target.map((_, row) => +(row === 7));
  const data = { ...datasetOf([...all.slice(0, 4), lone], target, 2), weights: toBlocks(Float64Array.from(all[1])) };
  const { settings } = resolveRecipe({ kind: 'elastic-net', settings: { tolerance: 1e-11 } });
  const matrix = await sharedMatrix(data, learnPreparation(data, preparationFor(settings)), false, inlineRun());
  const input = {
    settings,
    penalties: [0.3, 0.1, 0.01],
    foldOf: Uint8Array.from(target, (_, row) => row % 3),
    folds: 3,
    share: 1,
  };
  const direct = await crossValidate({ ...input, data }, inlineRun());
  const shared = await crossValidate({ ...input, data: { ...data, features: [] }, matrix }, inlineRun());
  expect(shared.map(({ value }) => value)).toEqual(direct.map(({ value }) => expect.closeTo(value, 5)));
});

test('separated classes get finite coefficients and confident chances', async () => {
  const x = Array.from({ length: 60 }, (_, row) => row + 20 * Math.floor(row / 20));
  const data = datasetOf(
    [x],
    x.map((_, row) => Math.floor(row / 20)),
    3,
  );
  const { predictor, details } = await fit(data, { mixing: 1 });
  expect(details.notices).toEqual([]);
  const chances = predict(predictor, data.features, data.rows);
  expect(Math.min(...x.map((_, row) => chances[3 * row + Math.floor(row / 20)]))).toBeGreaterThan(0.9);
});

test.each([0, 2, 3])('a cell beyond single precision leaves the curve finite, with %i classes', async (classes) => {
  const { all, target } = example({ rows: 60, columns: 2, classes });
  all[1][3] = 1e60;
  const { predictor, details } = await fit(datasetOf(all, target, classes), { rule: '1se', folds: 3 });
  const figures = details.tuning.series[0].points.flatMap(({ loss }) => [loss.value, loss.standardError]);
  expect([...figures, ...predictor.coefficients].every(Number.isFinite)).toBe(true);
});

test('only an enormous table is refused', () => {
  const why = (classes, rows, columns) =>
    whyUnsuited(LEARNERS['elastic-net'], {}, extentOf(classes, rows, Array(columns).fill(0)));
  expect(why(10, 60_000, 784)).toBeNull();
  expect(why(0, 10_000_000, 500)).toMatch(/Use boosting/);
});
