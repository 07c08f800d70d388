import { describe, expect, test } from 'vitest';
import { parseConstraints, writeConstraints } from '../../../shared/by-column';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { datasetOf, inlineRun } from '../support';

const COLUMNS = Object.entries({ rising: 'numeric', falling: 'ordinal', free: 'numeric', kind: 'categorical' }).map(
  ([name, type]) => ({ name, type, levels: [] }),
);
const MONOTONE = 'rising:up,falling:down';
const uniform = (random) => random.below(1e6) / 1e6;

function rowsOf(count, random) {
  const sometimes = (cell) => (random.below(10) === 0 ? NaN : cell);
  return Array.from({ length: count }, () =>
    [uniform(random), random.below(8), uniform(random), random.below(5)].map(sometimes),
  );
}

function dataOf(rows, target = rows.map(() => 0), classes = 0) {
  const [rising, falling, free, kind] = COLUMNS.map((_, column) => rows.map((row) => row[column]));
  return datasetOf([rising, falling, free, { levels: 5, cells: kind }], target, classes);
}

/** Gives a function from rows to their predictions, or their probabilities of the second class. */
async function fitted(data, given, other?) {
  const recipe = {
    kind: 'boosting',
    settings: { trees: 40, learningRate: 0.2, minLeaf: 5, stopping: 'none', ...given },
  };
  const { learner, settings } = resolveRecipe(other ?? recipe, COLUMNS);
  const { predictor } = await learner.fit({ data, settings, seed: 1, purpose: 'final' }, inlineRun());
  return (rows) => {
    const { features, rows: all } = dataOf(rows);
    return [...predict(predictor, features, all)].filter((_, place) => !data.classes || place % 2);
  };
}

/** How often a prediction moves against the direction as one column is swept and the other cells stay. */
function violations(model, column, direction, random) {
  const sweep = Array.from({ length: 50 }, (_, step) => (step / 40 - 0.1) * (column === 1 ? 8 : 1));
  const predictions = model(rowsOf(60, random).flatMap((row) => sweep.map((cell) => row.with(column, cell))));
  return predictions.filter((value, at) => at % sweep.length && direction * (value - predictions[at - 1]) < 0).length;
}

describe.each(['squared', 'absolute', 'huber', 'quantile', 'poisson', 'logistic'])('%s loss', (loss) => {
  const tableOf = (signal, random) => {
    const rows = rowsOf(800, random);
    const numbers = rows.map((row) => signal(row) + uniform(random));
    const classes = loss === 'logistic' ? 2 : 0;
    return dataOf(rows, classes ? numbers.map((number) => +(number > 5.5)) : numbers, classes);
  };
  const settings = loss === 'logistic' ? {} : { loss, quantile: 0.7 };

  test.each([1, 2])('is monotone whatever the other cells, against a signal that is not (seed %i)', async (seed) => {
    const random = new Random(seed, loss);
    const wavy = ([a, b, c, kind]) =>
      5 + (Math.sin(9 * a) * (kind % 2 ? 1 : -2) || 1) + (Math.cos(b) * c || 0) + (a - b / 8 || 0);
    const data = tableOf(wavy, random);
    const stopping = seed === 1 ? 'none' : 'validation';
    const model = await fitted(data, { ...settings, stopping, monotone: MONOTONE });
    expect([violations(model, 0, 1, random), violations(model, 1, -1, random)]).toEqual([0, 0]);
    expect(violations(await fitted(data, settings), 0, 1, random)).toBeGreaterThan(50);
  });

  test('fits a monotone signal as well as it does without constraints', async () => {
    const random = new Random(3, loss);
    const signal = ([a, b, c, kind]) => 5 + (4 * a * a || 1) - (b / 2 || 0) + (Math.sin(6 * c) || 0) + (kind % 2 || 0);
    const data = tableOf(signal, random);
    const fresh = rowsOf(1000, random);
    const truth = fresh.map((row) => (data.classes ? Math.max(0, Math.min(1, signal(row) - 4.5)) : signal(row) + 0.5));
    const errorOf = (values) => values.reduce((sum, value, row) => sum + (value - truth[row]) ** 2, 0);
    const error = errorOf((await fitted(data, { ...settings, monotone: MONOTONE }))(fresh));
    const mean = truth.reduce((sum, value) => sum + value) / truth.length;
    expect(error).toBeLessThan(0.2 * errorOf(truth.map(() => mean)));
    expect(error).toBeLessThan(1.25 * errorOf((await fitted(data, settings))(fresh)));
  });
});

test('the members of a bagging keep their constraints', async () => {
  const random = new Random(4, 'bagging');
  const rows = rowsOf(300, random);
  const data = dataOf(
    rows,
    rows.map(([rising]) => Math.sin(9 * rising) || 0),
  );
  const settings = { learner: 'boosting', trees: 2, 'boosting.trees': 10, 'boosting.monotone': MONOTONE };
  expect(violations(await fitted(data, {}, { kind: 'bagging', settings }), 0, 1, random)).toBe(0);
});

test.each([
  ['height:up', 0, 'there is no predictor "height"'],
  ['kind:up', 0, '"kind" has no order'],
  ['rising:up', 3, 'two classes, and this one has 3'],
  ['rising:up,rising:down', 0, '"rising" is given twice'],
  ['rising:sideways', 0, 'must be none, or COLUMN:up'],
])('refuses %s with %i classes', async (monotone, classes, message) => {
  const data = dataOf(rowsOf(20, new Random(1, 'rows')), undefined, classes);
  await expect(fitted(data, { monotone })).rejects.toThrow(message);
});

test('any column name survives being written as a constraint', () => {
  const constraints = ['a, b', 'x:up', ' "y" ', '__proto__', 'none'].map((column) => ({ column, direction: 'down' }));
  expect(parseConstraints(writeConstraints(constraints))).toEqual(constraints);
});
