import { describe, expect, test } from 'vitest';
import { tree as spec } from '$shared/learners/tree';
import { resolveSettings } from '$shared/settings';
import { thresholdTrials, tryQuestion } from '../../../src-main/engine/learners/tree/candidates';
import { Distribution } from '../../../src-main/engine/learners/tree/distribution';
import { growthOf } from '../../../src-main/engine/learners/tree/method';
import { SplitSearch } from '../../../src-main/engine/learners/tree/split-search';
import { sortTask } from '../../../src-main/engine/learners/tree/tasks';
import { Workspace } from '../../../src-main/engine/learners/tree/workspace';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { sum } from '../numbers';
import { datasetOf, quietContext } from '../support';
import { fitTree, partitions, randomTable, rowsByNode } from './support';

// A set of rows is a list of [target, weight].
const weightOf = (rows) => sum(rows.map(([, weight]) => weight));
const lossAbout = (rows, centre, loss) => sum(rows.map(([y, weight]) => weight * loss(Math.abs(y - centre))));
const huber = (delta) => (miss) => (miss > delta ? delta * (miss - delta / 2) : miss ** 2 / 2);

/** Bisects on the loss's slope. */
function leastLoss(rows, loss, slope) {
  let [low, high] = [Math.min(...rows.map(([y]) => y)), Math.max(...rows.map(([y]) => y))];
  while (high - low > 1e-11 * (1 + Math.abs(low))) {
    const middle = (low + high) / 2;
    let pull = 0;
    for (const [y, weight] of rows) pull += weight * slope(y - middle);
    [low, high] = pull > 0 ? [middle, high] : [low, middle];
  }
  return lossAbout(rows, low, loss);
}

const shares = (rows) => [0, 1, 2, 3].map((k) => weightOf(rows.filter(([y]) => y === k)) / weightOf(rows));
const gini = (rows) => weightOf(rows) * (1 - sum(shares(rows).map((p) => p * p)));
const entropy = (rows) => -weightOf(rows) * sum(shares(rows).map((p) => p && p * Math.log(p)));
const absoluteRisk = (rows) => Math.min(...rows.map(([y]) => lossAbout(rows, y, (miss) => miss)));
const huberRisk = (delta) => (rows) => leastLoss(rows, huber(delta), (miss) => Math.max(-delta, Math.min(delta, miss)));
const squaredRisk = (rows) => lossAbout(rows, sum(rows.map(([y, w]) => y * w)) / weightOf(rows), (miss) => miss ** 2);
const fall = (impurity) => (left, right) => impurity([...left, ...right]) - impurity(left) - impurity(right);

/** By its definition: the best Gini gain over all ways of merging the classes into two. */
const twoing = (...sides) =>
  Math.max(
    ...[1, 2, 3, 4, 5, 6, 7].map((mask) =>
      fall(gini)(...sides.map((rows) => rows.map(([y, w]) => [(mask >> y) & 1, w]))),
    ),
  );

const METHODS = [
  { name: 'Gini', classes: 4, settings: {}, gain: fall(gini) },
  { name: 'entropy', classes: 4, settings: { criterion: 'entropy' }, gain: fall(entropy) },
  { name: 'entropy of two classes', classes: 2, settings: { criterion: 'entropy' }, gain: fall(entropy) },
  { name: 'twoing', classes: 4, settings: { criterion: 'twoing' }, gain: twoing },
  { name: 'squared loss', settings: {}, risk: squaredRisk },
  { name: 'absolute loss', settings: { loss: 'absolute' }, risk: absoluteRisk },
  { name: 'Huber loss', settings: { loss: 'huber', huberDelta: 0.7 }, risk: huberRisk(0.7) },
  { name: 'Huber loss with a tiny delta', settings: { loss: 'huber', huberDelta: 0.01 }, risk: huberRisk(0.01) },
];

/** Odd seeds have weights, and every third has tied targets. */
function tableFor(seed, classes) {
  const { columns, target: exact } = randomTable(seed, classes, 40);
  const random = new Random(seed, 'weights');
  const target = seed % 3 ? exact : exact.map(Math.round);
  const drawn = target.map(() => (seed % 2 ? 0.1 + 5 * random.next() ** 3 : 1));
  const data = {
    ...datasetOf(columns, target, classes),
    ...(seed % 2 && { weights: toBlocks(Float64Array.from(drawn)) }),
  };
  return { columns, data, pick: (rows) => rows.map((row) => [target[row], (drawn[row] * drawn.length) / sum(drawn)]) };
}

