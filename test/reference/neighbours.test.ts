import { expect, test } from 'vitest';
import { resolveRecipe } from '../../src-main/engine/learners';
import { othersTask } from '../../src-main/engine/learners/knn/others';
import { sequence } from '../../src-main/engine/memory';
import { predict } from '../../src-main/engine/model/predict';
import { datasetOf, inlineRun, quietContext } from '../unit/support';
import { cases, columns, label, learning, leftOut, number } from './neighbours.json';

/** Every number is within 5e-11 of scikit-learn's. */
const near = (values) => values.map((value) => expect.closeTo(value, 10));

async function fit(width, target, classes, given) {
  const data = { ...datasetOf(columns.slice(0, width), target, classes), rows: sequence(learning) };
  const { learner, settings } = resolveRecipe({ kind: 'knn', settings: given });
  const { predictor, details } = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun());
  return {
    data,
    predictor,
    details,
    predictions: [...predict(predictor, data.features, sequence(target.length).subarray(learning))],
  };
}

test.each(cases)('$settings.distance distance on $width columns, with $settings.votes votes', async (stored) => {
  const { data, predictor, predictions } = await fit(stored.width, label, 3, stored.settings);
  expect(predictions).toEqual(near(stored.probabilities));
  expect((await fit(stored.width, number, 0, stored.settings)).predictions).toEqual(near(stored.numbers));
  const { rows } = othersTask.run({ model: predictor, data, row: learning }, quietContext);
  expect(rows.map(({ row }) => row)).toEqual(stored.rows);
  expect(rows.map(({ measure }) => measure)).toEqual(near(stored.distances));
});

test('the curve is that of leave-one-out cross-validation, and its lowest point is chosen', async () => {
  const { predictor, details } = await fit(columns.length, number, 0, { scale: 'false' });
  const losses = new Map(details.tuning.series[0].points.map(({ at, loss }) => [at, loss.value]));
  expect(leftOut.map(([k]) => losses.get(k))).toEqual(near(leftOut.map(([, rmse]) => rmse)));
  expect(losses.get(predictor.k)).toBe(Math.min(...losses.values()));
});
