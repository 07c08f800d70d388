import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { predict } from '../../../src-main/engine/model/predict';
import { Random } from '../../../src-main/engine/random';
import { cellAt, toBlocks } from '../../../src-main/engine/table/table';
import { whatIfCalls } from '../../../src-main/worker/calls/what-if';
import { finalFit } from '../../../src-main/worker/store/fits';
import { keptPredictions } from '../../../src-main/worker/store/predictions';
import { Tables } from '../../../src-main/worker/store/tables';
import { inlineRun } from '../support';

const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const ROWS = 90;
const random = new Random(1, 'what if');
const lines = Array.from({ length: ROWS }, (_, row) => {
  const [a, b, c] = [row % 20, random.next(), random.below(3)];
  const y = 1 + a / 10 + b + c / 2 + random.next();
  return [a, row % 9 ? b.toFixed(3) : '', 'pqr'[c], y.toFixed(3), y > 3.4 ? 'yes' : 'no', 'LMH'[Math.floor(y) % 3]];
});
// Without a target, the last row is learned from by no model.
const text = ['a,b,c,y,two,three', ...lines, '25,0.5,rare,,,'].join('\n');
const path = join(folder, 'table.csv');
writeFileSync(path, text);

async function open(target, { steps = [], ignored = [], costs } = {}) {
  const run = { ...inlineRun(), finish() {} };
  const tables = new Tables(run);
  const source = { path, options: { steps } };
  const { fingerprint } = await tables.load(source, run);
  const roles = ['y', 'two', 'three', ...ignored]
    .filter((name) => name !== target)
    .map((name) => ({ name, role: 'ignored' }));
  const analysis = { source, fingerprint, design: { ...DEFAULT_DESIGN, target, roles, folds: 3, costs } };
  const setup = await tables.setup(analysis, run);
  const sent = [];
  const spawn = (task, input) => {
    sent.push(...(input.models?.filter(({ predictor }) => predictor) ?? []));
    return run.spawn(task, input);
  };
  const calls = whatIfCalls(
    tables,
    (_, work) => work({ strand: () => run }),
    () => ({ run: { ...run, spawn }, close() {} }),
  );
  return {
    ...{ run, analysis, setup, calls, sent },
    ask(recipes, row, changes = {}) {
      const listed = Object.entries(changes).map(([column, value]) => ({ column, value }));
      return calls.whatIf('', analysis, recipes, row, listed);
    },
    /** The model's answer for a table of just these cells. */
    async expected(recipe, cells) {
      const features = setup.learning.features.map((feature, place) => ({
        ...feature,
        blocks: toBlocks(Float64Array.of(cells[place])),
      }));
      return [...predict((await finalFit(setup, recipe, run)).predictor, features, Int32Array.of(0))];
    },
  };
}

const recipe = (kind, settings = {}) => ({ kind, settings });
const linear = recipe('linear');
const COMMON = [
  linear,
  recipe('baseline'),
  recipe('tree', { prune: 'none' }),
  recipe('forest', { trees: 5 }),
  recipe('boosting', { trees: 5 }),
  recipe('bagging', { trees: 2, learner: 'linear' }),
  recipe('knn', { k: 3 }),
  recipe('svm', { kernel: 'radial', cost: 1, gamma: 0.3 }),
  recipe('svm', { kernel: 'linear', cost: 1 }),
];

describe('a row gets exactly what scoring gives, unchanged and changed', () => {
  test.each([
    [
      'y',
      [...COMMON, recipe('loess', { span: 0.8 }), recipe('linear', { logTarget: 'true' })],
      ['exponential', 'loess'],
    ],
    ['three', [...COMMON, recipe('lda'), recipe('adaboost', { trees: 3 })], []],
  ])('%s', async (target, recipes, forms) => {
    const { run, setup, ask, expected, sent } = await open(target);
    const { features, rows } = setup.learning;
    const fits = await Promise.all(recipes.map((one) => finalFit(setup, one, run)));
    expect(new Set(fits.map(({ predictor }) => predictor.form))).toEqual(
      new Set(['trees', 'committee', 'knn', 'linear', 'svm', ...forms]),
    );
    const batches = fits.map(({ predictor }) => predict(predictor, features, rows));
    for (let place = 0; place < 12; place++) {
      const { predictions } = await ask(recipes, rows[place]);
      predictions.forEach(({ own, changed }, model) => {
        const width = own.outputs.length;
        expect(own.outputs).toEqual([...batches[model].subarray(place * width, (place + 1) * width)]);
        expect(changed).toEqual(own);
      });
    }
    const r = setup.columns[2].levels.indexOf('r');
    for (const [changes, cells] of [
      [{ a: 7.25, c: 'r' }, [7.25, Number(lines[1][1]), r]],
      [{ a: -40, b: null, c: null }, [-40, NaN, NaN]],
    ]) {
      const { predictions } = await ask(recipes, 1, changes);
      for (const [model, one] of recipes.entries())
        expect(predictions[model].changed.outputs).toEqual(await expected(one, cells));
    }
    expect(sent).toHaveLength(recipes.length);
  });
});

