// Fits under a memory budget that is far too small for their tables. The laws of all learners are in contract.test.ts.
import { describe, expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { drawTask, planDrawing, rowsMet } from '../../../src-main/engine/learners/budget/draw';
import { whenRoom } from '../../../src-main/engine/learners/budget/ledger';
import { holdOutTask, roundTask } from '../../../src-main/engine/learners/boosting/rounds';
import { predict } from '../../../src-main/engine/model/predict';
import { bytesOf } from '../../../src-main/engine/model/size';
import { Random } from '../../../src-main/engine/random';
import { gather, toBlocks } from '../../../src-main/engine/table/table';
import { mean } from '../numbers';
import { datasetOf, inlineRun, quietContext } from '../support';

const ROWS = 20_000;
const blocksOf = (length, cellOf) => toBlocks(Float64Array.from({ length }, (_, row) => cellOf(row)));

/** Sorted by its strongest column, as a file in order of time may be. */
function example(classes, rows = ROWS, seed = 1) {
  const random = new Random(seed, 'budget');
  const first = Array.from({ length: rows }, (_, row) => (row + random.next()) / rows);
  const second = first.map(() => random.next());
  const target = first.map((x, row) => {
    const y = (2 * x + second[row] ** 2 + 2 * random.next()) / 5;
    return classes ? Math.floor(y * classes) : 10 * y;
  });
  return datasetOf([first, second], target, classes);
}

function fit(kind, given, data, memory, threads = 1) {
  const columns = data.features.map((_, place) => ({ name: `x${place}`, type: 'numeric', levels: [] }));
  const { learner, settings } = resolveRecipe({ kind, settings: given }, columns);
  return learner.fit({ data, settings, seed: 1, purpose: 'final' }, { ...inlineRun(threads), memory });
}

const scores = ({ predictor }, { features, rows }) => predict(predictor, features, rows);

/** Log loss, or mean absolute error. */
function lossOf(fitted, { classes }) {
  const fresh = example(classes, 4000, 2);
  const predicted = scores(fitted, fresh);
  return mean(
    gather(fresh.target, fresh.rows).map((y, row) =>
      classes ? -Math.log(predicted[row * classes + y]) : Math.abs(y - predicted[row]),
    ),
  );
}

describe('samples', () => {
  const classOf = (row) => (row >= 9995 ? 2 : row % 3 ? 0 : 1);
  const data = { ...datasetOf([], Array(10_000).fill(0), 4), target: blocksOf(10_000, classOf) };
  const draw = (drawing, round) => drawTask.run({ data, drawing, round }, quietContext);

  test('hold every row of a rare class, weighted back to its share, and cover the table evenly', async () => {
    const { rows, labels } = draw(await planDrawing(data, 1000, 50, 1, inlineRun()), 0);
    expect(rows.length).toBeGreaterThan(995);
    expect(rows.length).toBeLessThanOrEqual(1000);
    expect([...rows]).toEqual([...new Set(rows)].sort((a, b) => a - b));
    expect([...rows.slice(-5)]).toEqual([9995, 9996, 9997, 9998, 9999]);
    const [target, weights] = [labels.target, labels.weights].map((blocks) => gather(blocks, labels.rows));
    expect([...target]).toEqual(Array.from(rows, classOf));
    [666.3, 333.2, 0.5].forEach((due, code) =>
      expect(weights.reduce((sum, weight, i) => sum + (target[i] === code ? weight : 0), 0)).toBeCloseTo(due, 6),
    );
    expect(Math.abs(mean(rows) - 5000)).toBeLessThan(60);
  });

  test('meet as many different rows as is said, and in the end all', async () => {
    const drawing = await planDrawing(data, 1300, 37, 1, inlineRun());
    const met = new Set();
    for (let round = 0; round < 9; round++) {
      for (const row of draw(drawing, round).rows) met.add(row);
      expect(rowsMet(drawing, round + 1)).toBe(met.size);
    }
    expect(met.size).toBe(10_000);
  });

  test.each(['groups', 'time', undefined])('never give boosting the rows that it holds out: %s', async (by) => {
    const keyOf = (row) => (by ? Math.floor(row / 70) : row);
    const source = {
      data: { ...data, grouping: by && { by, keys: blocksOf(10_000, keyOf) } },
      drawing: await planDrawing(data, 1000, 500, 1, inlineRun()),
    };
    const held = holdOutTask.run(source, quietContext);
    const keys = new Set(Array.from(held.rows, keyOf));
    expect(held.rows.length / 1000).toBeCloseTo(0.2, 1);
    for (const round of [0, 1, 5, 10]) {
      const { rows } = roundTask.run({ ...source, round, held }, quietContext);
      const learning = rows.slice(0, -held.rows.length);
      expect(rows.length).toBeLessThanOrEqual(1000);
      expect(learning.length).toBeGreaterThan(700);
      expect(learning.some((row) => keys.has(keyOf(row)))).toBe(false);
      if (by === 'time') expect(learning.at(-1)).toBeLessThan(held.rows[0]);
    }
  });
});

describe('boosting in rounds', () => {
  const MEMORY = 1.1e6;
  const QUICK = { leaves: 4, learningRate: 0.25, trees: 50 };

  test.each([
    [2, {}],
    [3, { stopping: 'oob' }],
    ...['squared', 'absolute', 'huber', 'quantile', 'poisson'].map((loss) => [0, { loss, stopping: 'none' }]),
  ])('comes within a hundredth of the loss in memory: %i classes, %j', async (classes, given) => {
    const data = example(classes);
    const paged = await fit('boosting', { ...QUICK, ...given }, data, MEMORY);
    expect(paged.predictor.groves.length).toBeGreaterThan(1);
    const whole = await fit('boosting', { ...QUICK, ...given }, data, Infinity);
    expect(lossOf(paged, data)).toBeLessThan(1.01 * lossOf(whole, data));
  });

  test('stops early, keeps a constraint, and says how many rows it met', async () => {
    const data = example(0);
    const fitted = await fit('boosting', { ...QUICK, trees: 5000, monotone: 'x1:down' }, data, MEMORY);
    const { curve, facts, notices, fittedRows } = fitted.details;
    expect(curve.steps.at(-1)).toBeLessThan(200);
    expect(facts[0]).toEqual({ label: 'Steps', value: curve.chosen });
    expect(notices[0]).toContain(`${fittedRows.toLocaleString('en')} `);
    const line = Array.from({ length: 100 }, (_, i) => i / 100);
    const along = scores(fitted, datasetOf([line.map(() => 0.5), line], line));
    expect(along).toEqual(along.toSorted().reverse());
  });
});

test('a pasted forest keeps to a third of the memory, and says what it lacks', async () => {
  const data = example(0);
  const [pasted, whole] = [
    await fit('forest', { trees: 20 }, data, 1.5e6),
    await fit('forest', { trees: 20 }, data, Infinity),
  ];
  expect(bytesOf(whole.predictor)).toBeGreaterThan(1.5e6);
  expect(bytesOf(pasted.predictor)).toBeLessThan(0.52e6);
  expect(lossOf(pasted, data)).toBeLessThan(1.01 * lossOf(whole, data));
  expect(pasted.bags).toBeUndefined();
  expect(pasted.details.notices[0]).toMatch(/memory budget.*no out-of-bag error/);
});

test('a forest whose trees turn out small is not pasted', async () => {
  const data = { ...example(2, 2000), target: blocksOf(2000, (row) => +(row > 700)) };
  expect(await fit('forest', { trees: 100 }, data, 1e6)).toEqual(await fit('forest', { trees: 100 }, data, Infinity));
});

test.each([
  ['linear', 0],
  ['linear', 3],
  ['lda', 3],
])('a streamed %s model of %i classes is that of all the rows', async (kind, classes) => {
  const data = example(classes, 4000);
  const streamed = await fit(kind, {}, data, 5e4);
  expect(streamed.details.notices[0]).toContain('all 4,000 learning rows');
  const expected = scores(await fit(kind, {}, data, Infinity), data);
  expect(Math.max(...scores(streamed, data).map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(1e-6);
});

test('any other learner is fitted on the sample that it names', async () => {
  const data = example(2);
  const sampled = await fit('tree', {}, data, 5e5);
  expect(sampled.details.fittedRows).toBe(sampled.rows.length);
  expect(sampled.details.notices[0]).toContain(
    `${sampled.rows.length.toLocaleString('en')} of the 20,000 learning rows`,
  );
  expect(sampled.predictor).toEqual((await fit('tree', {}, { ...data, rows: sampled.rows }, Infinity)).predictor);
});

test('a stack learns its weights from a sample, and its members keep to the budget', async () => {
  const { details } = await fit('stack', { members: 'linear,tree(prune=none,maxDepth=2)', folds: 2 }, example(0), 5e5);
  expect(details.notices[0]).toMatch(/weights were learned from a sample of/);
  expect(details.notices[1]).toContain('all 20,000 learning rows');
});

test('a budget too small for any sample is refused', () =>
  expect(fit('tree', {}, example(2, 500), 1000)).rejects.toThrow(/Raise the budget/));

test('fits wait for room in turn, also after one has failed', async () => {
  let held = 0;
  const seen = [];
  const start = (bytes) =>
    whenRoom(bytes, 10, async () => {
      seen.push([bytes, (held += bytes)]);
      await new Promise((resolve) => setImmediate(resolve));
      held -= bytes;
      if (bytes === 9) throw new Error('failed');
    });
  await Promise.allSettled([4, 5, 9, 2].map(start));
  expect(seen).toEqual([
    [4, 4],
    [5, 9],
    [9, 9],
    [2, 2],
  ]);
});
