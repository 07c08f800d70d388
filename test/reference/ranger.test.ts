import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../src-main/engine/learners';
import { permutationImportance } from '../../src-main/engine/learners/forest/permutation';
import { sequence } from '../../src-main/engine/memory';
import { featureOf } from '../../src-main/engine/table/conform';
import { cellAt } from '../../src-main/engine/table/table';
import { readTable } from '../../src-main/io/import/read-table';
import { inlineRun } from '../unit/support';

const { cases, trees, seeds } = JSON.parse(readFileSync(new URL('ranger.json', import.meta.url), 'utf8'));
const OWN_SEEDS = [1, 2, 3];

async function dataOf({ table: name, target, predictors, rows }) {
  const path = fileURLToPath(new URL(`../../src-main/io/samples/${name}.csv.gz`, import.meta.url));
  const { table } = await readTable({ path, options: {} }, () => {});
  const named = (wanted) => table.columns.find(({ name }) => name === wanted);
  const complete = (row) => table.columns.every(({ blocks }) => !Number.isNaN(cellAt(blocks, row)));
  return {
    features: predictors.map(named).map(featureOf),
    target: named(target).blocks,
    classes: named(target).levels.length,
    rows: sequence(table.rows).filter(complete).slice(0, rows),
  };
}

/** The mean over our seeds is within four standard errors of the mean over ranger's. */
function expectWithinNoise(runs, { mean, deviation }) {
  const distances = mean.map((theirs, place) => {
    const ours = runs.reduce((sum, run) => sum + run[place], 0) / runs.length;
    return Math.abs(ours - theirs) / (deviation[place] * Math.sqrt(1 / runs.length + 1 / seeds));
  });
  expect(Math.max(...distances)).toBeLessThan(4);
}

describe.each(cases)('a forest for $target in $table agrees with ranger', (answers) => {
  const fits = [];

  beforeAll(async () => {
    const data = await dataOf(answers);
    const { columnsPerSplit, minSplit } = answers;
    const { learner, settings } = resolveRecipe({ kind: 'forest', settings: { trees, columnsPerSplit, minSplit } });
    for (const seed of OWN_SEEDS) {
      const fit = await learner.fit({ data, settings, seed, purpose: 'final', watch() {} }, inlineRun());
      const { byPredictor } = await permutationImportance(fit.predictor.groves, fit.bags, data, inlineRun());
      fits.push({ ...fit.details, byPredictor });
    }
  }, 60_000);

  test('in its out-of-bag error', () => {
    const errors = fits.map(({ outOfBag }) => [outOfBag.value]);
    expectWithinNoise(errors, answers.error);
  });

  test('in importance by risk decrease', () => {
    const shares = fits.map(({ importance }) => importance);
    expectWithinNoise(shares, answers.riskDecrease);
  });

  test('in importance by permutation', () => {
    const rises = fits.map(({ byPredictor }) => byPredictor.map(({ value }) => value));
    expectWithinNoise(rises, answers.permutation);
  });

  test('in that its standard errors are the spread of ranger’s importances from seed to seed', () => {
    const ratios = fits[0].byPredictor.map(
      ({ standardError }, place) => standardError / answers.permutation.deviation[place],
    );
    const typical = ratios.sort((a, b) => a - b)[ratios.length >> 1];
    expect(typical).toBeGreaterThan(0.7);
    expect(typical).toBeLessThan(1.4);
  });
});
