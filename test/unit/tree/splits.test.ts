import { describe, expect, test } from 'vitest';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';
import { answerOf, fitTree, partitions, randomTable, routeOf, rowsByNode } from './support';

function impurity(values, classes) {
  if (!classes) return sum(values.map((value) => (value - sum(values) / values.length) ** 2));
  const counts = Array.from({ length: classes }, (_, code) => values.filter((value) => value === code).length);
  return values.length - sum(counts.map((count) => count ** 2)) / values.length;
}

function bestGain({ columns, target }, classes, rows, minLeaf) {
  const of = (part) =>
    impurity(
      part.map((row) => target[row]),
      classes,
    );
  const allowed = columns
    .flatMap((column) => partitions(column, rows))
    .filter((sides) => sides.every(({ length }) => length >= minLeaf));
  return Math.max(0, ...allowed.map(([left, right]) => of([...left, ...right]) - of(left) - of(right)));
}

describe.each([0, 2, 4])('with %i classes', (classes) => {
  test('every split has the best gain that brute force finds', async () => {
    for (let seed = 0; seed < 24; seed++) {
      const table = randomTable(seed, classes, 70);
      const minLeaf = seed % 2 ? 1 : 4;
      // Ordering levels by their means is sure to find the best subset only when no size is ruled out.
      if (minLeaf > 1 && classes < 3) table.columns[3].levels = table.data.features[3].levels = 0;
      const { nodes } = (await fitTree(table.data, { prune: 'none', minSplit: 2, minLeaf })).view;
      expect(nodes.length).toBeGreaterThan(2);
      rowsByNode(nodes, table.columns).forEach((rows, index) => {
        expect(nodes[index].rows).toBe(rows.length);
        const { split } = nodes[index];
        if (split || !classes) expect(split?.gain ?? 0).toBeCloseTo(bestGain(table, classes, rows, minLeaf), 8);
      });
    }
  });

  test('surrogates agree as often as they claim, and none could agree more', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const { columns, data } = randomTable(seed, classes);
      const { nodes } = (await fitTree(data, { prune: 'none' })).view;
      rowsByNode(nodes, columns).forEach((rows, index) => {
        const { split } = nodes[index];
        if (!split) return;
        const sideOf = (row) => answerOf(split.question, columns, row);
        const answered = rows.filter((row) => sideOf(row) !== undefined);
        const majority = answered.filter((row) => sideOf(row) === split.majority).length;
        columns.forEach((column, place) => {
          if (place === split.question.column) return;
          const agreements = partitions(column, answered)
            .filter((sides) => column.levels || sides.every(({ length }) => length >= 2))
            .flatMap((sides) => [sides, sides.toReversed()])
            .map((sides) => sum(sides.map((part, side) => part.filter((row) => sideOf(row) === side).length)));
          const found = split.surrogates.find(({ question }) => question.column === place);
          const agreeing = found && answered.filter((row) => answerOf(found.question, columns, row) === sideOf(row));
          expect(agreeing?.length ?? majority).toBe(Math.max(majority, ...agreements));
          if (found) expect(found.agreement).toBe(agreeing.length / answered.length);
        });
      });
    }
  });

  test('the common scorer follows the tree that is shown, on unseen rows too, whatever the purpose or threads', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const { columns, data } = randomTable(seed, classes, 300);
      const learning = { ...data, rows: data.rows.subarray(0, 150) };
      const settings = { prune: seed % 2 ? 'none' : 'min' };
      const { predictor, view } = await fitTree(learning, settings);
      const scores = predict(predictor, data.features, data.rows);
      for (const row of data.rows) {
        const leaf = view.nodes[routeOf(view.nodes, columns, row).at(-1)];
        if (classes) expect(scores[row * classes + leaf.prediction]).toBe(leaf.mix[0][1] / leaf.rows);
        else expect(scores[row]).toBe(leaf.prediction);
      }
      const fold = await fitTree(learning, settings, { purpose: 'fold', run: inlineRun(4) });
      expect(predict(fold.predictor, data.features, data.rows)).toEqual(scores);
    }
  });
});

test('beyond 12 levels the heuristic comes within 3% of the best subset', async () => {
  for (let seed = 0; seed < 4; seed++) {
    const random = new Random(seed, 'levels');
    const cells = Array.from({ length: 130 }, (_, row) => row % 13);
    const usual = Array.from({ length: 13 }, () => random.below(5));
    const target = cells.map((level) => (random.next() < 0.6 ? usual[level] : random.below(5)));
    const columns = [{ levels: 13, cells }];
    const { view } = await fitTree(datasetOf(columns, target, 5), { prune: 'none', maxDepth: 1, minLeaf: 1 });
    expect(view.nodes[0].split.gain).toBeGreaterThan(0.97 * bestGain({ columns, target }, 5, [...cells.keys()], 1));
  }
});

test('the first split of Ridgeway’s skulls is the published one', async () => {
  const ratio = [40, 70, 70, 75, 80, 85, 105, 110, 115, 130, 140, 150, 160, 165, 170].map((value) => value / 1000);
  const age = [0, 2, 16, 10, 18, 19, 16, 21, 21, 25, 26, 28, 34, 39, 40];
  const { view, details } = await fitTree(datasetOf([ratio], age), { prune: 'none', maxDepth: 1, minLeaf: 1 });
  expect(view.nodes[0].split.question.threshold).toBeCloseTo(0.1225, 12);
  expect(view.nodes.slice(1).map(({ prediction }) => prediction.toFixed(3))).toEqual(['13.667', '32.000']);
  expect(details.pruning.steps[1].learningError).toBeCloseTo(48, 9);
});

test.each([
  [1, 1 + Number.EPSILON],
  [-1, 1],
  [-4, -2],
  [0, Number.MIN_VALUE],
  [-1.7e308, 1.7e308],
  [1e308, 1.7e308],
])('%d is parted from %d, and a cell on the threshold takes the upper side', async (low, high) => {
  const { predictor, view } = await fitTree(datasetOf([[low, high]], [0, 1]), {
    prune: 'none',
    minSplit: 2,
    minLeaf: 1,
  });
  const { features, rows } = datasetOf([[low, view.nodes[0].split.question.threshold, high]], [0, 0, 0]);
  expect([...predict(predictor, features, rows)]).toEqual([0, 1, 1]);
});

test('a target far from zero gives the same splits', async () => {
  const { columns, target, data } = randomTable(1, 0);
  const shifted = datasetOf(
    columns,
    target.map((value) => value + 1e9),
  );
  const [near, far] = await Promise.all([data, shifted].map((table) => fitTree(table, { prune: 'none' })));
  expect(far.view.nodes.map(({ rows }) => rows)).toEqual(near.view.nodes.map(({ rows }) => rows));
});

test.each([
  ['one row', [[1]], [5]],
  ['a constant target', [[...Array(30).keys()]], Array(30).fill(0.1)],
  ['empty and constant columns', [Array(30).fill(NaN), Array(30).fill(2)], [...Array(30).keys()]],
  ['no columns', [], [1, 2, 3]],
])('%s: a single leaf', async (_, columns, target) => {
  const { view, details } = await fitTree(datasetOf(columns, target));
  expect(view.nodes).toHaveLength(1);
  expect(details.importance).toEqual(columns.map(() => 0));
});
