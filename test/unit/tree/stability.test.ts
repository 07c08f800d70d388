import { expect, test } from 'vitest';
import { tree as spec } from '$shared/learners/tree';
import { resolveSettings } from '$shared/settings';
import { halvesOf, RESAMPLES, rootSplits, treePair } from '../../../src-main/engine/learners/tree/stability';
import { Random } from '../../../src-main/engine/random';
import { mean, sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';
import { randomTable, routeOf } from './support';

const SEED = 7;
const settings = resolveSettings(spec, {});
const setupOf = (learning) => ({
  learning,
  seed: SEED,
  columns: learning.features.map((_, column) => ({ name: `x${column}`, type: 'numeric', levels: [] })),
});
const rowsOfHalf = (data, draw, half) => {
  const halves = halvesOf(data, SEED, draw);
  return [...data.rows].filter((_, place) => halves[place] === half);
};
/** Every fifth row is a test row. */
const withTestRows = (data) => ({ ...data, rows: data.rows.filter((row) => row % 5 !== 0) });

test('the first questions are those that brute force finds on each half', async () => {
  const random = new Random(1, 'rivals');
  const columns = [0, 1, 2].map(() => Array.from({ length: 100 }, () => random.next()));
  const target = columns[0].map((a, row) => a + columns[1][row] + 0.3 * random.next());
  const data = withTestRows(datasetOf(columns, target));
  const squares = (rows) => {
    const centre = mean(rows.map((row) => target[row]));
    return sum(rows.map((row) => (target[row] - centre) ** 2));
  };
  const expected = columns.map(() => []);
  for (let draw = 0; draw < RESAMPLES; draw++) {
    const cuts = columns.flatMap((cells, column) => {
      const rows = rowsOfHalf(data, draw, 0).sort((a, b) => cells[a] - cells[b]);
      return [...rows.keys()]
        .filter((left) => Math.min(left, rows.length - left) >= settings.minLeaf)
        .map((left) => ({
          column,
          threshold: (cells[rows[left - 1]] + cells[rows[left]]) / 2,
          loss: squares(rows.slice(0, left)) + squares(rows.slice(left)),
        }));
    });
    const best = cuts.reduce((least, cut) => (cut.loss < least.loss - 1e-12 ? cut : least));
    expected[best.column].push(best.threshold);
  }

  const { columns: found } = await rootSplits(setupOf(data), settings, inlineRun());
  expect(found.length).toBeGreaterThan(1);
  expect(sum(found.map(({ count }) => count))).toBe(RESAMPLES);
  for (const { column, thresholds } of found) {
    const own = expected[column.name[1]].sort((a, b) => a - b);
    expect(thresholds).toEqual(own.map((value) => expect.closeTo(value, 12)));
  }
});

test.each([0, 3])('a pair is grown on disjoint halves and compared row by row (%i classes)', async (classes) => {
  const table = randomTable(4, classes, 600);
  const data = withTestRows(table.data);
  const rows = [...data.rows];
  const { trees, likeness } = await treePair(setupOf(data), settings, 2, [inlineRun(), inlineRun()]);

  const [first, second] = trees.map(({ nodes }, half) => {
    const leafOf = (row) => nodes[routeOf(nodes, table.columns, row).at(-1)];
    const own = rowsOfHalf(data, 2, half);
    expect(own).toHaveLength(240);
    for (const leaf of nodes.filter(({ split }) => !split))
      expect(own.filter((row) => leafOf(row) === leaf)).toHaveLength(leaf.rows);
    return rows.map((row) => leafOf(row).prediction);
  });
  const centre = mean(rows.map((row) => table.target[row]));
  const expected = classes
    ? {
        agreement: mean(first.map((a, place) => +(a === second[place]))),
        chance: mean(first.flatMap((a) => second.map((b) => +(a === b)))),
      }
    : {
        distance: mean(first.map((a, place) => Math.abs(a - second[place]))),
        spread: mean(rows.map((row) => Math.abs(table.target[row] - centre))),
      };
  expect(first).not.toEqual(second);
  for (const [name, value] of Object.entries(expected)) expect(likeness[name]).toBeCloseTo(value, 10);
});

test('the answer depends on the draw and the settings, and not on the threads', async () => {
  const setup = setupOf(randomTable(9, 0, 400).data);
  const pair = (draw, threads, own = settings) => treePair(setup, own, draw, [inlineRun(threads), inlineRun(threads)]);
  expect(await pair(0, 1)).toEqual(await pair(0, 5));
  expect(await pair(0, 1)).not.toEqual(await pair(1, 1));
  const stumps = await pair(0, 1, { ...settings, maxDepth: 1 });
  expect(stumps.trees.map(({ nodes }) => nodes.length)).toEqual([3, 3]);
  expect(await rootSplits(setup, settings, inlineRun(1))).toEqual(await rootSplits(setup, settings, inlineRun(5)));
});

test('a level that some halves lack makes no new grouping, and a constant target has no first question', async () => {
  const cells = Array.from({ length: 81 }, (_, row) => (row === 80 ? 4 : row % 4));
  const rootsFor = (target) => rootSplits(setupOf(datasetOf([{ levels: 5, cells }], target)), settings, inlineRun());
  expect((await rootsFor(cells.map((level) => level % 2))).columns).toMatchObject([{ count: RESAMPLES, groupings: 1 }]);
  expect((await rootsFor(cells.map(() => 1))).columns).toEqual([]);
});
