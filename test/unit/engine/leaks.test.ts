import { describe, expect, test, vi } from 'vitest';
import { extentOf, whyUnsuited } from '$shared/extent';
import { LEARNER_KINDS, LEARNERS } from '$shared/learners';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { assignFolds, holdOut } from '../../../src-main/engine/validation/folds';
import { column, counting, run, setup, tableOf } from './study-support';

vi.mock('../../../src-main/engine/validation/folds', { spy: true });

const ROWS = 90;
const random = new Random(1, 'leaks');
const x = counting(ROWS).map(() => random.next());
const keys = counting(ROWS, 30);
const LEVELS = ['a', 'b', 'c'];
const targetOf = (classes) => x.map((cell) => (classes ? 1 + +(cell + random.next() > 1) : cell + random.next()));
const NOISE = counting(75).map((place) =>
  column(
    `noise ${place}`,
    x.map(() => random.next()),
  ),
);

const QUICK = {
  stack: { members: 'forest(trees=3),tree', folds: 2 },
  bagging: { trees: 2, learner: 'tree' },
  svm: { scale: 'true', gamma: 1 },
  'elastic-net': { folds: 4 },
};
const CASES = LEARNER_KINDS.flatMap((kind) =>
  [0, 2].map((classes) => [kind, classes, QUICK[kind] ?? ('trees' in LEARNERS[kind].settings ? { trees: 4 } : {})]),
).filter(([kind, classes, settings]) => !whyUnsuited(LEARNERS[kind], settings, extentOf(classes, ROWS, [0, 0])));

async function fit({ learning, columns }, kind, given) {
  const { learner, settings } = resolveRecipe({ kind, settings: given }, columns);
  return learner.fit({ data: learning, settings, seed: 1, purpose: 'final' }, run);
}

describe.each(CASES)('%s, %i classes', (kind, classes, settings) => {
  const y = targetOf(classes);
  // Regression holds rows out only where it has too few for its terms.
  const predictors = [column('x', x), ...(kind === 'linear' ? NOISE : [])];
  const tableWith = (cells, own = keys) =>
    tableOf(column('y', cells, classes ? LEVELS : []), ...predictors, column('key', own));
  // A wild number, or a class that no learning row has and that sorts before theirs.
  const wild = classes ? 0 : -1e6;

  test.each(['groups', 'time'])('by %s, test targets change nothing and inner folds part no rows', async (by) => {
    const design = { scheme: { kind: by, column: 'key' } };
    const made = await setup(tableWith(y), design);
    const changed = y.map((cell, row) => (made.test.rows.includes(row) ? wild : cell));
    const other = await setup(tableWith(changed), design);
    vi.clearAllMocks();
    const { predictor } = await fit(made, kind, settings);

    const draws = [
      ...assignFolds.mock.calls.map(([{ rows }], call) => [rows, assignFolds.mock.results[call].value]),
      ...holdOut.mock.calls.map(([{ rows }], call) => [
        rows,
        rows.map((row) => +holdOut.mock.results[call].value.kept.includes(row)),
      ]),
    ];
    if (!['baseline', 'forest', 'lda'].includes(kind)) expect(draws.length).toBeGreaterThan(0);
    for (const [rows, foldOf] of draws) {
      const pairs = [...rows].map((row, place) => [keys[row], foldOf[place]]).sort((a, b) => a[0] - b[0]);
      const parted = ([key, fold], place) => place > 0 && key === pairs[place - 1][0] && fold !== pairs[place - 1][1];
      expect(pairs.some(parted)).toBe(false);
      const folds = pairs.map(([, fold]) => fold);
      if (by === 'time') expect(folds).toEqual(folds.toSorted((a, b) => b - a));
    }
    expect((await fit(other, kind, settings)).predictor).toEqual(predictor);
  });

  test('with a random share or a test file, test targets change nothing', async () => {
    const plain = await setup(tableWith(y), {}, classes ? tableWith(y) : null);
    const changed = y.map((cell, row) => (plain.test.rows.includes(row) ? wild : cell));
    const other = await (classes ? setup(tableWith(y), {}, tableWith(changed)) : setup(tableWith(changed)));
    expect((await fit(other, kind, settings)).predictor).toEqual((await fit(plain, kind, settings)).predictor);
  });

  test('learns from fewer groups than it wants folds', async () => {
    for (const groups of [2, 3]) {
      const few = counting(ROWS).map((row) => Math.min(groups - 1, Math.floor(row / 4)));
      const made = await setup(tableWith(y, few), {
        scheme: { kind: 'groups', column: 'key' },
        test: { kind: 'none' },
      });
      const { predictor } = await fit(made, kind, settings);
      expect(predict(predictor, made.learning.features, made.learning.rows).every(Number.isFinite)).toBe(true);
    }
  });
});

test('where only the group tells the class, nearest neighbours and pruning are fooled by rows but not by groups', async () => {
  const groups = counting(400, 50);
  const classOf = counting(50).map(() => random.below(2));
  const table = tableOf(
    column(
      'y',
      groups.map((group) => classOf[group]),
      LEVELS,
    ),
    column(
      'x',
      groups.map((group) => group + random.next() / 100),
    ),
    column('key', groups),
  );
  const leastErrors = async (design) => {
    const made = await setup(table, design);
    const { tuning } = (await fit(made, 'knn', {})).details;
    const { pruning } = (await fit(made, 'tree', {})).details;
    return [tuning.series[0].points[0].loss.value, pruning.steps.at(-1).cvError.value];
  };
  expect(Math.max(...(await leastErrors({})))).toBeLessThan(0.15);
  expect(Math.min(...(await leastErrors({ scheme: { kind: 'groups', column: 'key' } })))).toBeGreaterThan(0.3);
});
