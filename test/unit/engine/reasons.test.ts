import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { measureBackground, referencesTask } from '../../../src-main/engine/explain/reasons/background';
import { explain } from '../../../src-main/engine/explain/reasons/explain';
import { methodsOf, partOf } from '../../../src-main/engine/explain/reasons/parts';
import { pathTask } from '../../../src-main/engine/explain/reasons/path';
import { resolveRecipe } from '../../../src-main/engine/learners';
import { columnsOf } from '../../../src-main/engine/learners/learner';
import { sequence } from '../../../src-main/engine/memory';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { toBlocks } from '../../../src-main/engine/table/table';
import { wayOfLevel } from '../../../src-main/engine/trees/tree';
import { loadModel, saveModel } from '../../../src-main/io/model/file';
import { scoreFile } from '../../../src-main/io/scoring/score-file';
import { newFolder } from '../io/support';
import { mean, sum } from '../numbers';
import { datasetOf, inlineRun } from '../support';

const ROWS = 140;
const run = inlineRun(2);

/** Columns that go together, so that trees find surrogates. The last is a category. */
function tableOf(seed, classes, width = 5) {
  const random = new Random(seed, 'table');
  const whole = Array.from({ length: ROWS }, () => {
    const common = random.next();
    const numbers = Array.from({ length: width - 1 }, () => common + random.next());
    return [...numbers, Math.floor(2 * (common + random.next()))];
  });
  const signal = whole.map((row) => row[0] * row[1] + Math.sin(3 * row[2]) + (row.at(-1) % 2) + 1 + random.next());
  const cells = whole.map((row) => row.map((cell) => (random.next() < 0.15 ? NaN : cell)));
  const target = signal.map((value) => (classes ? Math.floor(1.3 * value) % classes : value));
  const dataOf = (rows) => {
    const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
    return datasetOf([...columns.slice(0, -1), { levels: 4, cells: columns.at(-1) }], target, classes);
  };
  return { cells, dataOf, data: dataOf(cells) };
}

async function fitted(kind, given, data) {
  const { learner, settings } = resolveRecipe({ kind, settings: given });
  return (await learner.fit({ data, settings, seed: 1, purpose: 'fold' }, run)).predictor;
}

async function explained(predictor, data, { output = 0, scale = 'prediction', draws = 2, rows = data.rows } = {}) {
  const background = await measureBackground(predictor, data, 1, run);
  const references = await run.spawn(referencesTask, { data, count: draws, seed: 1 });
  const { features } = data;
  const found = explain({
    predictor,
    background,
    references,
    seed: 1,
    scale,
    features,
    rows,
    classes: rows.map(() => output),
  });
  const of = (all, row) => [...all.subarray(row * features.length, (row + 1) * features.length)];
  return { ...found, background, valuesOf: (row) => of(found.values, row), errorsOf: (row) => of(found.errors, row) };
}

/** By the definition. `worth` takes a set of columns as bits. */
function shapley(width, worth) {
  const worths = Array.from({ length: 2 ** width }, (_, set) => worth(set));
  const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
  return Array.from({ length: width }, (_, column) =>
    sum(
      worths.map((without, set) => {
        if (set & (1 << column)) return 0;
        const size = set.toString(2).replaceAll('0', '').length;
        return (
          (factorial(size) * factorial(width - size - 1) * (worths[set | (1 << column)] - without)) / factorial(width)
        );
      }),
    ),
  );
}