function rootOf(data, given) {
  const workspace = new Workspace(data, sortTask.run({ ...data, share: 0 }, quietContext), () => {});
  return [workspace, workspace.whole, growthOf(data, resolveSettings(spec, given))];
}

describe.each(METHODS)('$name', ({ classes = 0, settings, risk, gain = fall(risk) }) => {
  const allSplits = (column, rows) => partitions(column, rows).filter((sides) => sides.every(({ length }) => length));

  test('every split has the best gain that brute force finds, and every node the least loss', async () => {
    for (let seed = 0; seed < 8; seed++) {
      const { columns, data, pick } = tableFor(seed, classes);
      const { nodes } = (await fitTree(data, { ...settings, prune: 'none', minSplit: 2, minLeaf: 1 })).view;
      expect(nodes.length).toBeGreaterThan(2);
      rowsByNode(nodes, columns).forEach((rows, index) => {
        const { split } = nodes[index];
        if (risk) expect(nodes[index].risk).toBeCloseTo(risk(pick(rows)), 8);
        if (classes && !split) return;
        const gains = columns.flatMap((column) => allSplits(column, rows)).map((sides) => gain(...sides.map(pick)));
        expect(split?.gain ?? 0).toBeCloseTo(Math.max(0, ...gains), 8);
      });
    }
  });

  test('thresholds, competitors and given questions are judged as brute force judges them', () => {
    for (let seed = 0; seed < 4; seed++) {
      const { columns, data, pick } = tableFor(seed, classes);
      const [workspace, root, growth] = rootOf(data, settings);
      const search = new SplitSearch(workspace, growth.criterion, 1);
      const competitors = search.competitors(root, 5);
      expect(competitors[0]).toEqual(search.best(root, 0));
      for (const { question, gain } of competitors)
        expect(tryQuestion(workspace, root, growth, question).gain).toBeCloseTo(gain, 8);
      for (const column of [0, 1, 2]) {
        const splits = allSplits(columns[column], [...data.rows]).sort(([a], [b]) => a.length - b.length);
        const trials = thresholdTrials(workspace, root, growth, column);
        expect(trials.map(({ left, right, gain }) => [left.rows, right.rows, gain])).toEqual(
          splits.map(([left, right]) => [left.length, right.length, expect.closeTo(gain(pick(left), pick(right)), 8)]),
        );
        if (risk) trials.forEach(({ right }, cut) => expect(right.risk).toBeCloseTo(risk(pick(splits[cut][1])), 8));
      }
    }
  });
});

test.each([0, 0.05, 3])('a distribution follows rows in and out, past outliers, at delta %d', (delta) => {
  const random = new Random(1, 'distribution');
  const values = Float64Array.from([
    -1e7,
    1e7,
    ...Array.from({ length: 200 }, (_, i) => (i % 2) * 40 + random.next()),
  ]).sort();
  const distribution = new Distribution(values, delta);
  const present = new Map();
  for (let turn = 0; turn < 600; turn++) {
    const rank = turn < 4 ? [0, 201, 0, 201][turn] : 1 + random.below(200);
    const weight = -present.get(rank) || 1 + random.below(3);
    distribution.add(rank, weight);
    if (!present.delete(rank)) present.set(rank, weight);
    if (present.size === 0) continue;
    const rows = [...present].map(([rank, weight]) => [values[rank], weight]);
    const risk = distribution.risk();
    if (turn >= 4) expect(risk).toBeCloseTo((delta ? huberRisk(delta) : absoluteRisk)(rows), 6);
  }
});

test.each([
  ['absolute', [1, 2, 4, 100], [1, 1, 1, 1], 3],
  ['absolute', [0.1, 0.2, 0.7, 100], [1, 1, 3, 1], 0.7],
  ['huber', [1, 2, 3, 100], [1, 1, 1, 1], 8 / 3],
  ['huber', [0, 100], [1, 1], 50],
  ['squared', [1, 5], [3, 1], 2],
])('a leaf under %s loss of %j, weighing %j, predicts %d', async (loss, target, weights, expected) => {
  const data = { ...datasetOf([], target), weights: toBlocks(Float64Array.from(weights)) };
  const { view } = await fitTree(data, { loss, huberDelta: 2 });
  expect(view.nodes[0].prediction).toBeCloseTo(expected, 12);
});

