import { expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { datasetOf, inlineRun } from '../support';

const PLAIN = { subsample: 1, stopping: 'none' };

async function boost(data, given, threads = 1) {
  const { learner, settings } = resolveRecipe({ kind: 'boosting', settings: given });
  const fit = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun(threads));
  return { ...fit, predictions: Array.from(predict(fit.predictor, data.features, data.rows)) };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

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
