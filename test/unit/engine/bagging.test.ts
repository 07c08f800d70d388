import { describe, expect, test } from 'vitest';
import { LEARNERS } from '$shared/learners';
import { settingsInUse } from '$shared/settings';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { Sampler } from '../../../src-main/engine/validation/resample';
import { recipesOf } from '../../../src-main/hosts/cli/options/recipes';
import { datasetOf, inlineRun } from '../support';

const random = new Random(1, 'bagging');
const x = Array.from({ length: 300 }, () => random.next());
const classified = datasetOf(
  [x],
  x.map((chance) => +(random.next() < chance)),
  2,
);

function fit(given, data = classified, more = {}) {
  const columns = [{ name: 'x', type: 'numeric', levels: [] }];
  const { learner, settings } = resolveRecipe({ kind: 'bagging', settings: given }, columns);
  return learner.fit({ data, settings, seed: 1, purpose: 'final', ...more }, inlineRun());
}
const scores = (predictor) => predict(predictor, classified.features, classified.rows);

describe.each([2, 25, 50])('samples of %i from 50 rows', (size) => {
  test.each([
    [true, false],
    [true, true],
    [false, false],
    [false, true],
  ])('hold each row as often as its weight asks (replace %s, weighted %s)', (replace, weighted) => {
    const weights = Array.from({ length: 50 }, (_, row) => (weighted ? 1 + (row % 3) : 1));
    let total = 0;
    const running = Float64Array.from(weights, (weight) => (total += weight));
    const sampler = new Sampler(50, weighted ? running : null, { size, replace });
    const drawn = new Float64Array(50);
    for (let draw = 0; draw < 4000; draw++) {
      const { places, counts } = sampler.draw(random);
      counts.forEach((count, row) => (drawn[row] += count));
      if (draw > 20) continue;
      expect([...places]).toEqual([...counts.keys()].filter((row) => counts[row]));
      expect(counts.reduce((sum, count) => sum + count)).toBe(size);
      if (!replace && !weighted) expect(places).toHaveLength(size);
    }
    drawn.forEach((count, row) => {
      const expected = (4000 * size * weights[row]) / total;
      expect(Math.abs(count - expected)).toBeLessThan(4.5 * Math.sqrt(expected));
    });
  });
});

test('a committee averages its members, with the class shares as one more', async () => {
  const { predictor } = await fit({ learner: 'tree', trees: 4 });
  const members = predictor.members.map(scores);
  scores(predictor).forEach((value, i) =>
    expect(value).toBeCloseTo(members.reduce((sum, own) => sum + own[i], predictor.prior[i % 2]) / 5, 12),
  );
  expect(members[0]).not.toEqual(members[1]);
});

test.each(['unpruned', 'tree'])('votes of %s are whole', async (learner) => {
  const ties = { ...classified, features: datasetOf([x.map((value) => Math.round(5 * value))], x).features };
  const { predictor } = await fit({ learner, trees: 7, combine: 'vote' }, ties);
  const prior = predictor.prior ?? predictor.base.map((share) => 8 * share);
  predict(predictor, ties.features, ties.rows).forEach((value, i) => {
    const votes = 8 * value - prior[i % 2];
    expect(votes).toBeCloseTo(Math.round(votes), 9);
  });
});

test('pasted trees see only their sample, and the other rows give an out-of-bag error', async () => {
  const { predictor, details } = await fit({ sampling: 'pasting', sampleRows: 8, trees: 30 }, classified, {
    watch() {},
  });
  expect(predictor.groves[0].cuts.length).toBeLessThan(8 * 30);
  expect(details.outOfBag.rows).toBe(300);
  const whole = await fit({ sampling: 'fraction', fraction: 1, trees: 3 }, classified, { watch() {} });
  expect(whole.details.outOfBag).toBeUndefined();
});

test('members get their own settings', async () => {
  const [{ settings }] = recipesOf(
    ['bagging'],
    ['learner=tree', 'trees=3', 'tree.maxDepth=1', 'bagging.tree.prune=none'],
  );
  const { predictor } = await fit(settings);
  expect(predictor.members.map(({ groves }) => groves[0].cuts.length)).toEqual([1, 1, 1]);
  const [tree, bagging] = recipesOf(['tree', 'bagging'], ['tree.maxDepth=2']);
  expect([tree.settings, bagging.settings]).toEqual([{ maxDepth: 2 }, {}]);
});

test('members keep a monotone constraint', async () => {
  const { predictor } = await fit({
    learner: 'boosting',
    trees: 2,
    'boosting.stopping': 'none',
    'boosting.trees': 30,
    'boosting.monotone': 'x:up',
  });
  const rising = datasetOf([x.toSorted((a, b) => a - b)], x);
  const chances = [...predict(predictor, rising.features, rising.rows)].filter((_, i) => i % 2);
  expect(chances).toEqual(chances.toSorted((a, b) => a - b));
});

test('the form shows the settings of the chosen learner alone', () => {
  const keys = (values) => settingsInUse(LEARNERS.bagging, values, 'regression').map(([key]) => key);
  expect(keys({ 'boosting.loss': 'quantile' })).toEqual(['trees', 'sampling', 'learner']);
  expect(keys({ learner: 'boosting', 'boosting.loss': 'quantile' })).toContain('boosting.quantile');
});
