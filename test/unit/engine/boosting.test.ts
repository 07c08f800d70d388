import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { LevelOrder } from '../../../src-main/engine/learners/boosting/level-order';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';

const PLAIN = { subsample: 1, stopping: 'none' };

async function boost(data, given, threads = 1) {
  const { learner, settings } = resolveRecipe({ kind: 'boosting', settings: given });
  const fit = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun(threads));
  return { ...fit, predictions: Array.from(predict(fit.predictor, data.features, data.rows)) };
}

/** One leaf-wise Newton tree in double precision, trying every threshold with missing cells on either side. */
function slowTree(columns, gradients, curvatures, leafCount, ridge) {
  const [gradient, curvature] = [gradients, curvatures].map((values) => (rows) => sum(rows.map((row) => values[row])));
  const score = (rows) => gradient(rows) ** 2 / (curvature(rows) + ridge);
  const examine = (rows) => {
    let best = { rows, gain: 0 };
    for (const cells of columns) {
      for (const threshold of new Set(cells)) {
        for (const missingLeft of [false, true]) {
          const goesLeft = (row) => (Number.isNaN(cells[row]) ? missingLeft : cells[row] <= threshold);
          const sides = [rows.filter(goesLeft), rows.filter((row) => !goesLeft(row))];
          if (sides.some((side) => curvature(side) < (4.5 * curvature(rows)) / rows.length)) continue;
          const gain = sum(sides.map(score)) - score(rows);
          if (gain > best.gain && rows.length >= 10) best = { rows, gain, sides };
        }
      }
    }
    return best;
  };
  let leaves = [examine(Array.from(gradients.keys()))];
  while (leaves.length < leafCount) {
    const [best, ...rest] = leaves.toSorted((a, b) => b.gain - a.gain);
    leaves = [...rest, ...best.sides.map(examine)];
  }
  const steps = [];
  for (const { rows } of leaves) for (const row of rows) steps[row] = -gradient(rows) / (curvature(rows) + ridge);
  return steps;
}

function slowBoosting(columns, target, classes, { trees, leaves, learningRate, ridge }) {
  const wanted = classes ? Array.from({ length: classes }, (_, k) => target.map((y) => +(y === k))) : [target];
  const scores = wanted.map((values) => values.map(() => (classes ? Math.log : Number)(sum(values) / values.length)));
  const outputs = () =>
    scores.map((values) =>
      values.map((value, row) =>
        classes ? Math.exp(value) / sum(scores.map((other) => Math.exp(other[row]))) : value,
      ),
    );
  const rate = learningRate * (classes > 2 ? (classes - 1) / classes : 1);
  for (let step = 0; step < trees; step++) {
    outputs().forEach((fitted, k) => {
      if (classes === 2 && k === 0) return;
      const gradients = fitted.map((value, row) => value - wanted[k][row]);
      const curvatures = fitted.map((value) => (classes ? value * (1 - value) : 1));
      slowTree(columns, gradients, curvatures, leaves, ridge).forEach(
        (change, row) => (scores[k][row] += rate * change),
      );
    });
  }
  const last = outputs();
  return target.flatMap((_, row) => last.map((values) => values[row]));
}

function example(rows, columnCount, classes) {
  const random = new Random(columnCount, 'example');
  const columns = Array.from({ length: columnCount }, (_, column) =>
    Array.from({ length: rows }, () => (column % 3 === 0 && random.next() < 0.15 ? NaN : random.below(8))),
  );
  const target = columns[0].map((first, row) => {
    const y = ((first || 0) + (columns.at(-1)[row] || 0) + 10 * random.next()) / 24;
    return classes ? Math.floor(y * classes) : y;
  });
  return { columns, target, data: datasetOf(columns, target, classes) };
}