/** A tree as nested objects, each with the rows that reach it. A question and its surrogates are one node. */
function unfolded(grove, link, rows, isCart) {
  if (link < 0) return { rows, leaf: ~link };
  const linksOf = (split) => [...grove.splits.subarray(4 * split + 1, 4 * split + 4)];
  const pair = linksOf(link).slice(0, 2);
  const asked = [link];
  const standsIn = (next) => next >= 0 && !pair.includes(next) && pair.every((child) => linksOf(next).includes(child));
  while (isCart && standsIn(linksOf(asked.at(-1))[2])) asked.push(linksOf(asked.at(-1))[2]);
  const next = (row, split = link) => {
    const [cell, cut] = [row[grove.splits[4 * split] >> 1], grove.cuts[split]];
    const way = Number.isNaN(cell)
      ? 2
      : grove.splits[4 * split] & 1
        ? wayOfLevel(grove.ways, cut, cell)
        : +(cell > cut);
    return asked.includes(linksOf(split)[way]) ? next(row, linksOf(split)[way]) : linksOf(split)[way];
  };
  const links = [...new Set([...pair, linksOf(asked.at(-1))[2]])];
  const children = links.map((child) => [
    child,
    unfolded(
      grove,
      child,
      rows.filter((row) => next(row) === child),
      isCart,
    ),
  ]);
  return { rows, next, columns: asked.map((split) => grove.splits[4 * split] >> 1), children: new Map(children) };
}

const hasSurrogates = ({ columns = [], children = [] }) =>
  columns.length > 1 || [...children.values()].some(hasSurrogates);

function expectedLeaf(node, row, known, valueAt) {
  if (!node.children) return valueAt(node.leaf);
  const column = node.columns.find((asked) => !Number.isNaN(row[asked])) ?? node.columns[0];
  if (known & (1 << column)) return expectedLeaf(node.children.get(node.next(row)), row, known, valueAt);
  let expected = 0;
  for (const child of node.children.values()) {
    const share = node.rows.length ? child.rows.length / node.rows.length : 1 / node.children.size;
    expected += share * expectedLeaf(child, row, known, valueAt);
  }
  return expected;
}

function expectClose(found, wanted, tolerance = 1e-10) {
  expect(found.length).toBe(wanted.length);
  expect(Math.max(...wanted.map((value, place) => Math.abs(found[place] - value)))).toBeLessThan(tolerance);
}

const BOOSTED = { trees: 3, leaves: 9, minLeaf: 3, stopping: 'none' };
const GROWN = { prune: 'none', cp: 0, minSplit: 6, minLeaf: 2 };

describe('contributions equal Shapley values by brute force', () => {
  test.each([
    ['tree', GROWN, 0, 5, ROWS],
    ['tree', GROWN, 3, 5, 30],
    ['forest', { trees: 2 }, 3, 5, ROWS],
    ['forest', { trees: 1 }, 2, 9, ROWS],
    ['boosting', BOOSTED, 0, 5, ROWS],
    ['boosting', BOOSTED, 3, 5, 30],
  ])('%s %j, %i classes, %i columns, %i background rows', async (kind, settings, classes, width, counted) => {
    for (const seed of [1, 2]) {
      const { cells, data } = tableOf(seed, classes, width);
      const predictor = { ...(await fitted(kind, settings, data)), link: 'identity' };
      const output = Math.max(0, classes - 1);
      const { valuesOf } = await explained(
        predictor,
        { ...data, rows: sequence(counted) },
        { output, rows: data.rows },
      );
      const trees = predictor.groves.flatMap((grove) =>
        [...grove.roots].flatMap((root, tree) => {
          const number = output - ((tree * predictor.leafWidth) % predictor.base.length);
          if (number < 0 || number >= predictor.leafWidth) return [];
          return {
            top: unfolded(grove, root, cells.slice(0, counted), kind === 'tree'),
            valueAt: (leaf) => grove.values[leaf + number],
          };
        }),
      );
      if (kind === 'tree') expect(hasSurrogates(trees[0].top)).toBe(true);
      for (let row = 0; row < ROWS; row += width > 5 ? 67 : 9) {
        const worth = (known) => sum(trees.map(({ top, valueAt }) => expectedLeaf(top, cells[row], known, valueAt)));
        expectClose(
          valuesOf(row),
          shapley(width, (known) => predictor.scale * worth(known)),
        );
      }
    }
  });

  const { cells, data, dataOf } = tableOf(3, 0);
  const replacing = (predictor, row) =>
    shapley(5, (known) => {
      const mixed = cells.map((other) =>
        other.map((cell, column) => (known & (1 << column) ? cells[row][column] : cell)),
      );
      return mean(predict(predictor, dataOf(mixed).features, data.rows));
    });

  test.each([
    ['linear', { degree: 2, interactions: 'all' }],
    ['linear', { components: 3 }],
    ['svm', { kernel: 'linear', cost: 1 }],
  ])('%s %j', async (kind, settings) => {
    const predictor = await fitted(kind, settings, data);
    const { valuesOf, errors } = await explained(predictor, data);
    expect(errors).toBeUndefined();
    expectClose(valuesOf(4), replacing(predictor, 4));
  });

  test('a sampled estimate is off by about its standard error', async () => {
    const inner = await fitted('linear', { interactions: 'all' }, data);
    const predictor = { form: 'committee', rule: 'median', members: [inner], says: [1] };
    const rows = sequence(3);
    const { valuesOf, errorsOf } = await explained(predictor, data, { draws: 40, rows });
    const misses = [...rows].flatMap((row) =>
      replacing(inner, row).map((exact, column) => Math.abs(valuesOf(row)[column] - exact) / errorsOf(row)[column]),
    );
    expect(Math.max(...misses)).toBeLessThan(4);
    expect(mean(misses)).toBeGreaterThan(0.2);
    // With each row drawn once, nothing is left to chance in a model whose terms have two columns at most.
    expectClose((await explained(predictor, data, { draws: ROWS, rows })).valuesOf(1), replacing(inner, 1));
  });
});

