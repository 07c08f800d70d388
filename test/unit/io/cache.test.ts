import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { Cancelled } from '$shared/errors';
import { parseMemory } from '$shared/resources';
import { sequence } from '../../../src-main/engine/memory';
import { Random } from '../../../src-main/engine/random';
import { keepBlock } from '../../../src-main/engine/table/sink';
import { installDisk } from '../../../src-main/engine/table/stored';
import * as tables from '../../../src-main/engine/table/table';
import { divide } from '../../../src-main/engine/validation/divide';
import { disk } from '../../../src-main/io/cache/disk';
import { cacheUse, clearCache } from '../../../src-main/io/cache/folder';
import { failedTo } from '../../../src-main/io/files';
import { budgetOf } from '../../../src-main/worker/budget';
import { TableStore } from '../../../src-main/worker/store/table-store';
import { inlineRun } from '../support';
import { newFolder } from './support';

const { BLOCK_ROWS, blockAt, cellAt, gather, isOnDisk, toBlocks } = tables;
const ROWS = BLOCK_ROWS + 1000;
const CELLS = [(row) => row % 2, (row) => (row % 7 ? row : NaN), (row) => row / 3].map((cell) =>
  Float64Array.from({ length: ROWS }, (_, row) => cell(row)),
);
const TABLE_BYTES = 13 * ROWS;
const SUMMARY = { rows: ROWS, notices: [{ message: 'Noted.' }], odd: NaN };

const columnOf = (blocks, name = 'y') => ({ name, type: 'numeric', levels: [], blocks });
const same = (a, b) => a.length === b.length && a.every((cell, row) => Object.is(cell, b[row]));
const intact = ({ columns }) => columns.every(({ blocks }, at) => same(gather(blocks, sequence(ROWS)), CELLS[at]));

installDisk(disk);
afterEach(() => {
  installDisk(disk);
  vi.unstubAllEnvs();
});

function workplace() {
  const folder = newFolder();
  const cache = { folder: join(folder, 'cache'), mostBytes: 1e9 };
  const read = vi.fn(async (sink) => {
    const kept = (cells) =>
      [cells.subarray(0, BLOCK_ROWS), cells.subarray(BLOCK_ROWS)].map((part) => keepBlock(part, sink));
    return { table: { rows: ROWS, columns: CELLS.map((cells) => columnOf(kept(cells))) }, summary: SUMMARY };
  });
  const file = (name, bytes = 3e6) => {
    fs.writeFileSync(join(folder, name), Buffer.alloc(bytes, 49));
    return join(folder, name);
  };
  /** As a new process would. */
  async function open(path, { room = 1e9, options = {}, place = cache, build = 'one' } = {}) {
    const before = read.mock.calls.length;
    const store = new TableStore(inlineRun(), { table: room, derived: 0 }, place, build);
    const { summary, table, sink } = await store.open({ path, options }, read);
    await store.cached;
    return { summary, sink, table: await table, parsed: read.mock.calls.length > before };
  }
  return { folder, cache, read, file, open, names: () => fs.readdirSync(cache.folder) };
}

