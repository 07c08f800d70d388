import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { InputError } from '$shared/errors';
import { pastedPath } from '../../../../src-main/io/import/pasted';
import { readTableLike } from '../../../../src-main/io/import/read-table';
import { cellsOf, fileOf, read } from '../support';
import { idx, parquet, styled, workbook, workbookParts, zipped } from './files';
import { inOddTimeZone, open, refusal } from './support';

inOddTimeZone();

test('pasted text is kept where only its user can read it', async () => {
  const path = await pastedPath('name\tshare\r\nSmith, J\t12,5%\r\n"two\nlines"\t7%\r\n');
  expect(cellsOf((await open(path)).table)).toEqual([
    ['Smith, J', 0.125],
    ['two\nlines', 0.07],
  ]);
  if (process.platform !== 'win32') expect(statSync(dirname(dirname(path))).mode & 0o077).toBe(0);
  await expect(pastedPath('one cell\n')).rejects.toThrow(/holds no table/);
});

test.each([
  ['an old or locked workbook', () => Buffer.from('d0cf11e0a1b11ae1', 'hex'), /\.xls\), or one with a password/],
  ['OpenDocument', () => zipped({ 'content.xml': '<a/>' }), /OpenDocument/],
  ['a binary workbook', () => zipped({ 'xl/workbook.bin': 'x' }), /xlsb/],
  ['a zip archive', () => zipped({ 'table.csv': 'a,b\n1,2' }), /zip archive.*Unpack it/],
  ['a web page', () => '<html><table><tr><td>1,2</td>', /web page/],
  ['a gzipped workbook', () => gzipSync(workbook([{ rows: [] }])), /Unpack it first/],
  ['an empty workbook', () => workbook([{ rows: [] }]), /is empty/],
  ['too many columns of text', () => `${'1,'.repeat(100_001)}1\n`.repeat(2), /over 100,000 columns/],
  ['too many pixels', () => idx([1, 65_535, 65_535], []), /over 100,000 columns/],
  ['too long a line', () => gzipSync('x'.repeat(2 ** 24 + 2 ** 17), { level: 1 }), /over 16 million characters/],
  ['a gzip bomb', () => Buffer.concat(new Array(300).fill(gzipSync('0\n'.repeat(2 ** 20)))), /500 times its size/],
])('%s is refused by name', async (_, content, message) => expect(await refusal(content())).toMatch(message));

test('text that begins like another format is text', async () => {
  for (const first of ['PAR1', 'PARENT', 'PK', '%share'])
    expect((await read(`${first},b\n1,2\n3,4`)).names[0]).toBe(first);
});

describe('random tables', () => {
  const number = fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0));
  const word = fc.option(
    fc.string({ unit: fc.constantFrom(...`é😀,;"'\\%{}<&\t\n z`), maxLength: 5 }).map((text) => `a${text}z`),
  );
  const moment = fc.option(fc.integer({ min: -2e9, max: 2e9 }).map((seconds) => 1000 * seconds));
  const tables = fc
    .sample(fc.array(fc.tuple(number, word, moment), { maxLength: 40, size: 'max' }), { seed: 7, numRuns: 6 })
    .map((rows) => [[0.5, 'a', 0], ...rows].map((row, place) => [place, ...row]));
  const NAMES = ['row', 'number', 'word', 'moment'];
  const dated = (rows, spell = (date) => date) =>
    rows.map((row) => row.with(3, row[3] === null ? null : spell(new Date(row[3]))));
  const iso = (date) => date.toISOString().slice(0, 19);
  const arffCell = (cell) => (typeof cell === 'string' ? JSON.stringify(cell) : (cell ?? '?'));
  const WRITERS = {
    CSV: (rows) => Papa.unparse([NAMES, ...dated(rows, iso)]),
    xlsx: (rows) => writeExcelFile([NAMES, ...dated(rows)], { dateFormat: 'dd/mm/yyyy hh:mm' }).toBuffer(),
    Parquet: (rows) =>
      parquet(
        ['INT32', 'DOUBLE', 'STRING', 'TIMESTAMP'].map((type, place) => ({
          name: NAMES[place],
          type,
          data: dated(rows).map((row) => row[place]),
        })),
        { rowGroupSize: 16 },
      ),
    ARFF: (rows) =>
      `@relation r\n${['integer', 'numeric', 'string', 'date'].map((type, place) => `@attribute ${NAMES[place]} ${type}\n`).join('')}@data\n${dated(
        rows,
        iso,
      )
        .map((row) => row.map(arffCell).join())
        .join('\n')}`,
  };

  test.each(Object.keys(WRITERS))('come back from %s, also as test files', async (format) => {
    for (const rows of tables) {
      const path = fileOf(await WRITERS[format](rows));
      const { table } = await open(path);
      expect(cellsOf(table)).toEqual(rows);
      const like = await readTableLike({ path, options: {} }, table.columns.toReversed(), () => {});
      expect(cellsOf(like.table)).toEqual(rows.map((row) => row.toReversed()));
    }
  });

  const rows = tables[0].slice(0, 6);
  const parts = workbookParts([
    {
      rows: [
        ['a', 'b'],
        [1, styled('date', 5)],
        ['x', 2],
      ],
      merged: ['A2:A3'],
      table: 'ref="A1:B3"',
    },
  ]);
  const inPart = (name) => [parts[name], (bytes) => zipped({ ...parts, [name]: bytes.toString() }, 0)];
  test.each([
    ['CSV', WRITERS.CSV(rows)],
    ['ARFF', `${WRITERS.ARFF(rows)}\n{0 1, 2 'x'}`],
    ['IDX', idx([2, 2, 2], [0, 1, 2, 3, 4, 5, 6, 7])],
    ['a zip file', zipped(parts)],
    ["a workbook's sheet", ...inPart('xl/sheets/0.xml')],
    ["a workbook's styles", ...inPart('xl/styles.xml')],
  ])(
    'as %s with bytes changed, dropped or doubled are read or refused',
    async (_, content, wrap = (bytes) => bytes) => {
      const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from(`"',{}<>/\n\\09-eA`)));
      const edit = fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 }));
      for (const edits of fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), {
        seed: 3,
        numRuns: 25,
      })) {
        const bytes = [...Buffer.from(content)];
        for (const [place, dropped, added] of edits) bytes.splice(place % bytes.length, dropped, ...added);
        await read(wrap(Buffer.from(bytes))).catch((error) => expect(error, error.stack).toBeInstanceOf(InputError));
      }
    },
  );
});