test('values that the learning rows lack are flagged, and impossible requests refused', async () => {
  const { ask, calls, analysis, setup } = await open('y');
  const kinds = async (...asked) =>
    (await ask([linear], ...asked)).departures.map(({ column, kind }) => `${column} ${kind}`);
  expect(await kinds(setup.learning.rows[0], { a: 19, b: null })).toEqual([]);
  expect(await kinds(1, { a: null, b: -0.01, c: 'new' })).toEqual(['a missing', 'b below', 'c level']);
  expect(await kinds(ROWS)).toEqual(['a above', 'c level']);
  expect(await calls.openRow('', analysis, ROWS)).toMatchObject({
    columns: [{ name: 'a', range: [0, 19] }, { name: 'b' }, { name: 'c' }],
    cells: [25, 0.5, 'rare'],
    actual: null,
    part: 'neither',
  });
  expect((await calls.openRow('', analysis, setup.test.rows[0])).part).toBe('test');
  await expect(ask([linear], ROWS + 1)).rejects.toThrow('last row is 91');
  await expect(ask([linear], 0, { a: 'p' })).rejects.toThrow('"a" holds numbers');
  await expect(ask([linear], 0, { y: 1 })).rejects.toThrow('no use of a column "y"');
});

test('formulas follow their sources, through other formulas and merged levels', async () => {
  const formula = (name, text) => ({ kind: 'formula', name, formula: text });
  const steps = [
    formula('twice', '2 * a'),
    formula('size', 'if(twice > 30, "large", if(twice > 10, "medium", "small"))'),
    { kind: 'merge', column: 'size', groups: [{ into: 'big', levels: ['large', 'medium'] }] },
    formula('isP', 'c = "p"'),
    { kind: 'merge', column: 'c', groups: [{ into: 'pq', levels: ['p', 'q'] }] },
  ];
  const { ask, calls, analysis, setup, expected } = await open('y', { steps, ignored: ['a'] });
  expect((await calls.openRow('', analysis, 1)).columns.slice(3)).toMatchObject([
    { name: 'twice', follows: ['a'] },
    { name: 'size', follows: ['twice'] },
    { name: 'isP', detached: true },
  ]);
  const { followed, departures, predictions } = await ask([linear], 1, { a: 30 });
  expect(followed).toEqual([
    { column: 'twice', value: 60 },
    { column: 'size', value: 'big' },
  ]);
  expect(departures.map(({ column }) => column)).toEqual(['a', 'twice']);
  const cells = setup.learning.features.map(({ blocks }) => cellAt(blocks, 1));
  cells.splice(2, 2, 60, setup.columns[3].levels.indexOf('big'));
  expect(predictions[0].changed.outputs).toEqual(await expected(linear, cells));
});

test('the class follows the costs, unless the model has a threshold', async () => {
  const { ask, setup } = await open('two', { costs: 'yes as no:1000' });
  const { predictions } = await ask([recipe('baseline'), { ...recipe('baseline'), threshold: 0.99 }], 0);
  expect(predictions.map(({ own }) => setup.study.classes[own.predicted])).toEqual(['yes', 'no']);
});

test.each(['y', 'three'])('the worst rows for %s are those of a full sort', async (target) => {
  const { calls, analysis, setup, run } = await open(target);
  const misses = (await keptPredictions(setup, linear, run)).folds.flatMap(({ rows, predictions }) =>
    Array.from(rows, (row, place) => {
      const actual = cellAt(setup.learning.target, row);
      return [row, target === 'y' ? Math.abs(actual - predictions[place]) : -predictions[3 * place + actual]];
    }),
  );
  const sorted = misses.sort((a, b) => b[1] - a[1]).map(([row]) => row);
  expect(await calls.worstRows('', { analysis, recipe: linear })).toEqual(sorted.slice(0, 50));
});
