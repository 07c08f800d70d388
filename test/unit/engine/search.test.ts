import { describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { explainSearch } from '$shared/search';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { Searcher } from '../../../src-main/engine/search';
import { summariseColumn } from '../../../src-main/engine/table/summary';
import { toBlocks } from '../../../src-main/engine/table/table';
import { crossValidate } from '../../../src-main/engine/validation/cross-validate';
import { heldOutOf } from '../../../src-main/engine/validation/held-out';
import { setUp } from '../../../src-main/engine/validation/study';
import { mean } from '../numbers';
import { inlineRun } from '../support';

const run = inlineRun();
const validate = (setup, recipe, options) => crossValidate(setup, recipe, (work) => work(run, () => 0), run, options);

function setupOf({ rows, columns, seed, target, design = {} }) {
  const random = new Random(seed, 'search');
  const cells = Array.from({ length: columns }, () => new Float64Array(rows).map(() => random.next()));
  cells.push(
    new Float64Array(rows).map((_, row) =>
      target(
        cells.map((own) => own[row]),
        random,
        row,
      ),
    ),
  );
  const table = {
    rows,
    columns: cells.map((own, place) => ({ name: `c${place}`, type: 'numeric', levels: [], blocks: toBlocks(own) })),
  };
  const summary = { rows, columns: table.columns.map((column) => summariseColumn(column)) };
  return setUp(table, summary, { ...DEFAULT_DESIGN, target: `c${columns}`, seed, ...design }, null, run);
}

/** Searches on a clock that moves a second for each piece of work. */
async function search(setup, learners, seconds) {
  let now = 0;
  const found = new Map();
  const venue = {
    run,
    elapsed: () => now,
    attempt: async (until, work) => (++now > until ? null : { value: await work(run), seconds: 0.1 }),
    async publish(until, recipe, earlier) {
      if (++now > until) return null;
      found.set(recipe.kind, { recipe, ...(await validate(setup, recipe, { earlier })) });
      return found.get(recipe.kind);
    },
  };
  const recipes = Object.entries(learners).map(([kind, settings]) => ({ kind, settings }));
  const searcher = new Searcher(setup, recipes, seconds, venue);
  await searcher.run();
  return { found, state: searcher.state() };
}

const QUICK = { trees: 4, stopping: 'none' };

test('on noise the best of many settings looks better than chance, and the corrected figure does not', async () => {
  const errors = { plain: [], corrected: [] };
  for (let seed = 1; seed <= 10; seed++) {
    const design = { test: { kind: 'none' }, folds: 2 };
    const setup = await setupOf({ rows: 60, columns: 30, seed, design, target: (_, __, row) => row % 2 });
    const { found } = await search(setup, { boosting: { ...QUICK, learningRate: 0.3, minLeaf: 3 } }, 50);
    const { recipe, result } = found.get('boosting');
    expect(recipe.tuned.tried).toBeGreaterThan(15);
    errors.corrected.push(result.cv.metrics.error.value);
    errors.plain.push((await validate(setup, { ...recipe, tuned: undefined })).result.cv.metrics.error.value);
  }
  // Chance is a half, and the mean of 600 guesses has a standard error of 0.02.
  expect(mean(errors.corrected)).toBeGreaterThan(0.5 - 0.02);
  expect(mean(errors.plain)).toBeLessThan(mean(errors.corrected) - 0.02);
});

describe.each([{ kind: 'folds' }, { kind: 'random', repeats: 3, share: 0.3 }])('with $kind splits', (scheme) => {
  test('it takes the logarithm of a skewed target, keeps to its time, and its models can be fitted again', async () => {
    const target = ([a, b], random) => Math.exp(4 * a + 0.5 * (b > 0.5) + 0.2 * random.next());
    const setup = await setupOf({ rows: 200, columns: 2, seed: 1, target, design: { scheme, folds: 3 } });
    const boosting = { trees: 30, stopping: 'none', learningRate: 0.3, minLeaf: 3 };
    const { found, state } = await search(setup, { linear: {}, boosting, lda: {} }, 40);
    expect(state.seconds).toBeLessThanOrEqual(1.25 * 40);
    expect(state.learners.map(({ fate }) => fate)).toEqual(['kept', 'kept', 'unsuited']);
    expect(found.get('linear').recipe.settings.logTarget).toBe('true');
    expect(found.get('boosting').recipe.settings).toMatchObject(boosting);
    expect([...found.keys()]).toContain('stack');

    const { features, rows } = setup.test;
    for (const { recipe, tested } of found.values()) {
      const { learner, settings } = resolveRecipe({ kind: recipe.kind, settings: recipe.settings });
      const { predictor } = await learner.fit({ data: setup.learning, settings, seed: 1, purpose: 'final' }, run);
      expect(predict(predictor, features, rows)).toEqual(tested.predictions);
    }

    // A process that has lost what it kept arrives at the same corrected predictions.
    const { recipe, result } = found.get('stack');
    const afresh = { ...setup, learning: { ...setup.learning } };
    expect(await heldOutOf(afresh, recipe, run)).toEqual(await heldOutOf(setup, recipe, run));
    const words = explainSearch(state, [{ name: 'It', kind: 'stack', result }], setup.study).join(' ');
    expect(words).toMatch(/It was chosen.*weighted mean of.*Linear model.*logarithm.*corrected/);
  });
});

test('a setting that is given stays as it is, though it be the default', async () => {
  const setup = await setupOf({ rows: 100, columns: 2, seed: 1, target: ([a]) => Math.exp(5 * a) });
  const { found, state } = await search(setup, { linear: { logTarget: 'false', degree: 1, interactions: 'none' } }, 40);
  const { settings } = found.get('linear').result;
  expect([settings.logTarget, settings.degree, state.logTarget]).toEqual(['false', 1, false]);
});

test('a split that has been fitted is not fitted again', async () => {
  const setup = await setupOf({ rows: 50, columns: 2, seed: 1, target: ([a]) => a });
  const recipe = { kind: 'boosting', settings: QUICK };
  const first = await heldOutOf(setup, recipe, run);
  const refusing = { threads: 1, spawn: () => Promise.reject(new Error('Spawned a task.')) };
  expect(await heldOutOf(setup, { ...recipe, settings: { ...QUICK, leaves: 31 } }, refusing)).toEqual(first);
});
