// The models that every export format has to reproduce, with the rows to score and Coppice's own answers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { loadModel } from '../../../src-main/io/model/file';
import { scoreFile } from '../../../src-main/io/scoring/score-file';
import { train } from '../../../src-main/worker/calls/train';
import { Tables } from '../../../src-main/worker/store/tables';
import { fileOf, newFolder } from '../io/support';
import { inlineRun } from '../support';
import { COLUMNS, LEARNING_ROWS, ODD_NAME, RESPELLED_ROWS, SCORED_ROWS, TARGETS } from './table';

const formulas = (...texts) => texts.map((formula, place) => ({ kind: 'formula', name: `f${place}`, formula }));

const RECODING = [
  { kind: 'merge', column: 'colour', groups: [{ into: 'warm', levels: ['red', 'orange', 'pink'] }] },
  { kind: 'missing', column: 'colour', values: ['blue'] },
  { kind: 'missing', column: 'count', values: ['0', '7'] },
  { kind: 'merge', column: 'count', groups: [{ into: '2', levels: ['1', '3'] }] },
  { kind: 'order', column: 'size', levels: ['small', 'medium', 'large'] },
];
const ARITHMETIC = formulas(
  'count / 2 + 7 / count',
  'log(x) + sqrt(x - 1) + log10(count)',
  'min(exp(x), 50) + max(-x, count, 2)',
  'min(abs(x ^ count), 99) + ifMissing((x - 3) ^ 0.5, -1) + ifMissing(count ^ -1, 3)',
  'round(x, 1) + round(-x / 2) + round(income, -2) / 1000 + round(1.005, count)',
  'floor(x) * ceiling(x) + mod(x, -3) + mod(9, count)',
  'if(x > 3 and count <= 4, 1, not (x >= 5 or count = 2), missing, count != 5)',
  'isMissing(x) + (count in (1, 2, 5)) + 2 * (colour not in ("red", "pink")) + isMissing(colour)',
  'if(size >= "medium", colour, x < 2, "low", missing)',
  'ifMissing(colour, size, "none")',
);
const CALENDAR = formulas(
  ...['year', 'quarter', 'month', 'day', 'weekday', 'hour'].map((part) => `${part}(when)`),
  'abs(when - "2001-03-01")',
  'day(max(when + count / 2, "1999-12-31")) + (when - 40 < "2010-01-01 12:00")',
);
const TEXT = formulas(
  'left(colour, 2)',
  'lower(right(colour, 3))',
  `length(colour) + length([${ODD_NAME}])`,
  `contains(colour, "É") + 2 * contains([${ODD_NAME}], "%")`,
);

const few = { trees: 8, stopping: 'none' };
const deep = { prune: 'none', cp: 0, minSplit: 6, minLeaf: 2 };
const machine = { kernel: 'linear', cost: 0.1, scale: 'true' };
const ridge = { ridge: 0.1 };

/** `textFunctions` marks those that cut or search texts. */
export const CASES = [
  { name: 'the baseline', target: 'three', kind: 'baseline' },
  { name: 'a tree with surrogates', target: 'three', kind: 'tree', settings: deep },
  { name: 'a tree of numbers', target: 'amount', kind: 'tree', settings: { ...deep, maxDepth: 4 }, steps: RECODING },
  {
    name: 'an edited tree with costs',
    target: 'two',
    kind: 'tree',
    settings: { costs: 'yes as no:3' },
    shape: { cp: 1, edits: [{ kind: 'split', at: [], question: { column: 'x', threshold: 2.5 } }] },
  },
  { name: 'a forest with costs', target: 'three', kind: 'forest', settings: { trees: 12 }, costs: 'a as b:4' },
  { name: 'a forest of numbers', target: 'amount', kind: 'forest', settings: { trees: 3 }, steps: RECODING },
  { name: 'boosting with a threshold', target: 'two', kind: 'boosting', settings: few, threshold: 0.45 },
  { name: 'boosting of three classes', target: 'three', kind: 'boosting', settings: { ...few, trees: 16, minLeaf: 5 } },
  { name: 'boosting of counts', target: 'amount', kind: 'boosting', settings: { ...few, loss: 'poisson' } },
  { name: 'boosting of a logarithm', target: 'amount', kind: 'boosting', settings: { ...few, logTarget: 'true' } },
  { name: 'AdaBoost', target: 'three', kind: 'adaboost', settings: few },
  { name: 'AdaBoost’s median', target: 'amount', kind: 'adaboost', settings: { ...few, trees: 12, maxDepth: 6 } },
  {
    name: 'a vote of bagged trees',
    target: 'three',
    kind: 'bagging',
    settings: { trees: 3, learner: 'tree', combine: 'vote', 'tree.prune': 'none', 'tree.maxDepth': 2 },
  },
  {
    name: 'least squares with powers and logarithms',
    target: 'amount',
    kind: 'linear',
    settings: { powers: 'x:4', interactions: 'count*colour', logColumns: 'skewed', logTarget: 'true', rareLevels: 30 },
  },
  { name: 'logistic regression', target: 'two', kind: 'linear', settings: ridge, steps: RECODING, threshold: 0.3 },
  { name: 'three classes on components', target: 'three', kind: 'linear', settings: { ...ridge, components: 3 } },
  { name: 'an elastic net', target: 'amount', kind: 'elastic-net', settings: { penalty: 0.5 } },
  { name: 'linear discriminants', target: 'three', kind: 'lda' },
  { name: 'a linear machine', target: 'two', kind: 'svm', settings: machine },
  { name: 'a linear machine of numbers', target: 'amount', kind: 'svm', settings: machine },
  {
    name: 'an average of a tree and a linear model',
    target: 'two',
    kind: 'stack',
    settings: { members: 'tree(prune=none,maxDepth=2),lda', combine: 'average' },
  },
  { name: 'arithmetic', target: 'amount', kind: 'linear', settings: ridge, steps: [RECODING[4], ...ARITHMETIC] },
  { name: 'the parts of dates', target: 'amount', kind: 'linear', settings: ridge, steps: CALENDAR },
  { name: 'text functions', target: 'amount', kind: 'linear', settings: ridge, steps: TEXT, textFunctions: true },
];

