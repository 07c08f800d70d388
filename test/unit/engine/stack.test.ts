import { describe, expect, test } from 'vitest';
import { extentOf, whyUnsuited } from '$shared/extent';
import { LEARNERS } from '$shared/learners';
import { parseMembers, writeMembers } from '$shared/member-list';
import { resolveSettings } from '$shared/settings';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { stackWeights } from '../../../src-main/engine/learners/stack/weights';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { recipesOf } from '../../../src-main/hosts/cli/options/recipes';
import { datasetOf, inlineRun } from '../support';

const { specs } = LEARNERS.stack.settings.members;

describe('the list of members', () => {
  test('has one spelling, which --set takes', () => {
    const given = ' Forest(trees=500) , boosting( learningRate = .03, trees=9 ),bagging(learner=tree,tree.maxDepth=2)';
    const [{ settings }] = recipesOf(['stack'], [`members=${given}`, 'weights=2, 1,0']);
    expect(settings.members).toBe('forest,boosting(trees=9,learningRate=0.03),bagging(learner=tree,tree.maxDepth=2)');
    expect(settings.weights).toBe('2,1,0');
  });

  test('carries any name of a class', () => {
    const members = [{ kind: 'forest', settings: { classWeights: '"a, (\\"b\\")":2, __proto__:3' } }];
    expect(parseMembers(writeMembers(members), specs)).toEqual(members);
  });

  test.each([
    ['members', '', /members must be auto, or KIND/],
    ['members', 'forest,', /members must be/],
    ['members', 'forest(trees=5', /members must be/],
    ['members', 'forest,stack', /"stack" cannot be a member/],
    ['members', '__proto__', /cannot be a member/],
    ['members', 'forest(trees=0)', /The member forest: trees must be/],
    ['members', 'forest(__proto__=1)', /has no setting "__proto__"/],
    ['members', 'forest(trees)', /write KEY=VALUE/],
    ['members', 'forest,forest(trees=500)', /forest is given twice/],
    ['weights', '0,0', /weights must be/],
    ['weights', '2,-1', /weights must be/],
    ['weights', '1,,1', /weights must be/],
  ])('refuses %s=%s', (key, text, message) => {
    expect(() => resolveSettings(LEARNERS.stack, { [key]: text })).toThrow(message);
  });

  test('names a member that does not suit the table, and weights that do not fit the members', () => {
    const reason = (settings) => whyUnsuited(LEARNERS.stack, settings, extentOf(2, 100, [0]));
    expect(reason({})).toBeNull();
    expect(reason({ members: 'forest,loess(span=0.5)' })).toMatch(/member Loess \(Span: 0.5\).*predicts numbers/);
    expect(reason({ members: 'forest,tree', weights: '1,2,3' })).toMatch(/2 members.*3 weights/);
  });
});

test.each([0, 2, 3])('no mixture on a fine grid beats the learned weights, with %i classes', (classes) => {
  for (let seed = 1; seed <= 6; seed++) {
    const random = new Random(seed, 'weights');
    const actual = Float64Array.from({ length: 40 }, () => (classes ? random.below(classes) : random.next()));
    const weights = actual.map(() => 0.1 + random.next());
    const predictions = [0.5, 1, 2 * seed].map((noise) =>
      Float64Array.from(
        [...actual].flatMap((truth) => {
          if (!classes) return [truth + noise * (random.next() - 0.3)];
          const odds = Array.from({ length: classes }, (_, k) => (noise * random.next()) ** 3 + 0.1 * +(k === truth));
          return odds.map((own) => own / odds.reduce((a, b) => a + b));
        }),
      ),
    );
    if (seed === 6) predictions[1] = predictions[0];
    const lossOf = (shares) =>
      actual.reduce((sum, truth, row) => {
        const place = classes ? row * classes + truth : row;
        const mixed = shares.reduce((total, share, member) => total + share * predictions[member][place], 0);
        return sum + weights[row] * (classes ? -Math.log(mixed) : (mixed - truth) ** 2);
      }, 0);
    const learned = stackWeights({ actual, classes, predictions, weights });
    expect(Math.min(...learned)).toBeGreaterThanOrEqual(0);
    expect(learned[0] + learned[1] + learned[2]).toBeCloseTo(1, 12);
    let least = Infinity;
    for (let a = 0; a <= 50; a++)
      for (let b = 0; a + b <= 50; b++) least = Math.min(least, lossOf([a / 50, b / 50, (50 - a - b) / 50]));
    expect(lossOf(learned)).toBeLessThanOrEqual(least + 1e-10);
  }
});

