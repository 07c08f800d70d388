import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { LEARNERS } from '../../../shared/learners';
import { samplePath } from '../../../src-main/io/samples';
import { newFolder } from '../io/support';
import { times } from '../numbers';

const CLI = fileURLToPath(new URL('../../../dist/main/cli.mjs', import.meta.url));
const folder = newFolder();
const contents = (name) => readFileSync(join(folder, name));

/** Runs the built command in the folder of test files. */
function start(line, options = {}) {
  const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: folder, ...options });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

const coppice = (line) => start(line).ended;

async function json(line) {
  const { status, stdout, stderr } = await coppice(`${line} --json`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

beforeAll(async () => {
  for (const id of ['credit', 'glass', 'letter']) copyFileSync(await samplePath(id), join(folder, `${id}.csv`));
  const files = {
    'empty.csv': '',
    'constant.csv': `x,y\n${times(30, (row) => `${row},same\n`).join('')}`,
    'ragged.csv': 'x,y\n1,2\n3\n4,5\n',
    'doubtful.csv': 'x;when\n1.234;01/02/2024\n',
    'ids.csv': `id,x,y\n${times(60, (row) => `${row},${row % 7 ? row * 3 : 'n/a'},${row / 4}\n`).join('')}`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
});

test('inspect lists the columns', async () => {
  const { rows, columns, warnings } = await json('inspect credit.csv');
  expect([rows, warnings]).toEqual([4454, []]);
  expect(columns[8]).toMatchObject({ name: 'Income', type: 'numeric', missing: 381, mean: expect.closeTo(141.69, 1) });
  expect(columns[5]).toMatchObject({ name: 'Records', type: 'categorical', missing: 0, levels: ['no', 'yes'] });
  expect((await coppice('inspect credit.csv')).stdout).toMatch(/4,454 rows, 14 columns[^]*Income +numeric +381/);
});

test('import flags settle what a file leaves open', async () => {
  const { columns } = await json('inspect doubtful.csv --decimal , --date-order day-first');
  expect(columns).toMatchObject([{ mean: 1234 }, { min: '2024-02-01T00:00:00.000Z' }]);
  const typed = await json('inspect credit.csv --type time=categorical --order Records=yes,no');
  expect([typed.columns[2].type, typed.columns[5].levels]).toEqual(['categorical', ['yes', 'no']]);
});

test('predict reproduces the test figures of train', async () => {
  const trained = await json('train credit.csv --target status --model forest --set trees=5 --test credit.csv --out m');
  expect(trained).toMatchObject({ task: 'classification', model: 'forest', rows: { learning: 4454 } });
  expect(Object.keys(trained.timings)).toEqual(['read', 'fit', 'predict']);
  expect(await json('predict m credit.csv --out scored.csv')).toMatchObject({ rows: 4454 });
  const { data } = Papa.parse(contents('scored.csv').toString(), { header: true, skipEmptyLines: true });
  expect(Object.keys(data[0]).slice(-3)).toEqual(['prediction', 'probability_bad', 'probability_good']);
  expect(data.filter((row) => row.prediction !== row.Status).length / 4454).toBeCloseTo(trained.test.error, 12);
});

test('compare adds the baseline, chooses by cross-validation, warns and reports', async () => {
  const line = 'compare ids.csv --target y --models tree --set tree.minLeaf=2 --cv 3';
  const { task, best, models, rows, warnings } = await json(`${line} --report report.html`);
  expect([task, best, rows]).toEqual(['regression', 'tree', { learning: 48, test: 12 }]);
  expect(models).toMatchObject([{ model: 'baseline' }, { model: 'tree', settings: { minLeaf: 2 } }]);
  for (const set of ['learning', 'cv', 'test'])
    expect(Object.keys(models[1][set])).toEqual(['rmse', 'mse', 'mae', 'r2']);
  const [{ behindBest, cv, intervals, splits }] = models;
  expect(behindBest.difference).toBeCloseTo(cv.rmse - models[1].cv.rmse, 10);
  expect([intervals.cv.mae[0] < cv.mae, cv.mae < intervals.cv.mae[1], splits.length]).toEqual([true, true, 3]);
  expect(warnings.join('\n')).toMatch(/identifier "id" is left out.*--use id[^]*9 cells read as missing/);
  expect(contents('report.html').toString()).toContain('ids.csv');
  const { stdout, stderr } = await coppice(`${line} --figures mse`);
  expect(stdout).toMatch(/Cross-validation +MSE +\(90%\)[^]*Tree[^]*Baseline[^]*Behind the best[^]*Tree is best/);
  expect(stderr).toMatch(/^warning: /);
});

test('one seed gives identical results with 1 and 4 threads', async () => {
  const line = 'compare glass.csv --target type --set trees=20 --seed';
  const one = await json(`${line} 7 --threads 1`);
  expect(await json(`${line} 7 --threads 4`)).toEqual(one);
  expect((await json(`${line} 8`)).models).not.toEqual(one.models);
  for (const threads of [1, 4])
    await json(`train credit.csv --target Status --model forest --set trees=20 --threads ${threads} --out t${threads}`);
  expect(contents('t4').equals(contents('t1'))).toBe(true);
});

describe('bad input gets one message, status 2 and no file', () => {
  const train = 'train credit.csv --target Status --model';
  test.each([
    ['inspect absent.csv', /"absent.csv": there is no such file/],
    ['inspect empty.csv', /empty.csv is empty/],
    ['inspect credit.csv --type Tme=text', /Did you mean "Time"/],
    ['inspect ragged.csv', /Line 3/],
    ['inspect doubtful.csv', /"1.234".*--decimal/],
    ['train credit.csv --target Statsu --model tree --out new', /no column "Statsu". Did you mean "Status"/],
    ['compare constant.csv --target y --report new.html', /"y"/],
    [`${train} forest --set trees=0`, /trees must be a whole number from 1/],
    [`${train} forest --set leaves=3`, /no setting "leaves"/],
    [`${train} jungle`, /no model "jungle"/],
    [`${train} tree --ignore Age,Nope`, /no column "Nope"/],
    [`${train} tree --task regression`, /"Status" holds categories/],
    [`${train} tree --test glass.csv`, /glass.csv has no columns "Status"/],
    [`${train} tree --out ./credit.csv`, /would overwrite the input/],
    [`${train} tree --out absent/new`, /Cannot write "absent\/new"/],
    ['compare credit.csv --target Status --cv 1', /--cv must be a whole number from 2/],
    ['compare credit.csv --target Status --models tree --set forest.trees=5', /not among the models/],
    ['compare credit.csv', /--target/],
    ['predict credit.csv credit.csv --out new.csv', /not a Coppice model/],
    ['trian credit.csv --target Status', /"trian" is not a command/],
  ])('%s', async (line, message) => {
    const before = readdirSync(folder);
    const { status, stdout, stderr } = await coppice(line);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toMatch(message);
    expect(readdirSync(folder)).toEqual(before);
  });
});

test('help lists every setting of every model', async () => {
  const { status, stdout } = await coppice('train --help');
  expect(status).toBe(0);
  for (const { settings } of Object.values(LEARNERS))
    for (const [key, { initial }] of Object.entries(settings))
      expect(stdout).toContain(`${key.split('.').at(-1)}=${initial}`);
  expect(stdout).toContain('LEARNER.KEY=VALUE');
});

test.skipIf(process.platform === 'win32')('Ctrl-C leaves no file and no process behind', async () => {
  const before = readdirSync(folder);
  const line = 'train letter.csv --target lettr --model forest --set trees=10000 --out new';
  const { child, ended } = start(line, { detached: true });
  await vi.waitFor(() => expect(readdirSync(folder)).not.toEqual(before), 30_000);
  // A terminal signals the whole group. The output closes only once the utility process, which shares it, is gone too.
  process.kill(-child.pid, 'SIGINT');
  expect(await ended).toEqual({ status: 130, stdout: '', stderr: '' });
  expect(readdirSync(folder)).toEqual(before);
});