test.each([
  ['baseline', {}, 3, ['trees']],
  ['tree', GROWN, 2, ['trees']],
  ['forest', { trees: 2 }, 3, ['trees']],
  ['boosting', BOOSTED, 2, ['trees']],
  ['boosting', BOOSTED, 3, ['trees']],
  ['boosting', { ...BOOSTED, loss: 'poisson' }, 0, ['trees']],
  ['adaboost', { trees: 3, stopping: 'none' }, 3, ['trees']],
  ['linear', { logTarget: 'true' }, 0, ['linear']],
  ['lda', {}, 3, ['linear']],
  ['bagging', { learner: 'linear', trees: 2 }, 2, ['linear']],
  ['knn', { k: 3, scale: 'true' }, 3, ['sampled']],
])('contributions add up to the prediction of %s %j, %i classes', async (kind, settings, classes, methods) => {
  const { data } = tableOf(4, classes);
  const predictor = await fitted(kind, settings, data);
  expect(methodsOf(partOf(predictor))).toEqual(methods);
  const rows = sequence(25);
  const predicted = predict(predictor, data.features, rows);
  for (let output = 0; output < (classes || 1); output++) {
    const { bases, totals, valuesOf } = await explained(predictor, data, { output, rows });
    const wanted = [...rows].map((row) => predicted[row * (classes || 1) + output]);
    expectClose(totals, wanted);
    expectClose(
      bases.map((base, row) => base + sum(valuesOf(row))),
      wanted,
    );
  }
});

test('scores are log-odds, an average combines its members, and weights count as repeats', async () => {
  const { data } = tableOf(5, 2);
  const members = [await fitted('boosting', BOOSTED, data), await fitted('knn', { k: 3, scale: 'true' }, data)];
  const rows = sequence(4);
  const [boosted, near] = await Promise.all(members.map((member) => explained(member, data, { rows })));
  const odds = await explained(members[0], data, { rows, scale: 'score' });
  expectClose([odds.bases[2] + sum(odds.valuesOf(2))], [Math.log(boosted.totals[2] / (1 - boosted.totals[2]))]);

  const both = await explained({ form: 'committee', rule: 'average', members, says: [3, 1] }, data, { rows });
  expectClose(
    both.values,
    boosted.values.map((value, at) => 0.75 * value + 0.25 * near.values[at]),
  );
  expectClose(
    both.errors,
    near.errors.map((error) => error / 4),
  );

  const weighted = { ...data, rows: Int32Array.of(0, 1), weights: toBlocks(Float64Array.of(3, 1)) };
  const repeated = { ...data, rows: Int32Array.of(0, 0, 0, 1) };
  expectClose(
    (await explained(members[0], weighted, { rows })).values,
    (await explained(members[0], repeated, { rows })).values,
  );
});

