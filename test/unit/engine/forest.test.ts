import { expect, test } from 'vitest';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { SPLIT_WORDS } from '../../../src-main/engine/trees/tree';
import { sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';

async function plant(data, given, seed = 1) {
  const { learner, settings } = resolveRecipe({ kind: 'forest', settings: given });
  return (await learner.fit({ data, settings, seed, purpose: 'final' }, inlineRun())).predictor;
}

/** Every way to part a node by one column, missing cells going either way. */
function* questions(column) {
  if (column.levels) {
    for (let subset = 1; subset < 2 << column.levels; subset++) {
      yield (row) => (subset >> (Number.isNaN(column.cells[row]) ? column.levels : column.cells[row])) & 1;
    }
    return;
  }
  for (const threshold of new Set(column)) {
    for (const missingWay of [0, 1])
      yield (row) => (Number.isNaN(column[row]) ? missingWay : +(column[row] > threshold));
  }
}

test.each([0, 2, 3, 9])(
  '%i classes: every split of a tree is the best for its resample, and every leaf is its mean',
  async (classes) => {
    for (let seed = 1; seed <= 4; seed++) {
      const random = new Random(seed, 'example');
      const cells = (values, gaps) =>
        Array.from({ length: 150 }, () => (random.next() < gaps ? NaN : random.below(values)));
      // With many classes, the choice of a subset is a heuristic.
      const columns = [
        cells(100, 0),
        cells(12, 0.2),
        cells(2, 0),
        ...(classes > 2 ? [] : [{ levels: 5, cells: cells(5, 0.1) }]),
      ];
      const target = columns[0].map((x) =>
        classes ? Math.floor(((x / 100 + random.next()) / 2) * classes) : x + 50 * random.next(),
      );
      const { groves } = await plant(
        datasetOf(columns, target, classes),
        { trees: 1, columnsPerSplit: 9, maxDepth: 6 },
        seed,
      );
      const [{ roots, splits, cuts, ways, values }] = groves;

      const outputs = target.map((y) => (classes ? Array.from({ length: classes }, (_, k) => +(y === k)) : [y]));
      const totals = (rows) => outputs[0].map((_, k) => sum(rows.map((row) => outputs[row][k])));
      const part = (rows, wayOf) => [0, 1].map((way) => rows.filter((row) => wayOf(row) === way));
      const score = (rows) => sum(totals(rows).map((total) => total ** 2)) / (rows.length || 1);
      const check = (link, rows) => {
        if (link < 0)
          return totals(rows).forEach((total, k) => expect(values[~link + k]).toBeCloseTo(total / rows.length, 9));
        const [question, ...links] = splits.subarray(SPLIT_WORDS * link, SPLIT_WORDS * (link + 1));
        const column = columns[question >> 1];
        const linkOf = (row) => {
          const cell = (column.cells ?? column)[row];
          if (Number.isNaN(cell)) return links[2];
          return links[question & 1 ? (ways[cuts[link]] >> (2 * cell)) & 3 : +(cell > cuts[link])];
        };
        const children = [...new Set(links)];
        const sides = part(rows, (row) => children.indexOf(linkOf(row)));
        const best = Math.max(
          ...columns.flatMap((other) => [...questions(other)].map((wayOf) => sum(part(rows, wayOf).map(score)))),
        );
        expect(sum(sides.map(score)) - score(rows)).toBeGreaterThan((best - score(rows)) * 0.9999 - 1e-9);
        children.forEach((child, way) => check(child, sides[way]));
      };
      const bootstrap = new Random(seed, 'tree', 0);
      expect(cuts.length).toBeGreaterThan(10);
      check(
        roots[0],
        target.map(() => bootstrap.below(150)),
      );
    }
  },
);

test('resolves a pattern far finer than 255 bins', async () => {
  const x = Array.from({ length: 8000 }, (_, row) => row / 8000);
  const target = x.map((value) => 100 * value + (Math.floor(value * 500) % 2));
  const data = datasetOf([x], target);
  const predictions = predict(await plant(data, { trees: 10 }), data.features, data.rows);
  expect(sum(target.map((y, row) => Math.abs(y - predictions[row]))) / 8000).toBeLessThan(0.1);
});

test('constant columns do not crowd out the one that matters', async () => {
  const target = Array.from({ length: 100 }, (_, row) => row % 2);
  const data = datasetOf([...Array(50).fill(Array(100).fill(0)), target], target, 2);
  expect(predict(await plant(data, { trees: 50 }), data.features, data.rows)[0]).toBeGreaterThan(0.98);
});
