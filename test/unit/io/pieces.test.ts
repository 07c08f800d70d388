// However a file is cut and shared out, and whichever path its lines take, the table is the same.
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Cancelled, InputError } from '$shared/errors';
import { EXACT_DISTINCT } from '$shared/table';
import { Random } from '../../../src-main/engine/random';
import { summariseColumn } from '../../../src-main/engine/table/summary';
import { toBlocks } from '../../../src-main/engine/table/table';
import { openSheet } from '../../../src-main/io/formats';
import { readColumns } from '../../../src-main/io/import/columns';
import { importTable } from '../../../src-main/io/import/read-table';
import { times } from '../numbers';
import { cellsOf, fileOf } from './support';

/** Tasks get copies, as on real threads, and with several threads they end out of order. */
function runOf(threads, memory = Infinity, advance = (_) => {}) {
  let spawned = 0;
  const spawn = async (task, input, _, part = 1) => {
    const copy = structuredClone(input);
    for (let wait = threads - (spawned++ % threads); wait > 1; wait--) await new Promise(setImmediate);
    return structuredClone(await task.run(copy, { advance: (share) => advance(share * part), memory }));
  };
  return { threads, memory, spawn };
}

async function imported(path, { threads = 1, memory = Infinity, pieceLength = undefined, options = {} } = {}) {
  const { table, summary } = await importTable({ path, options }, { run: runOf(threads, memory), pieceLength });
  return { cells: cellsOf(table), columns: summary.columns, notices: summary.notices.map(({ message }) => message) };
}

