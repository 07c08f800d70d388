import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { diagnosisCalls } from '../../../src-main/worker/calls/diagnosis';
import { Tables } from '../../../src-main/worker/store/tables';
import { inlineRun } from '../support';

const folder = mkdtempSync(join(tmpdir(), 'coppice-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, lines) {
  writeFileSync(join(folder, name), lines.join('\n'));
  return join(folder, name);
}

test('the rows of a test file are its own, with the columns that it has', async () => {
  const lines = Array.from({ length: 60 }, (_, row) => `${row % 3},${row % 20},${row % 20 < 10 ? 'low' : 'high'}`);
  const source = { path: file('table.csv', ['note,x,y', ...lines]), options: {} };
  const path = file('later.csv', ['y,x', 'low,1', ',5', 'new,18', 'low,17']);
  const run = { ...inlineRun(), finish() {} };
  const tables = new Tables(run);
  const { fingerprint } = await tables.load(source, run);
  const design = {
    ...DEFAULT_DESIGN,
    target: 'y',
    roles: [{ name: 'note', role: 'ignored' }],
    test: { kind: 'file', path },
  };
  const model = { analysis: { source, fingerprint, design }, recipe: { kind: 'tree', settings: {} } };
  const calls = diagnosisCalls(tables, (_, work) => work({ strand: () => run }));

  const all = { kind: 'probability', positive: 0, from: 0, to: 1 };
  const page = (columnStart, columnEnd) =>
    calls.chosenRows('', model, 'test', all, { rowStart: 0, rowEnd: 2, columnStart, columnEnd });
  expect(await page(0, 16)).toEqual({
    count: 3,
    rows: [2, 3],
    cells: [
      ['new', 'high', 1, 18, 'new'],
      ['low', 'high', 1, 17, 'low'],
    ],
  });
  expect((await page(4, 5)).cells).toEqual([['new'], ['low']]);
  const [{ errors }] = await calls.subgroups('', [model], 'test', 'x');
  expect(errors.map(({ value }) => value)).toEqual([0, 1, 1]);
  await expect(calls.subgroups('', [model], 'test', 'note')).rejects.toThrow('later.csv has no column "note"');
});
