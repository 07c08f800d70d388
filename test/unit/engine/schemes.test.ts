import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { neverPredicted } from '$shared/never-predicted';
import { schemeInWords } from '$shared/schemes';
import { classRowsTask, rareClassFinding } from '../../../src-main/engine/health/rare-classes';
import { Random } from '../../../src-main/engine/random';
import { splitOf } from '../../../src-main/engine/validation/splits';
import { checkFolds } from '../../../src-main/engine/validation/study';
import { column, counting, run, setup, tableOf, validate } from './study-support';

const GROUPS = { kind: 'groups', column: 'key' };
const TIME = { kind: 'time', column: 'key' };
const NO_TEST = { test: { kind: 'none' } };

const keyed = (keys, y = counting(keys.length, 2), levels = ['a', 'b', 'c']) =>
  tableOf(column('y', y, levels), column('x', counting(keys.length, 7)), column('key', keys));
const splitsOf = (made) => Promise.all(counting(made.study.folds).map((split) => splitOf(made, split, run)));
const noticesOf = ({ study }) => study.notices.map(({ message }) => message).join('\n');
const sorted = (rows) => [...rows].sort((a, b) => a - b);

/** Unsorted, with ties of very uneven sizes. */
function unevenKeys(seed) {
  const random = new Random(seed, 'keys');
  const units = 14 + random.below(60);
  return counting(200).map((row) => (row < units ? row : Math.floor(units * random.next() ** 3)) / 2);
}

test.each([
  [{ kind: 'folds' }, '4-fold cross-validation', 4, 1 / 3, 1],
  [{ kind: 'repeated', repeats: 3 }, '3 repeats of 4-fold cross-validation', 12, 1 / 3, 3],
  [{ kind: 'halves', repeats: 5 }, '5 repeats of half-and-half cross-validation', 10, 1, 5],
  [{ kind: 'random', repeats: 7, share: 0.1 }, '7 random splits with 10% held out', 7, 1 / 9, null],
  [{ kind: 'random', repeats: 7, share: 0.75 }, '7 random splits with 75% held out', 7, 3, null],
])('%j gives different, stratified splits of the learning rows', async (scheme, words, folds, ratio, timesHeldOut) => {
  const y = counting(100).map((row) => +(row % 4 === 0));
  const made = await setup(keyed(counting(100), y), { scheme, folds: 4 });
  expect(made.study).toMatchObject({ folds, heldOutRatio: expect.closeTo(ratio, 10) });
  expect(schemeInWords(made.study)).toBe(words);
  const splits = await splitsOf(made);
  expect(new Set(splits.map(({ heldOut }) => heldOut.join())).size).toBe(folds);
  for (const { kept, heldOut } of splits) {
    expect(sorted([...kept, ...heldOut])).toEqual([...made.learning.rows]);
    expect(heldOut.length / kept.length).toBeCloseTo(ratio, 10);
    expect(Math.abs(heldOut.filter((row) => y[row]).length - heldOut.length / 4)).toBeLessThanOrEqual(1);
  }
  const held = splits.flatMap(({ heldOut }) => [...heldOut]);
  if (timesHeldOut)
    expect(sorted(held)).toEqual([...made.learning.rows].flatMap((row) => Array(timesHeldOut).fill(row)));
});

test('no group straddles the test rows or a fold, and the group is no predictor', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const keys = unevenKeys(seed);
    const made = await setup(keyed(keys), { scheme: GROUPS, folds: 2 + (seed % 4), seed });
    expect(made.study.predictors).toEqual(['x']);
    const splits = await splitsOf(made);
    for (const { kept, heldOut } of [...splits, { kept: made.learning.rows, heldOut: made.test.rows }]) {
      const learned = new Set([...kept].map((row) => keys[row]));
      expect(heldOut.length).toBeGreaterThan(0);
      expect(heldOut.some((row) => learned.has(keys[row]))).toBe(false);
    }
    expect(sorted(splits.flatMap(({ heldOut }) => [...heldOut]))).toEqual([...made.learning.rows]);
  }
});

test('folds of groups share out a rare class evenly', async () => {
  const keys = counting(200, 50);
  const y = keys.map((key) => +(key < 10));
  expect((await setup(keyed(keys, y), { scheme: GROUPS })).study).toMatchObject({ testRows: 40, units: 40 });
  for (const { heldOut } of await splitsOf(await setup(keyed(keys, y), { scheme: GROUPS, ...NO_TEST })))
    expect([heldOut.length, heldOut.filter((row) => y[row]).length]).toEqual([40, 8]);
});

