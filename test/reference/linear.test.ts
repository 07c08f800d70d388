// Gaps are relative for coefficients and their figures, and absolute for probabilities and p-values.
import { expect, test } from 'vitest';
import { coefficientsOf } from '$shared/linear';
import { resolveRecipe } from '../../src-main/engine/learners';
import { predict } from '../../src-main/engine/model/predict';
import { toBlocks } from '../../src-main/engine/table/table';
import { datasetOf, inlineRun } from '../unit/support';
import { cases } from './linear-sklearn.json';
import { discriminants, learning, multinomial, polynomial, regressions, table } from './linear.json';

function columnOf(name) {
  const levels = typeof table[name][0] === 'string' ? [...new Set(table[name])].sort() : [];
  const cells = table[name].map((cell) => (levels.length > 0 ? levels.indexOf(cell) : cell));
  return { name, type: levels.length > 0 ? 'categorical' : 'numeric', levels, cells };
}

async function fit(kind, { target, predictors = ['a', 'b', 'u', 'g'], settings: given, weighted }) {
  const columns = predictors.map(columnOf);
  const { cells, levels } = columnOf(target);
  const all = datasetOf(
    columns.map(({ levels, cells }) => ({ levels: levels.length, cells })),
    cells,
    levels.length,
  );
  const data = {
    ...all,
    rows: all.rows.subarray(0, learning),
    weights: weighted ? toBlocks(Float64Array.from(table.w)) : undefined,
  };
  const { learner, settings } = resolveRecipe({ kind, settings: given ?? {} }, columns);
  const { predictor, details } = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun());
  const lines = details.regression?.equations.flatMap((equation) => coefficientsOf(details.regression, equation));
  return { details, lines, predictions: [...predict(predictor, all.features, all.rows.subarray(learning))] };
}

function expectNear(ours, theirs, tolerance, relative = true) {
  expect(ours).toHaveLength(theirs.length);
  const gaps = theirs.map((value, i) => Math.abs(ours[i] - value) / (relative ? Math.abs(value) : 1));
  expect(Math.max(...gaps)).toBeLessThan(tolerance);
}

test.each(regressions)('$name: the table and the predictions are R’s', async (peer) => {
  const { lines, details, predictions } = await fit('linear', peer);
  const kept = lines.filter(({ estimate }) => estimate !== null);
  expect(kept.map(({ name }) => name).sort()).toEqual(peer.terms.map(({ name }) => name).sort());
  const figures = (terms, key) => peer.terms.map(({ name }) => terms.find((term) => term.name === name)[key]);
  const compare = (key, ...how) => expectNear(figures(kept, key), figures(peer.terms, key), ...how);
  for (const key of ['estimate', 'standardError', 'statistic']) compare(key, 1e-9);
  // The quantiles and tails of t are good to about eight digits.
  for (const key of ['low', 'high']) compare(key, 1e-7);
  compare('pValue', 1e-7, false);
  for (const [label, value] of Object.entries(peer.facts))
    expectNear([details.facts.find((fact) => fact.label === label).value], [value], 1e-9);
  expectNear(
    predictions.filter((_, i) => peer.target === 'y' || i % 2),
    peer.predictions,
    1e-9,
  );
});

test('degree 25: the predictions, and the t of each orthogonal power, are those of poly', async () => {
  const { lines, predictions } = await fit('linear', polynomial);
  const statistics = (terms) => terms.slice(1).map(({ statistic }) => statistic);
  expectNear(predictions, polynomial.exact, 1e-10);
  expectNear(predictions, polynomial.predictions, 1e-6);
  expectNear(statistics(lines), statistics(polynomial.terms), 1e-5, false);
});

test('multinomial coefficients and standard errors are those of the equivalent Poisson glm', async () => {
  const { lines } = await fit('linear', { target: 'three' });
  expectNear(
    lines.map(({ estimate }) => estimate),
    multinomial.estimates,
    1e-7,
  );
  expectNear(
    lines.map(({ standardError }) => standardError),
    multinomial.standardErrors,
    1e-6,
  );
});

test.each(cases)('$target with a ridge of $settings.ridge: the predictions are scikit-learn’s', async (peer) => {
  expectNear((await fit('linear', peer)).predictions, peer.predictions, 1e-7, false);
});

test.each(discriminants)('$name: the posteriors and the discriminants are those of MASS::lda', async (peer) => {
  const { predictions, details } = await fit('lda', peer);
  const { axes, scores } = details.discriminants;
  expectNear(predictions, peer.predictions, 1e-8, false);
  expectNear(
    axes.map(({ share }) => share),
    peer.shares,
    1e-8,
  );
  peer.scores.forEach((theirs, axis) => {
    const sign = Math.sign(theirs[0] * scores[axis][0]);
    expectNear(
      scores[axis].slice(0, theirs.length).map((score) => sign * score),
      theirs,
      1e-7,
      false,
    );
  });
});