test.each(['absolute', 'huber'])('under %s loss, outliers do not hide a step', async (loss) => {
  const random = new Random(1, 'outliers');
  const x = Array.from({ length: 400 }, (_, row) => row);
  const target = x.map((row) => (row % 40 === 7 ? 1e9 * random.next() : 10 * (row >= 200) + random.next()));
  const { view } = await fitTree(datasetOf([x], target), { loss, maxDepth: 1 });
  expect(view.nodes[0].split.question.threshold).toBe(199.5);
  // One row in 40 pulls Huber's estimate up by a fortieth of delta, which is about 20.
  view.nodes
    .slice(1)
    .forEach(({ prediction }, side) => expect(Math.abs(prediction - 0.5 - 10 * side)).toBeLessThan(0.7));
});

test.each(['absolute', 'huber'])(
  'under %s loss, many levels are parted within a fiftieth of the best subset',
  async (loss) => {
    for (let seed = 0; seed < 3; seed++) {
      const random = new Random(seed, 'levels');
      const column = { levels: 9, cells: Array.from({ length: 45 }, (_, row) => row % 9) };
      const target = column.cells.map((level) => (level % 4) + 4 * random.next());
      const given = { loss, huberDelta: 1, prune: 'none', maxDepth: 1, minLeaf: 1 };
      const { split } = (await fitTree(datasetOf([column], target), given)).view.nodes[0];
      const gains = partitions(column, [...target.keys()])
        .slice(1, 256)
        .map((sides) =>
          fall(loss === 'huber' ? huberRisk(1) : absoluteRisk)(
            ...sides.map((rows) => rows.map((row) => [target[row], 1])),
          ),
        );
      expect(split.gain / Math.max(...gains)).toBeGreaterThan(0.98);
      expect(split.gain / Math.max(...gains)).toBeLessThan(1 + 1e-9);
    }
  },
);

test.each(METHODS)('$name: a whole weight is so many copies of the row', async ({ classes = 0, settings }) => {
  // Each row is there twice, because a surrogate has to send two rows each way, whatever they weigh.
  const single = randomTable(5, classes, 150);
  const columns = single.columns.map(({ levels, cells }) => ({ levels, cells: [...cells, ...cells] }));
  const target = [...single.target, ...single.target];
  const copies = target.map((_, row) => 1 + (row % 3));
  const repeat = (cells) => cells.flatMap((cell, row) => Array(copies[row]).fill(cell));
  const weighted = { ...datasetOf(columns, target, classes), weights: toBlocks(Float64Array.from(copies)) };
  const repeated = datasetOf(
    columns.map(({ levels, cells }) => ({ levels, cells: repeat(cells) })),
    repeat(target),
    classes,
  );
  const given = { ...settings, prune: 'none', maxDepth: 2, minSplit: 2, minLeaf: 1 };
  const [one, other] = await Promise.all([weighted, repeated].map((data) => fitTree(data, given)));
  const scores = ({ predictor }) => [...predict(predictor, weighted.features, weighted.rows)];
  expect(scores(one)).toEqual(scores(other).map((score) => expect.closeTo(score, 9)));
});

test('the thresholds of Ridgeway’s skulls have the published predictions and errors', () => {
  const ratio = [40, 70, 70, 75, 80, 85, 105, 110, 115, 130, 140, 150, 160, 165, 170].map((value) => value / 1000);
  const age = [0, 2, 16, 10, 18, 19, 16, 21, 21, 25, 26, 28, 34, 39, 40];
  const trials = thresholdTrials(...rootOf(datasetOf([ratio], age), {}), 0);
  expect(trials.map(({ loss }) => +loss.toFixed(3))).toEqual([
    97.167, 72.417, 57.394, 59.047, 59.759, 50.881, 50.881, 48, 51.787, 54.826, 59.222, 76.013, 102.881,
  ]);
  expect([trials[1].question.threshold, trials[1].left.prediction, trials[1].right.prediction]).toEqual(
    [0.0725, 6, 24.75].map((value) => expect.closeTo(value, 12)),
  );
});