const csvOf = (names, rows) => fileOf(Papa.unparse([names, ...rows]));
const run = { ...inlineRun(), finish() {} };
const tables = new Tables(run);
let learning;

/** Trains a case's model, on the table here unless it has a `path`, and returns the path of its file. */
export async function trained({ name: _, textFunctions: __, path, target, steps = [], costs, ...recipe }) {
  learning ??= csvOf([...COLUMNS.map(({ name }) => name), ...TARGETS], LEARNING_ROWS);
  const columns = path ? [] : [{ name: 'zone', type: 'categorical' }];
  const source = { path: path ?? learning, options: { steps, columns } };
  const { fingerprint } = await tables.load(source, run);
  const ignored = path ? [] : TARGETS.filter((name) => name !== target);
  const roles = ignored.map((name) => ({ name, role: 'ignored' }));
  const design = { ...DEFAULT_DESIGN, target, roles, test: { kind: 'none' }, costs };
  const modelPath = join(newFolder(), 'model');
  const setup = await tables.setup({ source, fingerprint, design }, run, true);
  await train(setup, { settings: {}, ...recipe }, modelPath, { strand: () => run });
  return modelPath;
}

/** By row, what `coppice predict` writes: `{ prediction, probabilities }`. */
export async function answersOf(modelPath, columns, rows) {
  const { task, target } = await loadModel(modelPath);
  const out = join(newFolder(), 'scored.csv');
  const names = columns.map(({ name }) => name);
  await scoreFile(modelPath, { path: csvOf(names, rows), options: {} }, out, { run });
  const [, ...lines] = Papa.parse(readFileSync(out, 'utf8'), { delimiter: ',', skipEmptyLines: true }).data;
  return lines
    .map((cells) => cells.slice(columns.length))
    .map(([prediction, ...rest]) =>
      task === 'regression'
        ? { prediction: Number(prediction), probabilities: [] }
        : { prediction, probabilities: rest.slice(0, target.levels.length).map(Number) },
    );
}

const made = new Map();

async function prepare(testCase) {
  const modelPath = await trained(testCase);
  const rows = [...SCORED_ROWS, ...RESPELLED_ROWS];
  const expected = await answersOf(modelPath, COLUMNS, rows);
  return { modelPath, model: await loadModel(modelPath), columns: COLUMNS, rows, expected };
}

/**
 * A case's model, the table to score and the answers. A cell is a number, a text, a date as ISO text, or null. With
 * `respelled`, the table also has categories in another letter case, with spaces around them, or marked as missing.
 */
export async function prepared(testCase, { respelled = true } = {}) {
  if (!made.has(testCase)) made.set(testCase, prepare(testCase));
  const all = await made.get(testCase);
  const count = respelled ? all.rows.length : SCORED_ROWS.length;
  return { ...all, rows: all.rows.slice(0, count), expected: all.expected.slice(0, count) };
}

/** Classes must be the same, and numbers within `tolerance`, which is relative for those over 1. */
export function expectSame(actual, expected, tolerance = 1e-9) {
  const near = (own, wanted) =>
    typeof wanted === 'number'
      ? typeof own === 'number' && Math.abs(own - wanted) <= tolerance * Math.max(1, Math.abs(wanted))
      : own === wanted;
  expect(actual.length).toBe(expected.length);
  const wrong = expected
    .map((wanted, row) => ({ row, own: actual[row], wanted }))
    .filter(
      ({ own, wanted }) =>
        !near(own.prediction, wanted.prediction) ||
        wanted.probabilities.some((probability, k) => !near(own.probabilities[k], probability)),
    );
  expect(wrong.slice(0, 3), `${wrong.length} rows differ`).toEqual([]);
}