test('a path ends at the row’s leaf, and names the surrogates that answered', async () => {
  const { cells, data } = tableOf(1, 0);
  const predictor = await fitted('tree', GROWN, data);
  const { background, bases, totals } = await explained(predictor, data);
  const wanted = { predictor, background, features: data.features, columns: columnsOf({ data }), output: 0, tree: 0 };
  const paths = cells.slice(0, 20).map((_, row) => pathTask.run({ ...wanted, row }));
  expectClose(
    totals.subarray(0, 20),
    paths.map(({ steps }) => steps.at(-1).mean),
  );
  expect(paths[0].start).toBeCloseTo(bases[0], 10);
  const lacked = paths.flatMap(({ steps }, row) => steps.flatMap(({ standsInFor }) => cells[row][standsInFor] ?? []));
  expect(new Set(lacked)).toEqual(new Set([NaN]));
});

test('a saved model explains a file with the same numbers', async () => {
  const { cells, data } = tableOf(6, 3);
  const folder = newFolder();
  const [modelPath, path, lone, out] = ['model', 'rows.csv', 'lone.csv', 'out.csv'].map((name) => join(folder, name));
  const columns = columnsOf({ data }).map((column, place) => ({ ...column, name: place ? `x${place}` : 'base' }));
  const lines = [columns.map(({ name }) => name), ...cells].map((row) => `${row.join().replaceAll('NaN', '')}\n`);
  writeFileSync(path, lines.join(''));
  writeFileSync(lone, lines[0] + lines[1]);
  const target = { name: 'y', type: 'categorical', levels: ['a', 'b', 'c'] };
  const model = { format: 1, kind: 'stack', settings: {}, seed: 1, task: 'classification', target, columns };
  const members = [await fitted('tree', GROWN, data), await fitted('knn', { k: 3, scale: 'true' }, data)];
  const predictor = { form: 'committee', rule: 'average', members, says: [1, 1] };
  const { background, bases, valuesOf, errorsOf } = await explained(predictor, data, { output: 2 });
  await saveModel(modelPath, { ...model, predictor, background });

  async function written(from, options) {
    const reasons = { className: 'c', scale: 'prediction', draws: 2, ...options };
    await scoreFile(modelPath, { path: from, options: { header: true } }, out, { run }, undefined, {
      explain: reasons,
    });
    return readFileSync(out, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(','));
  }
  const [names, ...rows] = await written(path);
  expect([names[0], ...names.slice(9, 13)]).toEqual([
    'base (input)',
    'explained_class',
    'base',
    'contribution_base',
    'contribution_x1',
  ]);
  expectClose(rows[99].slice(10).map(Number), [bases[99], ...valuesOf(99), ...errorsOf(99)]);
  expectClose((await written(lone, { background: path }))[1].slice(10), rows[0].slice(10).map(Number));
  await expect(written(lone)).rejects.toThrow('Name a background file');
  await expect(written(path, { className: 'd' })).rejects.toThrow('no class "d"');
  await expect(written(path, { scale: 'score' })).rejects.toThrow('no log-odds');

  await saveModel(modelPath, { ...model, predictor, background: { ...background, covers: [[new Uint16Array(3)]] } });
  await expect(loadModel(modelPath)).rejects.toThrow('counts of learning rows');
});
