import { describe, expect, test } from 'vitest';
import { measuresOf, rankingMetric, withPositive } from '$shared/metrics';
import { pairedGaps } from '$shared/paired';
import { ranked, verdict } from '$shared/verdict';
import { bytesOf } from '../../../src-main/engine/model/size';
import { toBlocks } from '../../../src-main/engine/table/table';
import { foldFiguresTask } from '../../../src-main/engine/validation/evaluate';
import { figuresOf } from '../../../src-main/engine/validation/metrics';
import { contender, studyOf } from '../report/examples';

const ofTwo = (actual, chances, judging) =>
  figuresOf(Float64Array.from(actual), Float64Array.from(chances.flatMap((p) => [1 - p, p])), 2, judging);

describe('intervals', () => {
  test('no mistakes is not certainty, and nothing leaves its range', () => {
    const actual = Array.from({ length: 2000 }, (_, row) => +(row < 20));
    const prices = [
      [0, 1],
      [5, 0],
    ];
    const { error, cost, auc, recall } = measuresOf(ofTwo(actual, actual, { prices }), {});
    // Wilson's upper end for none in n is z² ÷ (n + z²).
    expect(error.interval).toEqual([0, expect.closeTo(2.7055 / 2002.7055, 6)]);
    expect(cost.interval[1]).toBeCloseTo(5 * error.interval[1], 12);
    for (const { interval } of [auc, recall]) expect(interval).toEqual([expect.closeTo(20 / 22.7055, 4), 1]);
  });

  test('one row, or one group, has none', () => {
    expect(ofTwo([1], [0.7]).metrics.error).toEqual({ value: 0, standardError: 0 });
    const { metrics } = ofTwo([0, 1, 1], [0.2, 0.7, 0.4], { groups: new Int32Array(3) });
    expect(Object.values(metrics).filter(({ interval }) => interval)).toEqual([]);
  });

  test('a row met ten times counts once', () => {
    const target = toBlocks(Float64Array.from({ length: 200 }, (_, row) => row % 7));
    const fold = { rows: Int32Array.from(Array(200).keys()), predictions: new Float64Array(200).fill(2) };
    const [once, often] = [1, 10].map(
      (times) => foldFiguresTask.run({ target, classes: 0, folds: Array(times).fill(fold) }).cv,
    );
    expect(often.rows).toBe(200);
    expect(often.metrics.mae.interval).toEqual(once.metrics.mae.interval.map((end) => expect.closeTo(end, 2)));
  });
});

test('a class that is never predicted has no precision, and an F1 of zero', () => {
  const { precision, recall, f1 } = measuresOf(ofTwo([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.4]), { positive: 1 });
  expect([precision, recall.value, f1.value]).toEqual([undefined, 0, 0]);
});

test('the positive class can be named, if it is one of two', () => {
  const figures = ofTwo([0, 0, 0, 1], [0.1, 0.2, 0.3, 0.4]);
  expect(measuresOf(figures, withPositive(studyOf({ positive: 1 }), 'no')).precision.value).toBe(0.75);
  expect(() => withPositive(studyOf(), 'maybe')).toThrow('Its classes are "no" and "yes"');
  expect(() => withPositive(studyOf({ classes: [] }), 'no')).toThrow('does not have two classes');
});

test('costs rank the models, where there are any', () => {
  const models = [contender('Accurate', 'tree', 0.1), contender('Cheap', 'tree', 0.2)];
  models.forEach(({ result }, place) => (result.cv.metrics.cost = { value: 2 - place }));
  const study = studyOf({
    costs: [
      [0, 1],
      [9, 0],
    ],
  });
  expect([rankingMetric(study), ranked(models, study)[0].name]).toEqual(['cost', 'Cheap']);
  expect(ranked(models, studyOf())[0].name).toBe('Accurate');
});

test('a size counts shared arrays once', () => {
  const cells = new Float32Array(100);
  expect(bytesOf({ form: 'committee', says: [1, 1], members: [{ cells }, { cells }] })).toBe(416);
});

describe('the gap to the best', () => {
  const resultOf = (errors) => ({
    cv: { metrics: { error: { value: errors.reduce((sum, error) => sum + error) / errors.length } } },
    splits: errors.map((value) => ({ share: 1 / errors.length, metrics: { error: { value } } })),
  });
  const study = { task: 'classification', learningRows: 5000, heldOutRatio: 0.25, scheme: { kind: 'folds' } };
  const [leader, other] = [resultOf(Array(5).fill(0.1)), resultOf([0.11, 0.12, 0.13, 0.14, 0.15])];
  const pairedGap = (first, second, of) => pairedGaps(first, [second], of)[0];

  test('is the corrected resampled t, widened for the rivals', () => {
    // t = 0.03 ÷ √(0.00025 × 0.45) = √8, on 4 degrees of freedom.
    const alone = pairedGap(leader, other, study);
    expect(alone).toMatchObject({ p: expect.closeTo(0.04742, 4), clear: true });
    expect(alone.interval[1]).toBeCloseTo(0.03 + 2.776445 * Math.sqrt(0.00025 * 0.45), 6);
    const amongFour = pairedGaps(leader, [other, leader, leader], study)[0];
    // From SciPy's studentized_range.
    expect(amongFour).toMatchObject({ p: expect.closeTo(0.14576, 4), clear: false });
    expect(amongFour.interval[0]).toBeCloseTo(0.03 - 5.7571 * Math.sqrt((0.00025 * 0.45) / 2), 4);
  });

  test('is not widened for models that are clearly behind', () => {
    const poor = resultOf([0.3, 0.31, 0.3, 0.29, 0.3]);
    const gaps = pairedGaps(leader, [other, poor, poor], study);
    expect(gaps[0]).toMatchObject({ p: expect.closeTo(0.04742, 4), clear: true });
    expect(gaps[0].interval).toEqual(pairedGap(leader, other, study).interval);
  });

  test('is clear where one RMSE is a steady multiple of another, however unlike the splits are', () => {
    const rmseOf = (values) => ({
      cv: { metrics: { rmse: { value: Math.hypot(...values) / Math.sqrt(5) } } },
      splits: values.map((value) => ({ share: 0.2, metrics: { rmse: { value } } })),
    });
    const [good, poor] = [rmseOf([10, 11, 9, 10, 40]), rmseOf([16, 17, 15, 16, 63])];
    const { clear, difference, interval } = pairedGap(good, poor, { ...study, task: 'regression' });
    expect([clear, interval[0] < difference, difference < interval[1]]).toEqual([true, true, true]);
  });

  test('is explained where it is unclear, though a smaller one is clear', () => {
    const results = { A: leader, B: resultOf([0.13, 0.13, 0.13, 0.13, 0.13]), C: resultOf([0.1, 0.1, 0.1, 0.2, 0.4]) };
    const models = Object.entries(results).map(([name, result]) => ({ name, kind: 'tree', result }));
    expect(verdict(models, study)).toBe(
      'A is best, but not clearly ahead of C. Its lead over C is larger than its clear lead over B, but varies more between splits.',
    );
  });

  test('is not made clear by one row in each split, nor by none', () => {
    expect(pairedGap(leader, resultOf(Array(5).fill(0.15)), { ...study, learningRows: 100 }).clear).toBe(false);
    expect(pairedGap(leader, leader, study)).toMatchObject({ p: 1, interval: [0, 0] });
  });

  test('is told in one sentence, however many are close', () => {
    const models = [...'ABCDEF'].map((name) => ({ name, kind: 'tree', result: leader }));
    expect(verdict(models, study)).toBe('A is best, but not clearly ahead of B, C or 3 others.');
  });
});