// 37 columns take two panels and every width of the unrolled loop.
test.each([
  [0, 3],
  [2, 3],
  [3, 3],
  [0, 37],
  [2, 37],
])('%i classes, %i columns: equals a slow and obvious twin', async (classes, columnCount) => {
  const { columns, target, data } = example(301, columnCount, classes);
  const settings = { trees: 3, leaves: 4, learningRate: 0.5, ridge: 0.7, minLeaf: 5 };
  const { predictions } = await boost(data, { ...PLAIN, ...settings });
  slowBoosting(columns, target, classes, settings).forEach((expected, i) =>
    expect(predictions[i]).toBeCloseTo(expected, 4),
  );
});

test('one stump finds the best subset of levels, missing cells being one of them', async () => {
  const cells = Array.from({ length: 600 }, (_, row) => (row % 6 === 5 ? NaN : row % 6));
  const target = cells.map((level) => (level === 1 || level === 4 || Number.isNaN(level) ? 10 : 2));
  const { predictions } = await boost(datasetOf([{ levels: 5, cells }], target), {
    ...PLAIN,
    trees: 1,
    leaves: 2,
    learningRate: 1,
  });
  target.forEach((expected, row) => expect(predictions[row]).toBeCloseTo(expected, 5));
});

test('the trees are the same however the rows are sharded', async () => {
  const { data } = example(40_000, 5, 2);
  const [one, four] = [await boost(data, { trees: 5 }, 1), await boost(data, { trees: 5 }, 4)];
  expect(four.predictor).toEqual(one.predictor);
  expect(four.details).toEqual(one.details);
});

test('stops early on noise, at the lowest point of its curve', async () => {
  const { columns } = example(500, 4, 0);
  const random = new Random(5, 'noise');
  const { details, predictor } = await boost(
    datasetOf(
      columns,
      columns[0].map(() => random.next()),
    ),
    {},
  );
  const { steps, validation, chosen } = details.curve;
  expect(validation[steps.indexOf(chosen)]).toBe(Math.min(...validation));
  expect(predictor.groves[0].roots.length).toBe(chosen);
  expect(chosen).toBeLessThan(10);
});

test('one huge target does not round the other rows to nothing', async () => {
  const x = Array.from({ length: 2000 }, (_, row) => (row === 0 ? 100 : row % 2));
  const target = x.map((value) => (value === 100 ? 1e6 : value));
  const { predictions } = await boost(datasetOf([x], target), { ...PLAIN, trees: 3, learningRate: 1, minLeaf: 1 });
  expect(predictions[1]).toBeCloseTo(1, 2);
  expect(predictions[2]).toBeCloseTo(0, 2);
});

// Six rows at x = 0 and three at x = 1. One stump, no shrinkage, no subsampling.
const STUMP = { ...PLAIN, trees: 1, leaves: 2, learningRate: 1, minLeaf: 1 };
const SIDES = [0, 0, 0, 0, 0, 0, 1, 1, 1];
const NUMBERS = [1, 2, 3, 4, 5, 9, 20, 30, 70];
const logistic = (score) => 1 / (1 + Math.exp(-score));

test.each([
  ['squared', {}, 4, 40],
  ['absolute', {}, 3, 30],
  ['quantile', { quantile: 0.7 }, 5, 70],
  ['poisson', {}, 4, 40],
  // No residual passes the limit, which is the largest of them, so the step is the mean.
  ['huber', {}, 4, 40],
])('one stump with %s loss equals the hand calculation', async (loss, more, left, right) => {
  const { predictions } = await boost(datasetOf([SIDES], NUMBERS), { ...STUMP, loss, ...more });
  expect(predictions[0]).toBeCloseTo(left, 4);
  expect(predictions[8]).toBeCloseTo(right, 4);
});

