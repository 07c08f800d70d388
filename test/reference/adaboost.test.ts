import { expect, test } from 'vitest';
import { predictedClass } from '$shared/predicted-class';
import { exact, sampled } from './adaboost.json';
import { fitOnEvenRows } from './support';

test.each(exact)('SAMME grows the trees of scikit-learn on $sample, depth $settings.maxDepth', async (given) => {
  const { predictor, details, predictions } = await fitOnEvenRows('adaboost', given);
  const says = predictor.groves.map(({ values }) => Math.max(...values));
  expect(says).toEqual(given.says.map((say) => expect.closeTo(say, 5)));
  expect(details.importance).toEqual(given.importance.map((share) => expect.closeTo(share, 3)));
  expect(given.predicted.map((_, row) => predictedClass(predictions, row, predictor.leafWidth))).toEqual(
    given.predicted,
  );
});

test.each(sampled)('$kind is as accurate as in scikit-learn with $settings', async (given) => {
  const { predictions, actual } = await fitOnEvenRows(given.kind, given);
  const rmse = Math.sqrt(actual.reduce((sum, value, row) => sum + (value - predictions[row]) ** 2, 0) / actual.length);
  expect(Math.abs(rmse / given.rmse - 1)).toBeLessThan(0.02);
});