/** The columns by papaparse alone, or else by pieces and their short cut; or the message that refuses the file. */
async function outcome(path, pieceLength?, threads = 1) {
  try {
    const sheet = await openSheet({ path, options: {} });
    const { fileName, doubtful, decimal } = sheet;
    const plans = sheet.names.map((name, place) => ({ name, place, asText: false }));
    const reader = pieceLength ? sheet : { ...sheet, draft: undefined };
    const importing = { run: runOf(threads), pieceLength };
    const { rows, columns } = await readColumns(reader, plans, { fileName, doubtful, decimal }, importing);
    const cells = cellsOf({ rows, columns: columns.map(({ column }) => column) });
    return JSON.stringify([cells, columns.map(({ summary, notices }) => [summary, notices]), sheet.notices()]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}

const pick = (random, choices) => choices[random.below(choices.length)];
const digits = (random, count) => times(count, () => random.below(10)).join('');

/** Each gives a cell as it is written. */
const NUMBERS = [
  (random) => String(random.below(300)),
  (random) => `${pick(random, ['', '-'])}${random.below(50)}.${digits(random, 1 + random.below(18))}`,
  (random) => String((random.below(2 ** 30) - 2 ** 29) * 1.1 ** (random.below(900) - 450)),
  (random) => pick(random, ['', '0.5', `${1 + random.below(9)}.${digits(random, 3)}`, String(random.below(2 ** 30))]),
];
const WORDS = [
  (random) => pick(random, ['red', 'grün', '青', '']),
  (random) => `<${times(random.below(6), () => pick(random, ['"', ',', '\n', ' ', 'é', '😀', '1,2\n'])).join('')}>`,
];

function randomTable(random, first = NUMBERS[0]) {
  const makers = [first, ...times(1 + random.below(4), () => pick(random, [...NUMBERS, ...WORDS]))];
  const rows = times(20 + random.below(20), () => makers.map((make) => make(random)));
  const written = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [makers.map((_, place) => `name${place}`), ...rows].map((row) => row.map(written).join());
  const cells = rows.map((row) =>
    row.map((cell, place) => (cell === '' ? null : WORDS.includes(makers[place]) ? cell : Number(cell) + 0)),
  );
  return { text: `${lines.join('\n')}\n`, cells };
}

test('random tables come back to the last bit, whatever the pieces, threads, line ends, encoding and packing', async () => {
  const random = new Random(1, 'tables');
  for (let trial = 0; trial < 30; trial++) {
    const { text, cells } = randomTable(random);
    const encoding = pick(random, ['utf-8', 'utf-8', 'utf-16le']);
    const bytes = Buffer.from(`\ufeff${text.replaceAll('\n', pick(random, ['\n', '\r\n', '\r']))}`, encoding);
    const path = fileOf(trial % 3 ? bytes : gzipSync(bytes));
    const options = { encoding, header: true };
    const whole = await imported(path, { options });
    expect(whole.cells, text).toEqual(cells);
    const cut = { pieceLength: 17 + random.below(150), threads: 1 + random.below(4), memory: pick(random, [0, 1e9]) };
    expect(await imported(path, { options, ...cut }), text).toEqual(whole);
  }
});

test('mutated files give the same table or the same message by every path', async () => {
  const random = new Random(2, 'mutations');
  const slips = ['"', ',', '\n', '\n\n', '\r', ' ', '.', '-', '0', 'e', 'NA', '\0', '\ufeff', '\n,,\n', '\nTotal,1\n'];
  let refused = 0;
  for (let trial = 0; trial < 70; trial++) {
    let { text } = randomTable(random, pick(random, [...NUMBERS, WORDS[0]]));
    if (trial % 7 === 0) text += text;
    for (let count = 1 + random.below(2); count > 0; count--) {
      const at = random.below(text.length);
      text = text.slice(0, at) + pick(random, slips) + text.slice(at + random.below(3));
    }
    const path = fileOf(text);
    const expected = await outcome(path);
    refused += +!expected.startsWith('[');
    expect(await outcome(path, 40 + random.below(400), 1 + random.below(3)), text).toBe(expected);
  }
  expect(refused).toBeGreaterThan(10);
  expect(refused).toBeLessThan(60);
});

test('a column whose nature changes after the first block is right, and so are line numbers', async () => {
  const lines = ['a,b', ...times(66_000, (row) => `${row % 3},${row % 2}.50`)];
  const late = [...lines, ...times(11, (row) => `7,word ${row}`)].join('\n');
  const { table } = await importTable({ path: fileOf(late), options: {} }, { run: runOf(2, 0), pieceLength: 50_000 });
  expect(table.columns[1].levels.slice(0, 3)).toEqual(['0.50', '1.50', 'word 0']);
  expect([...table.columns[1].blocks[1].slice(462, 466)]).toEqual([0, 1, 2, 3]);
  const broken = imported(fileOf([...lines, '1,2,3', '1,2'].join('\n')), { threads: 3, pieceLength: 50_000 });
  await expect(broken).rejects.toThrow(/^Line 66002 /);
});

test('progress adds up to one, and a cancelled import stops', async () => {
  const source = { path: fileOf(['a,b', ...times(2000, (row) => `${row},1`)].join('\n')), options: {} };
  let done = 0;
  await importTable(source, { run: runOf(2, 0, (share) => (done += share)), pieceLength: 1000 });
  expect(done).toBeCloseTo(1, 6);
  const stop = (share) => {
    if ((done += share) > 1.3) throw new Cancelled();
  };
  await expect(importTable(source, { run: runOf(2, 0, stop), pieceLength: 1000 })).rejects.toBeInstanceOf(Cancelled);
  expect(done).toBeLessThan(1.6);
});

describe('a column with more different texts than there is room for', () => {
  const ROWS = 12_600;
  const crowded = (cell, pieceLength = 30_000) =>
    imported(fileOf(['n,x', ...times(ROWS, (row) => `1,${cell(row)}`)].join('\n')), { memory: 0, pieceLength });

  test('keeps the first, says so, and is still an identifier', async () => {
    const { cells, columns, notices } = await crowded((row) => (row === 12_500 ? '' : `C-${row}`));
    expect([0, 12_000, 12_001, 12_500].map((row) => cells[row][1])).toEqual([
      'C-0',
      'C-12000',
      '(text not kept)',
      null,
    ]);
    expect(columns[1]).toMatchObject({ type: 'text', identifier: true, approximate: true, distinct: ROWS - 1 });
    expect(notices.join()).toMatch(/first 12,001 texts are kept, and 598 cells/);
  });

  test('loses nothing if they are dates, even where only a late one shows the order', async () => {
    const time = (row) => Date.UTC(2024, 1, row > 12_400 ? 13 : 3) + 1000 * row;
    const written = (row) => new Date(time(row)).toISOString().replace(/(\d+)-(\d+)-(\d+)T/, '$2/$3/$1 ');
    const { cells } = await crowded(written);
    expect(cells.map((row) => row[1]).join()).toBe(times(ROWS, time).join());
  });
});

describe('the summary of several blocks', () => {
  const summaryOf = (cells, name = 'x') =>
    summariseColumn({ name, type: 'numeric', levels: [], blocks: toBlocks(cells) });
  const random = new Random(3, 'summary');

  test.each([
    ['few', 5000],
    ['many', 2 ** 30],
  ])('agrees with sorting, for %s different values', (kind, span) => {
    const cells = new Float64Array(200_001).map((_, row) => (row % 10 ? 1e6 + (random.below(span) / span) ** 2 : NaN));
    const sorted = cells.filter((cell) => cell === cell).sort();
    const { length } = sorted;
    const different = sorted.filter((cell, at) => cell !== sorted[at - 1]).length;
    const mean = sorted.reduce((sum, cell) => sum + (cell - 1e6), 0) / length;
    const squares = sorted.reduce((sum, cell) => sum + (cell - 1e6 - mean) ** 2, 0);
    const { numbers, missing, distinct, approximate } = summaryOf(cells);
    expect([numbers.min, numbers.max, missing]).toEqual([sorted[0], sorted.at(-1), cells.length - length]);
    expect(numbers.mean - 1e6).toBeCloseTo(mean, 6);
    expect(numbers.deviation).toBeCloseTo(Math.sqrt(squares / (length - 1)), 8);
    const histogram = times(20, () => 0);
    for (const cell of sorted) histogram[Math.min(19, Math.floor((cell - sorted[0]) / numbers.binWidth))]++;
    expect(numbers.histogram).toEqual(histogram);
    expect(approximate ?? false).toBe(different > EXACT_DISTINCT);
    expect(Math.abs(distinct / different - 1)).toBeLessThanOrEqual(kind === 'few' ? 0 : 0.02);
    expect(numbers.quartiles[1]).toBeCloseTo((sorted[length / 2 - 1] + sorted[length / 2]) / 2, kind === 'few' ? 8 : 2);
  });

  test('tells an identifier from a number that recurs', () => {
    const ids = (step) => new Float64Array(150_000).map((_, row) => Math.floor(row * step));
    expect([1, 0.9].map((step) => summaryOf(ids(step), 'id').identifier)).toEqual([true, false]);
  });
});
