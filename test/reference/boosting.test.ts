import { expect, test } from 'vitest';
import { mean } from '../unit/numbers';
import { cases, improvement } from './boosting.json';
import { fitOnEvenRows } from './support';

const fit = (given, seed) => fitOnEvenRows('boosting', given, seed);

// The programs bin differently, and so part ways after a few trees.
test.each(cases)('$name loss: the predictions and importances are close to the peer’s', async (peer) => {
  const { predictions, details } = await fit(peer);
  const centre = mean(peer.predictions);
  const variance = mean(peer.predictions.map((value) => (value - centre) ** 2));
  const unexplained = mean(peer.predictions.map((value, i) => (value - predictions[i]) ** 2)) / variance;
  expect(unexplained).toBeLessThan(0.03);
  peer.importance.forEach((share, i) => expect(Math.abs(details.importance[i] - share)).toBeLessThan(0.03));
});

test('the running sum of out-of-bag improvements is gbm’s', async () => {
  const settings = { trees: 100, leaves: 2, learningRate: 0.1, minLeaf: 20, subsample: 0.5, stopping: 'none' };
  const runs = [];
  for (let seed = 1; seed <= 10; seed++) runs.push((await fit({ ...cases[1], settings }, seed)).details.improvement);
  improvement.steps.forEach((step, i) => {
    const ratio = mean(runs.map(({ total }) => total[step - 1])) / improvement.total[i];
    expect(Math.abs(ratio - 1)).toBeLessThan(0.05);
  });
});