test('one stump with logistic loss is one Newton step from the log-odds', async () => {
  const { predictions } = await boost(datasetOf([SIDES], [0, 0, 0, 0, 0, 1, 1, 1, 0], 2), STUMP);
  // p = 1/3, so the left rows have 1 - 6p = -1 over 6p(1 - p) = 4/3, and the right rows 2 - 3p = 1 over 2/3.
  expect(predictions[1]).toBeCloseTo(logistic(Math.log(1 / 2) - 3 / 4), 6);
  expect(predictions[17]).toBeCloseTo(logistic(Math.log(1 / 2) + 3 / 2), 6);
});

test.each([
  [0, 'squared'],
  [0, 'absolute'],
  [0, 'poisson'],
  [2, 'squared'],
  [3, 'squared'],
])('%i classes, %s loss: a whole weight is that many copies of the row', async (classes, loss) => {
  const { columns, target, data } = example(200, 3, classes);
  const weights = target.map((_, row) => 1 + (row % 3));
  const copied = (cells) => cells.flatMap((cell, row) => Array(weights[row]).fill(cell));
  const settings = { ...PLAIN, trees: 3, leaves: 3, minLeaf: 1, loss };
  const weighted = await boost({ ...data, weights: toBlocks(Float64Array.from(weights)) }, settings);
  const { predictor } = await boost(datasetOf(columns.map(copied), copied(target), classes), settings);
  predict(predictor, data.features, data.rows).forEach((expected, i) =>
    expect(weighted.predictions[i]).toBeCloseTo(expected, 4),
  );
});

test.each(['huber', 'quantile'])('%s loss gives the same trees however the rows are sharded', async (loss) => {
  const { data } = example(20_000, 3, 0);
  const [one, two] = [await boost(data, { trees: 3, loss }, 1), await boost(data, { trees: 3, loss }, 2)];
  expect(two).toEqual(one);
});

test('Poisson loss refuses a negative target', async () => {
  await expect(boost(datasetOf([SIDES], NUMBERS.with(3, -1)), { loss: 'poisson' })).rejects.toThrow(/negative values/);
});

test('out-of-bag stopping takes only steps that help, and leaves no trace of the others', async () => {
  const { data, target } = example(800, 4, 0);
  const { details, predictions, predictor } = await boost(data, { stopping: 'oob', leaves: 4 });
  const { each } = details.improvement;
  expect(Math.min(...each)).toBeGreaterThan(0);
  expect(each.length).toBeGreaterThan(20);
  expect(each.length).toBeLessThan(200);
  expect(predictor.groves[0].roots.length).toBe(each.length);
  expect(details.curve.learning.at(-1)).toBeCloseTo(sum(target.map((y, row) => (y - predictions[row]) ** 2)) / 800, 7);
  await expect(boost(data, { stopping: 'oob', subsample: 1 })).rejects.toThrow(/subsample below 1/);
});

test.each([0, 2, 3])(
  '%i classes: out-of-bag credit goes to the columns that matter, and against noise',
  async (classes) => {
    const { details } = await boost(example(1200, 4, classes).data, {
      stopping: 'none',
      trees: 80,
      leaves: 8,
      subsample: 0.5,
    });
    const { byPredictor, total } = details.improvement;
    expect(byPredictor.map(Math.sign)).toEqual([1, -1, -1, 1]);
    // With more classes each tree is credited as if it alone moved, so the credits need not add up to the whole.
    if (classes <= 2) expect(Math.abs(sum(byPredictor) / total.at(-1) - 1)).toBeLessThan(0.05);
  },
);

test('puts levels in the order of a stable sort', () => {
  const levels = new LevelOrder();
  const key = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ min: -1e9, max: 1e9, noNaN: true }));
  const agrees = (keys) => {
    levels.keys.set(keys);
    levels.bins.set([...keys.keys()]);
    levels.sort(keys.length);
    expect([...levels.order.subarray(0, keys.length)]).toEqual([...keys.keys()].sort((a, b) => keys[a] - keys[b]));
  };
  agrees(Array(256).fill(3));
  fc.assert(fc.property(fc.array(key, { maxLength: 256, size: 'max' }), agrees), { seed: 1, numRuns: 50 });
});