test('time never runs backwards, each split learns from all of its past, and the study has its sizes', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const keys = unevenKeys(seed).map((key) => (seed % 2 ? -key : key));
    const made = await setup(keyed(keys), { scheme: TIME, folds: 2 + (seed % 4) });
    const splits = await splitsOf(made);
    expect(made.study.splitRows).toEqual(
      splits.map(({ kept, heldOut }) => ({ kept: kept.length, heldOut: heldOut.length })),
    );
    [...splits, { kept: made.learning.rows, heldOut: made.test.rows }].forEach(({ kept, heldOut }, split, all) => {
      const start = Math.min(...[...heldOut].map((row) => keys[row]));
      expect(Math.min(kept.length, heldOut.length)).toBeGreaterThan(0);
      expect([...kept]).toEqual(counting(200).filter((row) => keys[row] < start));
      if (all[split + 1]) expect([...all[split + 1].kept]).toEqual(sorted([...kept, ...heldOut]));
    });
  }
  const { study } = await setup(keyed(counting(150)), { scheme: TIME });
  expect(study.splitRows).toEqual([20, 40, 60, 80, 100].map((kept) => ({ kept, heldOut: 20 })));
  expect(study.heldOutRatio).toBeCloseTo((1 + 1 / 2 + 1 / 3 + 1 / 4 + 1 / 5) / 5, 10);
});

test.each([
  [counting(60, 4), { scheme: GROUPS, ...NO_TEST }, /5 folds need at least 5 different values of "key".* only 4/],
  [counting(60, 5), { scheme: TIME, ...NO_TEST }, /5 folds need at least 6 different values of "key".* only 5/],
  [counting(60, 1), { scheme: GROUPS }, /"key" is the same in every row/],
  [Array(60).fill(NaN), { scheme: TIME }, /"key" has no value/],
  [counting(60), { scheme: { ...TIME, column: 'y' } }, /"y" is the target/],
  [counting(60), { scheme: { ...GROUPS, column: 'gone' } }, /no column "gone"/],
  [counting(30), { scheme: { kind: 'random', repeats: 5, share: 0.01 } }, /leaves none to judge on/],
  [counting(60), { scheme: { kind: 'repeated', repeats: 200 }, folds: 6 }, /1,200 splits/],
])('a scheme that cannot be run is refused with its cause: %#', async (keys, design, message) => {
  const checked = setup(keyed(keys), design).then(({ study }) => checkFolds(study));
  await expect(checked).rejects.toThrow(InputError);
  await expect(checked).rejects.toThrow(message);
});

describe('is handled and told:', () => {
  test.each([GROUPS, TIME])('rows with no target, and rows with no $kind', async (scheme) => {
    const made = await setup(keyed(counting(100).fill(NaN, 0, 7), counting(100, 2).fill(NaN, 5, 10)), { scheme });
    expect(sorted([...made.learning.rows, ...made.test.rows])).toEqual(counting(100).slice(10));
    expect(noticesOf(made)).toMatch(/5 rows .* no value for "y"[^]*5 rows .* no value for "key"/);
  });

  test('a class with fewer rows than folds, which a model never predicts', async () => {
    const y = counting(100).map((row) => (row < 2 ? 2 : +(row % 7 > 3)));
    const made = await setup(keyed(counting(100, 2), y), NO_TEST);
    const [finding] = rareClassFinding(made.target, await run.spawn(classRowsTask, made.learning), 5);
    expect(finding.message).toMatch(/fewer than 5 learning rows \("c"\)/);
    const result = await validate(made, 'tree');
    expect(result.cv.confusion[2]).toEqual([2, 0, 0]);
    expect(neverPredicted('tree', result, made.study)).toEqual([
      expect.stringMatching(/never predicted the class "c" in/),
    ]);
    expect(neverPredicted('baseline', await validate(made, 'baseline'), made.study)).toEqual([]);
  });

  test('a class of one group', async () => {
    const keys = counting(100, 10);
    const y = keys.map((key) => (key === 0 ? 2 : key % 2));
    const made = await setup(keyed(keys, y), { scheme: GROUPS, ...NO_TEST });
    expect(noticesOf(made)).toMatch(/holds out without having learned them \("c"\)/);
  });

  test('a class that only the latest rows have', async () => {
    const y = counting(100).map((row) => (row >= 95 ? 0 : 1 + (row % 2)));
    const made = await setup(keyed(counting(100), y), { scheme: TIME });
    expect(made.study).toMatchObject({ classes: ['b', 'c', 'a'], learnedClasses: 2 });
    expect(noticesOf(made)).toMatch(/only the test rows have \("a"\)/);
    expect((await validate(made, 'baseline')).test.confusion[2]).toEqual([5, 0, 0]);
  });

  test.each([
    [GROUPS, /has 2 rows whose "key" the learning rows have too/],
    [TIME, /has 3 rows whose "key" is no later/],
  ])('a test file that overlaps the learning rows in %j', async (scheme, message) => {
    const noticesWith = async (keys) => noticesOf(await setup(keyed(counting(60)), { scheme }, keyed(keys)));
    expect(await noticesWith([-1, 3, 59, 60])).toMatch(message);
    expect(await noticesWith([60, 61])).toBe('');
  });
});
