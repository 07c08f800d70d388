// Against libsvm, through e1071. Both keep kernel values in single precision, which sets the tolerance.
import { expect, test } from 'vitest';
import { pairsOf } from '../../src-main/engine/model/coupling';
import { predict } from '../../src-main/engine/model/predict';
import { decisionsOf, fitSvm, largestGap } from '../unit/engine/svm-support';
import { datasetOf } from '../unit/support';
import { columns, fits, rows, targets } from './svm.json';

const DECISION_TOLERANCE = 5e-5;
const OBJECTIVE_TOLERANCE = 5e-6;
const CLASSES = { number: 0, two: 2, four: 4 };

/** The primal objective, which at the optimum is the dual's with its sign changed. */
function objectiveOf(predictor, { features, rows }, actual, { cost, epsilon, classWeights }) {
  const { basis, classes, slopes, offsets, preparation } = predictor;
  const factors = classWeights?.split(',').map((entry) => Number(entry.split(':')[1])) ?? [1, 1];
  const loss = decisionsOf(predictor, 0, features, rows).reduce((sum, decision, row) => {
    if (classes.length) return sum + factors[actual[row]] * Math.max(0, 1 - (2 * actual[row] - 1) * decision);
    return sum + Math.max(0, Math.abs((actual[row] - offsets[0]) / slopes[0] - decision) - epsilon);
  }, 0);
  if (basis.weights) return cost * loss + Math.hypot(...basis.weights) ** 2 / 2;
  const { width } = preparation;
  const vector = (entry) => basis.vectors.subarray(basis.members[entry] * (width + 1)).subarray(0, width);
  const kernel = (a, b) => Math.exp(-basis.gamma * a.reduce((sum, value, term) => sum + (value - b[term]) ** 2, 0));
  const square = basis.coefficients.reduce(
    (total, own, i) =>
      total + own * basis.coefficients.reduce((sum, other, j) => sum + other * kernel(vector(i), vector(j)), 0),
    0,
  );
  return cost * loss + square / 2;
}

test.each(fits)('agrees with libsvm on $target with $settings', async ({ target, settings, ...theirs }) => {
  const all = datasetOf(columns, targets[target], CLASSES[target]);
  const [data, fresh] = [{ ...all, rows: all.rows.subarray(0, rows) }, all.rows.subarray(rows)];
  const { predictor, details } = await fitSvm(data, { ...settings, tolerance: 1e-7 });
  expect(details.notices).toEqual([]);
  expect(details.facts[0]).toEqual({ label: 'Support vectors', value: theirs.supportVectors });

  const decisions = theirs.decisions.map((_, machine) => decisionsOf(predictor, machine, all.features, fresh));
  decisions.forEach((ours, machine) =>
    expect(largestGap(ours, theirs.decisions[machine])).toBeLessThan(DECISION_TOLERANCE),
  );
  if (theirs.objective)
    expect(Math.abs(objectiveOf(predictor, data, targets[target], settings) / theirs.objective + 1)).toBeLessThan(
      OBJECTIVE_TOLERANCE,
    );

  if (target === 'number') {
    const gap = largestGap(predict(predictor, all.features, fresh), theirs.predicted);
    return expect(gap / predictor.slopes[0]).toBeLessThan(DECISION_TOLERANCE);
  }
  // libsvm predicts by votes, and breaks their ties by the order in which it met the classes.
  theirs.predicted.forEach((predicted, row) => {
    const votes = predictor.classes.map(() => 0);
    pairsOf(predictor.classes).forEach((pair, machine) => votes[pair[+(decisions[machine][row] > 0)]]++);
    expect(votes[predicted]).toBe(Math.max(...votes));
  });
});