describe('the cache', () => {
  test('gives back the table and its summary, in memory where it fits, and is private', async () => {
    const { file, open, cache, names } = workplace();
    const path = file('a.csv');
    expect((await open(path)).parsed).toBe(true);
    for (const room of [TABLE_BYTES, TABLE_BYTES - 1]) {
      const { table, summary, parsed } = await open(path, { room });
      expect([parsed, summary, intact(table)]).toEqual([false, SUMMARY, true]);
      expect(table.columns.map(({ blocks }) => isOnDisk(blocks))).toEqual(Array(3).fill(room < TABLE_BYTES));
    }
    const modes = [cache.folder, join(cache.folder, names()[0])].map((own) => fs.statSync(own).mode & 0o777);
    if (process.platform !== 'win32') expect(modes).toEqual([0o700, 0o600]);
  });

  test('misses after any edit, and for other options or another build', async () => {
    const { file, open, names } = workplace();
    const path = file('a.csv');
    fs.utimesSync(path, 1000, 1000);
    await open(path);
    // The first byte lies between two of the stretches that are compared.
    for (const at of [40_000, 2_999_999]) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      fs.writeFileSync(path, fs.readFileSync(path).fill(50, at, at + 1));
      fs.utimesSync(path, 1000, 1000);
      expect([(await open(path)).parsed, names().length]).toEqual([true, 1]);
    }
    expect((await open(path, { options: { columns: [], header: undefined } })).parsed).toBe(false);
    expect((await open(path, { options: { header: false } })).parsed).toBe(true);
    expect((await open(path, { build: 'two' })).parsed).toBe(true);
  });

  test('replaces an entry that is cut short or damaged', async () => {
    const { file, open, cache, names } = workplace();
    const path = file('a.csv');
    await open(path);
    const entry = join(cache.folder, names()[0]);
    const whole = fs.readFileSync(entry);
    for (const bytes of ['', whole.subarray(0, -1), Buffer.from(whole).fill(7, whole.length - 60, whole.length - 50)]) {
      fs.writeFileSync(entry, bytes);
      expect([(await open(path)).parsed, (await open(path)).parsed]).toEqual([true, false]);
    }
  });

  test('drops the least recently used, and keeps neither a small table nor one too large', async () => {
    const { file, open, cache } = workplace();
    cache.mostBytes = 2.5 * TABLE_BYTES;
    const [a, b, c] = ['a', 'b', 'c'].map((name) => file(name));
    const parsed = [];
    for (const path of [a, b, a, c, a, b]) {
      await new Promise((resolve) => setTimeout(resolve, 15));
      parsed.push(+(await open(path)).parsed);
    }
    expect(parsed).toEqual([1, 1, 0, 1, 0, 1]);
    clearCache(cache);
    await open(file('small', 1000));
    await open(a, { room: 0, place: { ...cache, mostBytes: 1000 } });
    expect(fs.readdirSync(cache.folder)).toEqual([]);
  });

  test('can be filled twice at once, and cleared under an open table, without touching other files', async () => {
    const { file, open, cache, names } = workplace();
    const path = file('a.csv');
    const both = await Promise.all([open(path, { room: 0 }), open(path, { room: 100_000 })]);
    expect(cacheUse(cache).tables).toBe(1);
    const [crashed, living] = [2 ** 30, process.pid].map((pid) => `${pid}.${crypto.randomUUID()}.part`);
    for (const name of [crashed, living, 'mine.columns']) fs.writeFileSync(join(cache.folder, name), '');
    clearCache(cache);
    expect(names().sort()).toEqual([living, 'mine.columns']);
    expect(both.map(({ table }) => intact(table))).toEqual([true, true]);
  });

  test('leaves nothing when it is off, cannot be written, is full or is cancelled', async () => {
    const { folder, file, open, read, names } = workplace();
    const path = file('a.csv');
    vi.stubEnv('TMPDIR', folder);
    for (const place of [null, { folder: join(path, 'under a file'), mostBytes: 1e9 }])
      expect(intact((await open(path, { room: 0, place })).table)).toBe(true);
    expect(fs.readdirSync(folder)).toEqual(['a.csv']);

    installDisk({ ...disk, append: ({ folder }) => failedTo('write', folder)({ code: 'ENOSPC' }) });
    expect(intact((await open(path)).table)).toBe(true);
    await expect(open(path, { room: 0 })).rejects.toThrow('the disk is full');
    read.mockRejectedValueOnce(new Cancelled());
    await expect(open(path)).rejects.toThrow(Cancelled);
    expect(names()).toEqual([]);
  });
});

test('cells on disk read as those in memory, in any order', async () => {
  const { file, open } = workplace();
  const { table } = await open(file('a.csv'), { room: 0 });
  const rows = new Random(1, 'rows').shuffle(sequence(ROWS)).subarray(0, 2000);
  table.columns.forEach(({ blocks }, at) => {
    const expected = Float64Array.from(rows, (row) => CELLS[at][row]);
    expect(same(gather(blocks, rows), expected)).toBe(true);
    expect(
      same(
        Float64Array.from(rows, (row) => cellAt(blocks, row)),
        expected,
      ),
    ).toBe(true);
    expect(same(blockAt(blocks, 1), CELLS[at].subarray(BLOCK_ROWS))).toBe(true);
  });
});

describe('under a budget', () => {
  const table = { rows: ROWS, columns: CELLS.map((cells) => columnOf(toBlocks(cells))) };
  const divided = (memory, test, more = {}) =>
    divide(
      {
        table,
        testTable: null,
        weighted: false,
        keys: null,
        task: 'classification',
        design: { ...DEFAULT_DESIGN, target: 'y', test },
        ...more,
      },
      { memory },
    );

  test('a comparison takes an even sample, in which alternating classes both stay', () => {
    const { learning, notices } = divided(1184 * (ROWS / 8), { kind: 'none' });
    expect(notices[0].message).toContain('an even sample of 8,317 of the 66,536 rows');
    expect(learning.rows.every((row, place) => row >> 3 === place)).toBe(true);
    expect(learning.rows.filter((row) => cellAt(learning.target, row)).length / 8317).toBeCloseTo(0.5, 1);
  });

  test('training takes all rows, and a sample of a large test file', () => {
    const { learning, test, judged, notices } = divided(1_184_000, { kind: 'file' }, { whole: true, testTable: table });
    expect([learning.rows, judged, test.rows].map(({ length }) => length)).toEqual([ROWS, 1000, 6000]);
    expect(notices.map(({ message }) => message)).toEqual([
      expect.stringContaining('test figures are from an even sample of 6,000'),
    ]);
    expect(() => divided(1000, { kind: 'none' })).toThrow('Raise the memory budget');
  });

  test('the shares do not depend on the threads, and too low a budget is refused', () => {
    const memory = parseMemory('--memory', '0.75 GB');
    expect(budgetOf({ memory, threads: 64 })).toEqual({ ...budgetOf({ memory: 750e6, threads: 1 }), threads: 3 });
    expect(() => parseMemory('--memory', '499MB')).toThrow('--memory must be at least 500 MB');
    for (const text of ['750', '-1GB', 'lots', ''])
      expect(() => parseMemory('--memory', text)).toThrow('such as 750MB');
  });
});
