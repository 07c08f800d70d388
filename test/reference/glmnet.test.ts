import { describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../src-main/engine/learners';
import { choose, crossValidate } from '../../src-main/engine/learners/elastic-net/cross-validation';
import { toBlocks } from '../../src-main/engine/table/table';
import { mean } from '../unit/numbers';
import { datasetOf, inlineRun } from '../unit/support';
import { cases, tables } from './glmnet.json';

/** For a coefficient or intercept: its error per standard deviation of its column, and of a numeric target. */
const COEFFICIENT_TOLERANCE = 2e-5;
/** Relative, for penalties, losses and standard errors. */
const RELATIVE_TOLERANCE = 2e-5;

const CLASSES = { gaussian: 0, binomial: 2, multinomial: 3 };
const deviation = (values) => Math.sqrt(mean(values.map((value) => value ** 2)) - mean(values) ** 2);
const gap = (ours, theirs) => Math.abs(ours / theirs - 1);

describe.each(cases)('glmnet, $table $family, mixing $mixing, weighted $weighted', (given) => {
  const { family, mixing } = given;
  const table = tables[given.table];
  const data = {
    ...datasetOf(table.x, table[family], CLASSES[family]),
    ...(given.weighted && { weights: toBlocks(Float64Array.from(table.weights)) }),
  };
  const { learner, settings } = resolveRecipe({ kind: 'elastic-net', settings: { mixing, tolerance: 1e-12 } });
  const fit = (penalty, purpose) =>
    learner.fit({ data, settings: { ...settings, penalty }, seed: 1, purpose }, inlineRun());

  test('has the same coefficients and intercepts along the path', async () => {
    const unit = family === 'gaussian' ? deviation(table.gaussian) : 1;
    for (const { penalty, ...theirs } of given.solutions) {
      const { coefficients, intercepts, preparation } = (await fit(penalty, 'fold')).predictor;
      const { centres, scales, width } = preparation;
      const misses = theirs.coefficients.map((value, i) => coefficients[i] - value * scales[i % width]);
      const atCentre = theirs.intercepts.map((value, k) =>
        centres.reduce((sum, centre, i) => sum + centre * theirs.coefficients[k * width + i], value),
      );
      // Only the differences between classes' intercepts mean anything.
      const shift = family === 'multinomial' ? mean(intercepts) - mean(atCentre) : 0;
      misses.push(...atCentre.map((value, k) => intercepts[k] - shift - value));
      expect(Math.max(...misses.map(Math.abs)) / unit).toBeLessThan(COEFFICIENT_TOLERANCE);
    }
  });

  test('starts at the same penalty, and takes the same steps unless it is nearly ridge', async () => {
    const { penalties } = (await fit(given.last * 0.999, 'final')).details.penaltyPath;
    expect(gap(penalties[0], given.first)).toBeLessThan(RELATIVE_TOLERANCE);
    for (const { step, penalty } of mixing >= 0.1 ? given.solutions : [])
      expect(gap(penalties[step], penalty)).toBeLessThan(RELATIVE_TOLERANCE);
  });

  test('has the curve and the choices of cv.glmnet on the same folds', async () => {
    const last = given.steps.at(-1);
    const penalties = Array.from(
      { length: last + 1 },
      (_, step) => given.first * (given.last / given.first) ** (step / last),
    );
    const foldOf = Uint8Array.from(table.foldOf);
    const losses = await crossValidate({ data, settings, penalties, foldOf, folds: 5, share: 1 }, inlineRun());
    given.steps.forEach((step, i) => {
      expect(gap(losses[step].value, given.losses[i])).toBeLessThan(RELATIVE_TOLERANCE);
      expect(Math.abs(losses[step].standardError - given.errors[i]) / given.losses[i]).toBeLessThan(RELATIVE_TOLERANCE);
    });
    expect([choose(losses, 'min'), choose(losses, '1se')]).toEqual([given.min, given.oneError]);
  });
});
