import { describe, expect, test } from 'vitest';
import { cheapestThreshold, confusionAt, costsAt, seenFrom, underCosts } from '$shared/decisions';
import { covers, intervalAt, rowsNeededFor } from '$shared/intervals';
import { predictedClass } from '$shared/predicted-class';
import { intervalRules } from '../../../src-main/engine/decisions/intervals';
import { chooseThresholds, thresholdCounts } from '../../../src-main/engine/decisions/threshold';
import { sequence } from '../../../src-main/engine/memory';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { crossValidate } from '../../../src-main/engine/validation/cross-validate';
import { judgeAgain } from '../../../src-main/worker/calls/judge';
import { keepLearned, keepTested } from '../../../src-main/worker/store/predictions';
import { mean, normal, times } from '../numbers';
import { column, run, setup, tableOf } from './study-support';

const blocks = (values) => toBlocks(Float64Array.from(values));

/** Each split holds out the rows that `holds` gives it. A prediction is a list. */
const splitsOf = (predictions, count, holds = (row, split) => row % count === split) =>
  times(count, (split) => {
    const rows = sequence(predictions.length).filter((row) => holds(row, split));
    return { rows, predictions: Float64Array.from([...rows].flatMap((row) => predictions[row])) };
  });

describe('thresholds', () => {
  const random = new Random(1, 'thresholds');
  const costs = [
    [0, 1],
    [4, 0],
  ];
  // As a forest's, many of them lie exactly on a threshold.
  const probabilities = times(200, () => random.below(51) / 50).map((p) => [1 - p, p]);
  const actual = probabilities.map(([, p]) => +(random.next() < p ** 2));
  const weights = actual.map(() => 1 + random.below(3));
  const heldOut = { target: blocks(actual), weights: blocks(weights), folds: splitsOf(probabilities, 5) };
  const decided = (row, threshold) => predictedClass(probabilities[row], 0, 2, costsAt(threshold));

  test('the counts are those of a model that is given the threshold, ties included', () => {
    const counts = thresholdCounts(heldOut);
    for (let step = 0; step <= 1000; step += 10) {
      const expected = [0, 0, 0, 0];
      actual.forEach((k, row) => (expected[2 * k + decided(row, step / 1000)] += weights[row] / mean(weights)));
      expect(confusionAt(counts, step).flat()).toEqual(expected.map((count) => expect.closeTo(count, 8)));
      expect(actual.every((_, row) => decided(row, step / 1000) === +(probabilities[row][1] > step / 1000))).toBe(true);
    }
  });

  test('no threshold is cheaper than the chosen one', () => {
    const cost = (threshold) => mean(actual.map((k, row) => weights[row] * costs[k][decided(row, threshold)]));
    const { overall } = chooseThresholds({ ...heldOut, costs });
    expect(cost(overall)).toBeCloseTo(Math.min(...times(101, (step) => cost(step / 100))), 12);
  });

  test('where all thresholds tie, the costs choose', () => {
    const flat = { totals: [1, 1], above: [Array(1001).fill(0), Array(1001).fill(1)] };
    expect([cheapestThreshold(flat, costs), cheapestThreshold(flat), seenFrom(0, 0.7)]).toEqual([0.2, 0.5, 0.3]);
  });

  test('the classes of a split’s rows do not steer its threshold, even where other splits hold them too', () => {
    const folds = splitsOf(probabilities, 4, (row, split) => (row >> (split >> 1)) % 2 === split % 2);
    const chosen = (classes) => chooseThresholds({ target: blocks(classes), folds, costs }).bySplit;
    const [before, after] = [actual, actual.map((k, row) => (row % 2 === 0 ? 1 - k : k))].map(chosen);
    expect(after[0]).toBe(before[0]);
    expect(after[1]).not.toBe(before[1]);
  });

  test('on noise the minimised error beats chance, and the reported one does not', () => {
    const errors = times(40, () => {
      const noise = times(100, () => random.next()).map((p) => [1 - p, p]);
      const classes = noise.map(() => random.below(2));
      const { overall, bySplit } = chooseThresholds({ target: blocks(classes), folds: splitsOf(noise, 5) });
      const error = (thresholdOf) => mean(classes.map((k, row) => +(k !== +(noise[row][1] > thresholdOf(row)))));
      return [error(() => overall), error((row) => bySplit[row % 5])];
    });
    expect(mean(errors.map(([minimised]) => minimised))).toBeLessThan(0.46);
    expect(Math.abs(mean(errors.map(([, reported]) => reported)) - 0.5)).toBeLessThan(0.025);
  });

  test('new costs and a new threshold fit nothing, give what a fresh run would, and ignore the test rows', async () => {
    const tableWith = (classes) =>
      tableOf(
        column('y', classes, ['a', 'b']),
        column(
          'x',
          probabilities.map(([, p]) => p),
        ),
      );
    const costed = (made) => ({ ...made, study: { ...made.study, costs } });
    const validate = (made, recipe) => crossValidate(made, recipe, (work) => work(run, () => 0), run);
    const plain = { kind: 'lda', settings: {} };
    const recipe = { ...plain, threshold: 'auto' };
    const made = await setup(tableWith(actual), {}, tableWith(actual));
    const { learned, tested } = await validate(made, plain);
    keepLearned(made, plain, learned);
    keepTested(made, plain, tested);

    const tasks = new Set();
    const watched = { threads: 1, spawn: (task, input) => (tasks.add(task.name), run.spawn(task, input)) };
    const again = await judgeAgain(costed(made), recipe, watched);
    expect([...tasks].sort()).toEqual(['figures', 'foldFigures', 'threshold.choose', 'threshold.counts']);

    const flipped = await setup(tableWith(actual), {}, tableWith(actual.map((k) => 1 - k)));
    const { result } = await validate(costed(flipped), recipe);
    expect([result.cv, result.learning, result.decision]).toEqual([again.cv, again.learning, again.decision]);
    expect(result.test.confusion).toEqual(again.test.confusion.toReversed());
  });

  test('costs are refused for a number, for an unknown class, and where nothing costs anything', () => {
    const study = { target: 'y', task: 'classification', classes: ['a', 'b'] };
    expect(underCosts(study, 'b as a:4').costs).toEqual(costs);
    expect(underCosts({ ...study, costs }, 'equal')).toEqual(study);
    expect(() => underCosts({ ...study, task: 'regression' }, 'b as a:4')).toThrow('apply to classes');
    expect(() => underCosts(study, 'c as a:4')).toThrow('no class "c"');
    expect(() => underCosts(study, 'a as b:0, b as a:0')).toThrow('more than 0');
  });
});