describe('a combination', () => {
  const random = new Random(1, 'rows');
  const x = Array.from({ length: 200 }, () => random.next());
  const y = x.map((cell) => cell + random.next());
  const [numbers, classes] = [datasetOf([x], y), datasetOf([x], y.map(Math.floor), 2)];
  const MEMORISER = 'tree(minSplit=2,minLeaf=1,cp=0,prune=none)';
  const members = `${MEMORISER},forest(trees=5),tree(maxDepth=1)`;

  async function fit(kind, given, data, run = inlineRun()) {
    const { learner, settings } = resolveRecipe({ kind, settings: given });
    const fitted = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, run);
    return { ...fitted, scores: predict(fitted.predictor, data.features, data.rows) };
  }
  const alone = (data) =>
    Promise.all(
      parseMembers(members, specs).map(async ({ kind, settings }) => (await fit(kind, settings, data)).scores),
    );

  test('is not taken in by a member that memorises its rows, and can be made again from its weights', async () => {
    const pair = `${MEMORISER},loess(span=2)`;
    const { details, scores } = await fit('stack', { members: pair }, numbers);
    const { metrics, likeness } = details.combination.outOfFold;
    const weights = details.combination.members.map(({ weight }) => weight);
    expect(weights[1]).toBeGreaterThan(0.85);
    expect(metrics[0].rmse.value).toBeGreaterThan(1.2 * metrics[1].rmse.value);
    // The memoriser's error is the row's noise less a neighbour's, and the loess's is the row's noise alone.
    expect(likeness[0][1]).toBeCloseTo(Math.SQRT1_2, 1);
    const again = await fit('stack', { members: pair, weights: weights.join() }, numbers);
    again.scores.forEach((value, row) => expect(value).toBeCloseTo(scores[row], 12));
  });

  test('with given weights averages its members as they are alone, without folds or those of no weight', async () => {
    const run = inlineRun();
    const spawn = (task, ...rest) => (expect(task.name).not.toMatch(/^stack/), run.spawn(task, ...rest));
    const { predictor, scores } = await fit('stack', { members, weights: '0,3,1' }, numbers, { ...run, spawn });
    const [, forest, stump] = await alone(numbers);
    expect(predictor.says).toEqual([0.75, 0.25]);
    scores.forEach((value, row) => expect(value).toBeCloseTo(0.75 * forest[row] + 0.25 * stump[row], 12));
  });

  test('votes for the majority’s class, or the median number', async () => {
    for (const data of [numbers, classes]) {
      const { scores } = await fit('stack', { members, combine: 'vote' }, data);
      const own = await alone(data);
      const answer = (all, row) => (data.classes ? +(all[2 * row + 1] > all[2 * row]) : all[row]);
      for (const row of data.rows)
        expect(answer(scores, row)).toBe(own.map((all) => answer(all, row)).sort((a, b) => a - b)[1]);
    }
  });

  test('keeps costs of mistakes only where its members agree on them', async () => {
    const costly = (more = '') => `tree(${more}costs=1 as 0:5)`;
    const averaged = (...all) => fit('stack', { members: all.join(), combine: 'average' }, classes);
    expect((await averaged(costly(), costly('maxDepth=1,'))).predictor.costs[1][0]).toBe(5);
    const { predictor, details } = await averaged(costly(), 'tree');
    expect(predictor.costs).toBeUndefined();
    expect(details.notices.join()).toMatch(/costs of mistakes differ/);
  });
});
