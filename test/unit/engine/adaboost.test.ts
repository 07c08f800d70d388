import { expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { datasetOf, inlineRun } from '../support';

const STUMPS = { maxDepth: 1, learningRate: 1, adapt: 'reweighting', stopping: 'none' };

async function fit(data, given, watch) {
  const { learner, settings } = resolveRecipe({ kind: 'adaboost', settings: given });
  const fitted = await learner.fit({ data, settings, seed: 1, purpose: 'final', watch }, inlineRun());
  return { ...fitted, scores: (on = data) => [...predict(fitted.predictor, on.features, on.rows)] };
}

const near = (values) => values.map((value) => expect.closeTo(value, 6));

/** The chance of class 1 is the first column. */
function noisy(rows, seed) {
  const random = new Random(seed, 'noisy');
  const columns = [0, 1].map(() => Array.from({ length: rows }, () => random.next()));
  const target = columns[0].map((chance) => +(random.next() < chance));
  return { chances: columns[0], data: datasetOf(columns, target, 2) };
}

test('two stumps vote as worked out by hand', async () => {
  // The first cuts at 3.5 and misses the last row: odds 5 to 1. That row then holds half the weight, and the second
  // cuts at 5.5 and says 0 on both sides: it misses 2/10, so its odds are 4 to 1.
  const { scores } = await fit(datasetOf([[1, 2, 3, 4, 5, 6]], [0, 0, 0, 1, 1, 0], 2), { ...STUMPS, trees: 2 });
  expect(scores().filter((_, i) => i % 2)).toEqual(near([1 / 21, 1 / 21, 1 / 21, 5 / 9, 5 / 9, 5 / 9]));
});

test('regression weighs its trees as worked out by hand, and predicts their weighted median', async () => {
  // The first stump predicts 1 and 10. It misses two rows of five by the largest miss, so its odds are 3 to 2, and
  // they get 1/4 each, the others 1/6. The second is the same stump, now at chance.
  const data = datasetOf([[1, 1, 2, 2, 2]], [0, 2, 10, 10, 10]);
  const { predictor, scores } = await fit(data, { ...STUMPS, trees: 5 });
  expect(predictor.says).toEqual(near([Math.log(1.5)]));
  expect(scores()).toEqual(near([1, 1, 10, 10, 10]));

  const constant = (value) => ({ ...predictor.members[0], base: [value], groves: [] });
  const median = (says) =>
    predict({ ...predictor, members: [7, 1, 100].map(constant), says }, data.features, data.rows)[0];
  expect([median([1, 1, 1]), median([1, 3, 1]), median([1, 1, 3])]).toEqual([7, 1, 100]);
});

test('a perfect tree is the last, and one at chance is left out', async () => {
  const perfect = await fit(datasetOf([[1, 2, 3, 4]], [0, 0, 1, 1], 2), STUMPS);
  expect(perfect.predictor.groves).toHaveLength(1);
  expect(perfect.details.curve.steps).toEqual([0, 1]);
  expect(perfect.scores()[0]).toBeCloseTo(8 / 9);
  const exclusiveOr = await fit(
    datasetOf(
      [
        [0, 0, 1, 1],
        [0, 1, 0, 1],
      ],
      [0, 1, 1, 0],
      2,
    ),
    STUMPS,
  );
  expect(exclusiveOr.predictor.groves).toHaveLength(0);
  expect(exclusiveOr.scores()).toEqual(Array(8).fill(0.5));
});

test.each(['reweighting', 'resampling'])('probabilities are near the true ones with %s', async (adapt) => {
  let watched;
  const { scores, details, predictor } = await fit(noisy(3000, 1).data, { adapt }, (curve) => (watched = curve));
  const { data, chances } = noisy(1000, 2);
  const predicted = scores(data);
  const gap = chances.reduce((sum, chance, row) => sum + Math.abs(chance - predicted[2 * row + 1]), 0) / 1000;
  expect(gap).toBeLessThan(0.07);
  expect(watched()).toEqual(details.curve);
  expect(predictor.groves).toHaveLength(details.curve.chosen);
});
