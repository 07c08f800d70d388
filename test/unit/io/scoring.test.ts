import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { LEARNER_KINDS } from '$shared/learners';
import { Random } from '../../../src-main/engine/random';
import { encodeRow } from '../../../src-main/io/csv/write';
import { importTableLike, previewTable } from '../../../src-main/io/import/read-table';
import { loadModel } from '../../../src-main/io/model/file';
import { matchFileTask } from '../../../src-main/io/scoring/matching';
import { scoreFile } from '../../../src-main/io/scoring/score-file';
import { stageOutput } from '../../../src-main/io/staging';
import { train } from '../../../src-main/worker/calls/train';
import { Tables } from '../../../src-main/worker/store/tables';
import { times } from '../numbers';
import { inlineRun } from '../support';
import { fileOf, newFolder } from './support';

const run = inlineRun(2);
const random = new Random(1, 'scoring');
const ROWS = times(90, () => {
  const [x, z, colour] = [random.below(100) / 10, random.below(1000), ['red', 'blue'][random.below(2)]];
  const amount = 10 * x + (colour === 'red' ? 15 : 0) + random.below(10);
  return [x, z, colour, amount, amount > 60 ? 'high' : 'low'];
});
const HEADER = 'x,z,colour,amount,size';
const csvOf = (rows) => [HEADER, ...rows].join('\n');
const LEARNING = fileOf(csvOf(ROWS));

async function trained(kind, target, { settings = {}, steps, level, ignored = [] } = {}) {
  const tables = new Tables(run, { open: async (_, read) => opened(await read()) });
  const opened = ({ table, summary }) => ({ summary, table: Promise.resolve(table), sink() {} });
  const source = { path: LEARNING, options: { steps } };
  const { fingerprint } = await tables.load(source, run);
  const roles = ['amount', 'size', ...ignored]
    .filter((name) => name !== target)
    .map((name) => ({ name, role: 'ignored' }));
  const design = { ...DEFAULT_DESIGN, target, roles, folds: 3, test: { kind: 'none' } };
  const path = join(newFolder(), 'model');
  await train(
    await tables.setup({ source, fingerprint, design }, run),
    { kind, settings },
    path,
    { strand: () => run },
    level,
  );
  return path;
}

async function scored(model, content, { name = 'out.csv', pieceLength, ...options } = {}) {
  const out = join(newFolder(), name);
  const scoring = await scoreFile(
    model,
    { path: fileOf(content), options: {} },
    out,
    { run, pieceLength },
    undefined,
    options,
  );
  const text = readFileSync(out, 'utf8');
  const records = name.endsWith('.csv') && Papa.parse(text, { header: true, skipEmptyLines: true }).data;
  return { ...scoring, out, text, records, said: scoring.notices.map(({ message }) => message).join('\n') };
}

const ofSize = trained('linear', 'size');
const ofAmount = trained('linear', 'amount', { level: 0.8 });

const QUICK = {
  forest: { trees: 10 },
  bagging: { trees: 10 },
  boosting: { trees: 10 },
  adaboost: { trees: 10 },
  knn: { k: 3 },
  stack: { members: 'tree(prune=none),knn(k=3)', folds: 2 },
};

test.each(LEARNER_KINDS)('%s gives a row alone the prediction and reasons that it has in a file', async (kind) => {
  const ignored = kind === 'loess' ? ['colour'] : [];
  const model = await trained(kind, kind === 'lda' ? 'size' : 'amount', { settings: QUICK[kind], ignored });
  const rows = [...ROWS.slice(0, 4), ['', 5, 'green', '', '']];
  const { records } = await scored(model, csvOf(rows), { reasons: 2 });
  for (const row of [2, 4])
    expect((await scored(model, csvOf([rows[row]]), { reasons: 2 })).records).toEqual([records[row]]);
  expect(records.some(({ reason_1 }) => reason_1 === 'x')).toBe(kind !== 'baseline');
});

