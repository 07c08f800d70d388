import { describe, expect, test } from 'vitest';
import { InputError } from '$shared/errors';
import { portableOf } from '../../../src-main/io/export/portable';
import { toSql } from '../../../src-main/io/export/sql';
import { loadModel } from '../../../src-main/io/model/file';
import { times } from '../numbers';
import { CASES, prepared, trained } from './cases';
import { checkDialect } from './sql-checks';
import { sqliteEngine } from './sqlite';

describe('SQLite reproduces', () => checkDialect('sqlite', sqliteEngine));

/** Predicts from the columns x0, x1 and so on. */
const portableWith = (scorer, inputs = 1) => ({
  learner: 'Model',
  target: 'y\nDROP TABLE data; -- ${x} \\',
  classes: [],
  inputs: times(inputs, (input) => ({ name: `x${input}`, type: 'number', levels: [] })),
  values: times(inputs, (input) => ({ name: `x${input}`, type: 'number', expression: { kind: 'input', input } })),
  scorer,
});
const tableOf = (name, cells) => ({ name: 'data', columns: [{ name, type: 'number' }], rows: cells.map((x) => [x]) });
const sumOf = (roots) => ({
  form: 'trees',
  base: [0],
  scale: 1,
  link: 'identity',
  trees: roots.map((root) => ({ root, firstScore: 0 })),
});
const split = (threshold, low, high) => ({
  questions: [{ value: 0, threshold, low: 0 }],
  otherwise: 1,
  children: [low, high],
});

test('a tree deeper, and a sum longer, than SQLite allows an expression to be', async () => {
  const deep = times(1100, (step) => step).reduce((low, step) => split(step, low, { numbers: [step] }), {
    numbers: [-1],
  });
  const stumps = times(1100, (step) => split(step, { numbers: [0] }, { numbers: [1000] }));
  const sql = toSql(portableWith(sumOf([deep, ...stumps])), 'sqlite', 'main.data');
  const { rows } = await sqliteEngine(tableOf('x0', [0, 7.5, null]), sql);
  expect(rows.map(([, prediction]) => prediction)).toEqual([-1, 8007, 1_101_099]);
});

test('an absent column stops the query, though SQLite would take its name for a text', async () => {
  const sql = toSql(portableWith(sumOf([split(1, { numbers: [1] }, { numbers: [2] })])), 'sqlite', 'data');
  await expect(sqliteEngine(tableOf('other', [1]), sql)).rejects.toThrow(/no such column.*x0/);
});

test('only the columns that the predictions depend on are read', async () => {
  const { model } = await prepared(CASES.find(({ shape }) => shape));
  expect(portableOf(model).inputs.map(({ name }) => name)).not.toContain('when');
});

describe('it is refused, by name:', () => {
  test.each([
    ['knn', { k: 3 }, /^Nearest neighbours cannot be exported/],
    ['svm', { cost: 1, gamma: 0.1, scale: 'true' }, /radial kernel cannot be exported/],
    ['svm', { cost: 0.1, kernel: 'linear', scale: 'true' }, /does not have two classes/],
    ['stack', { members: 'lda,knn(k=3)', combine: 'average' }, /has nearest neighbours among its members/],
  ])('%s %j', async (kind, settings, reason) => {
    const model = await loadModel(await trained({ target: 'three', kind, settings }));
    expect(() => portableOf(model)).toThrow(InputError);
    expect(() => portableOf(model)).toThrow(reason);
  });

  test('more columns than the engine allows', () => {
    const terms = times(1700, (value) => ({ kind: 'value', value }));
    const linear = { form: 'linear', terms, intercepts: [0], coefficients: [terms.map(() => 2)], link: 'identity' };
    expect(() => toSql(portableWith(linear, 1700), 'postgres', 'data')).toThrow(/1,700 columns.*PostgreSQL allows/);
  });

  test.each(['', ' ', 'a..b', 'a.'])('the table name "%s"', (name) => {
    expect(() => toSql(portableWith(sumOf([])), 'duckdb', name)).toThrow('Give the table a name');
  });
});