describe('prediction intervals', () => {
  const NOISES = {
    even: (_, random) => 20 * normal(random),
    growing: (x, random) => 0.2 * x * normal(random),
    skewed: (x, random) => 0.2 * x * (Math.exp(normal(random)) - 1.65),
  };

  function simulate(noise, rows, repeats, level = 0.9) {
    const random = new Random(2, 'intervals');
    const draw = (count) => times(count, () => 100 * 10 ** random.next()).map((x) => [x, x + noise(x, random)]);
    return times(repeats, () => {
      const seen = draw(rows);
      const folds = splitsOf(
        seen.map(([x]) => [x]),
        5,
      );
      const [rule] = intervalRules({ target: blocks(seen.map(([, y]) => y)), folds }, [level]);
      return draw(200).map(([x, y]) => ({ x, inside: +covers(rule, x, y), rule }));
    }).flat();
  }
  const coverage = (trials) => mean(trials.map(({ inside }) => inside));

  test.each(Object.keys(NOISES))(
    'nine in ten are covered, for low and for high predictions, under %s noise',
    (name) => {
      const trials = simulate(NOISES[name], 400, 50);
      expect(Math.abs(coverage(trials) - 0.9)).toBeLessThan(0.015);
      expect(Math.abs(coverage(trials.filter(({ x }) => x < 200)) - 0.9)).toBeLessThan(0.03);
      expect(Math.abs(coverage(trials.filter(({ x }) => x > 500)) - 0.9)).toBeLessThan(0.03);
    },
  );

  test.each([0.8, 0.9, 0.95])('on 60 rows they still cover %d', (level) => {
    const covered = coverage(simulate(NOISES.growing, 60, 100, level));
    expect(covered).toBeGreaterThan(level - 0.015);
    expect(covered).toBeLessThan(level + 0.045);
  });

  test('the width grows with the prediction only where the misses do', () => {
    const growth = (noise) => {
      const [{ rule }] = simulate(noise, 3000, 1);
      const width = (x) => intervalAt(rule, x).reduce((lower, upper) => upper - lower);
      return width(800) / width(200);
    };
    expect(Math.abs(growth(NOISES.growing) - 4)).toBeLessThan(0.6);
    expect(Math.abs(growth(NOISES.even) - 1)).toBeLessThan(0.15);
  });

  test('the ends are order statistics, and a level that needs more rows is left out', () => {
    const actual = times(19, (row) => row - 9);
    const rules = intervalRules(
      {
        target: blocks(actual),
        folds: splitsOf(
          actual.map(() => [0]),
          2,
        ),
      },
      [0.8, 0.9, 0.95],
    );
    expect([0.8, 0.9, 0.95].map(rowsNeededFor)).toEqual([9, 19, 39]);
    expect(rules.map((rule) => actual.filter((value) => !covers(rule, 0, value)))).toEqual([[-9, 9], []]);
  });

  test('an exact model has intervals of no width', () => {
    const actual = times(100, (row) => row);
    const [rule] = intervalRules(
      {
        target: blocks(actual),
        folds: splitsOf(
          actual.map((y) => [y]),
          5,
        ),
      },
      [0.9],
    );
    expect(intervalAt(rule, 7)).toEqual([7, 7]);
  });
});