test('the reasons are the largest contributions to the predicted class, with the row’s values', async () => {
  const { records } = await scored(await ofSize, csvOf(ROWS), { reasons: 9, probabilities: false });
  const all = await scored(await ofSize, csvOf(ROWS), { explain: { className: 'low', scale: 'prediction', draws: 2 } });
  expect(Object.keys(records[0]).slice(5, 7)).toEqual(['prediction', 'reason_1']);
  expect(Object.keys(records[0]).at(-1)).toBe('reason_3_contribution');
  records.forEach((record, row) => {
    const of = (name) => all.records[row][`contribution_${name}`] * (record.prediction === 'low' ? 1 : -1);
    const [largest] = ['x', 'z', 'colour'].sort((a, b) => Math.abs(of(b)) - Math.abs(of(a)));
    expect([record.reason_1, record.reason_1_value]).toEqual([largest, record[largest]]);
    expect(+record.reason_1_contribution).toBeCloseTo(of(largest), 10);
  });
});

test('a model whose reasons are estimated starts them from made-up rows', async () => {
  const { background } = await loadModel(await trained('adaboost', 'amount', { settings: QUICK.adaboost }));
  const [xs, zs] = background.references;
  expect(xs.filter((x, draw) => ROWS.some((row) => row[0] === x && row[1] === zs[draw])).length).toBeLessThan(5);
});

describe('the errors', () => {
  test('are those of the rows that have one of the classes', async () => {
    const rows = [...ROWS, [1, 1, 'red', 1, ''], [1, 1, 'green', 1, 'pending']];
    const { records, errors, said, unseen } = await scored(await ofSize, csvOf(rows), { pieceLength: 300 });
    const wrong = records.slice(0, 90).filter(({ size, prediction }) => size !== prediction);
    expect([errors.rows, errors.figures.metrics.error.value]).toEqual([90, expect.closeTo(wrong.length / 90, 12)]);
    expect(said).toContain('leave out 1 row whose "size" is none of the model\'s classes, such as "pending"');
    expect(unseen).toEqual([{ column: 'colour', cells: 1, categories: 1, examples: ['green'] }]);
  });

  test('of a number come with the share that the intervals hold', async () => {
    const { records, errors } = await scored(await ofAmount, csvOf(ROWS));
    const mean = (of) => records.reduce((sum, record) => sum + of(record), 0) / 90;
    expect(errors.figures.metrics.mae.value).toBeCloseTo(
      mean((row) => Math.abs(row.amount - row.prediction)),
      10,
    );
    expect(errors.coverage).toEqual({
      level: 0.8,
      share: mean((row) => +row.lower <= +row.amount && +row.amount <= +row.upper),
    });
  });

  test('are of the target as the steps make it', async () => {
    const steps = [{ kind: 'formula', name: 'tens', formula: 'amount / 10' }];
    const { records, errors } = await scored(await trained('linear', 'tens', { steps }), csvOf(ROWS));
    const misses = records.map(({ amount, prediction }) => Math.abs(amount / 10 - prediction));
    expect(errors.figures.metrics.mae.value).toBeCloseTo(misses.reduce((sum, miss) => sum + miss) / 90, 10);
  });

  test.each(['', 'to follow'])('are left out, and the rows scored, where the target is "%s"', async (cell) => {
    const { rows, errors, said } = await scored(await ofAmount, csvOf(ROWS.map((row) => row.with(3, cell))));
    expect([rows, errors, said.includes('The errors are not measured')]).toEqual([90, null, cell !== '']);
  });
});

test.each([',', ';', '|'])('cells between "%s" are copied alike, however the text is cut', async (separator) => {
  const cells = [
    '007',
    '-1.5',
    '-1e-3',
    '-1+1',
    '=A1',
    ' =A1',
    'a,b',
    'a|b',
    'a;b',
    'two\nlines',
    'a "b"',
    '',
    ' ',
    'é',
  ];
  const pick = () => (random.next() < 0.7 ? 'plain' : cells[random.below(cells.length)]);
  const rows = times(300, (row) => [pick(), String(row), '1', 'red', pick()]);
  const lines = rows.map((row) => Papa.unparse([row], { delimiter: separator, quotes: random.next() < 0.3 }));
  const content = [['a', 'x', 'z', 'colour', 'b'].join(separator), ...lines].join('\n');
  for (const pieceLength of [100, undefined]) {
    const { text } = await scored(await ofSize, content, { pieceLength, probabilities: false });
    expect(text.replace(/,(high|low)\n/g, '\n')).toBe(
      `a,x,z,colour,b,prediction\n${rows.map((row) => `${encodeRow(row, ',')}\n`).join('')}`,
    );
  }
});

describe('a workbook', () => {
  const kept = ['=1+1', '</t>&"', ' padded ', '_x0041_', '\u0001', '1e5', '2024-02-30', '1,5'];

  test('holds text as text, and numbers and dates as such', async () => {
    const typed = ['-1.5', '123456789012', '2024-01-31', '2024-01-31 10:20:30'];
    const notes = [...kept, ...typed];
    const content = Papa.unparse([
      ['=note', 'id', 'x', 'z', 'colour'],
      ...notes.map((note, row) => [note, row ? row : '12345678901234567890', '2.50', 1, 'red']),
    ]);
    const { out, preview } = await scored(await ofAmount, content, { name: 'out.xlsx' });
    const { names, rows } = await previewTable({ path: out, options: {} });
    expect(names).toEqual(['=note', 'id', 'x', 'z', 'colour', 'prediction', 'lower', 'upper']);
    expect(rows.map(([note]) => note)).toEqual(notes.map((note) => note.trim()));
    expect(rows[0][1]).toBe('12345678901234567890');
    expect(rows.map((row) => row.slice(5).map(Number))).toEqual(preview.added.rows);
    const sheet = strFromU8(unzipSync(readFileSync(out))['xl/worksheets/sheet1.xml']);
    const textCells = sheet
      .split('<row>')
      .slice(2)
      .map((row) => row.split('<is>').length - 1);
    expect(textCells).toEqual([...kept.map(() => 3), ...typed.map(() => 2)]);
    expect(sheet).not.toContain('<f');
  });

  test('is refused for too many columns, or as soon as there are too many rows', async () => {
    const wide = `x,z,colour,${times(16_379, (n) => `c${n}`)}\n1,1,red,${times(16_379, () => 1)}`;
    await expect(scored(await ofSize, wide, { name: 'out.xlsx' })).rejects.toThrow('holds only 16,384 columns');
    const source = { path: fileOf(`${csvOf(ROWS)}\n"broken`), options: {} };
    const fewer = ({ path, options: { limit } }, like) => {
      expect(limit.rows).toBe(2 ** 20 - 1);
      return importTableLike({ path, options: { limit: { ...limit, rows: 10 } } }, like, { run, pieceLength: 200 });
    };
    const folder = newFolder();
    await expect(scoreFile(await ofSize, source, join(folder, 'o.xlsx'), { run }, fewer)).rejects.toThrow(
      'only 1,048,575 rows',
    );
    expect(readdirSync(folder)).toEqual([]);
  });
});

test('the top of a file shows how its columns match', async () => {
  const source = { path: fileOf('Size, X ,color\nlow,1,red'), options: {} };
  const { matching } = await matchFileTask.run({ modelPath: await ofSize, source });
  expect(matching).toMatchObject({ places: [1, -1, -1], hasTarget: true });
  expect(matching.error).toContain('has no columns "z", "colour"');
});

test('an output is refused where a link, or another spelling, leads to an input', async () => {
  const link = join(newFolder(), 'link');
  symlinkSync(dirname(LEARNING), link, 'junction');
  for (const out of [join(link, 'table.csv'), `${dirname(LEARNING)}/./table.csv`])
    await expect(stageOutput(out, [LEARNING])).rejects.toThrow('would overwrite');
});

test.each(['out.csv', 'out.xlsx'])('%s gives no prediction to a row of units or of empty cells', async (name) => {
  const content = 'x,z,colour\n1,2,red\n3,4,red\nfeet,sq ft,\n,,\nNA,oops,\n5,6,blue\n7,8,blue\n9,1,red';
  const { preview, said } = await scored(await ofAmount, content, { name, reasons: 1 });
  const unanswered = preview.added.rows.flatMap((cells, row) => (cells.every((cell) => cell === null) ? row + 1 : []));
  expect(unanswered).toEqual([3, 4]);
  expect(said).toMatch(/no prediction to 2 rows .* row 3\.\nScored 1 row .* row 5\./);
});
