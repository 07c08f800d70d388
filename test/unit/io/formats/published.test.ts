import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { hasReferenceFolder, REFERENCE_FOLDER } from '../../support';
import { read } from '../support';
import { at, inOddTimeZone } from './support';

inOddTimeZone();

describe.skipIf(!hasReferenceFolder)('the sample files of other programs', () => {
  const folder = `${REFERENCE_FOLDER}formats/`;
  const published = hasReferenceFolder
    ? Object.entries(JSON.parse(readFileSync(`${folder}expected.json`, 'utf8')))
    : [];
  const ofKind = (kind) => published.filter(([name]) => name.startsWith(kind));
  const load = (name, options) => read(readFileSync(folder + name), options);
  const missingIn = ({ columns }) => columns.reduce((sum, { missing }) => sum + missing, 0);

  /** A published value as a column of that type holds it. */
  function held(value, type) {
    if (value === null) return null;
    if (type === 'date') return at(value);
    return type === 'numeric' ? Number(value) : String(value).replace('T00:00:00', '').toLowerCase();
  }
  const lowered = (row) => row.map((cell) => (typeof cell === 'string' ? cell.toLowerCase() : cell));
  function expectRows({ names, types, cells }, expected) {
    const flat = (row) => row.filter((_, place) => !Array.isArray(expected.first[place]));
    expect([names, cells.length]).toEqual([flat(expected.names), expected.rows]);
    const ends = [expected.first, expected.last].map((row) =>
      flat(row).map((value, place) => held(value, types[place])),
    );
    expect([cells[0], cells.at(-1)].map(lowered)).toEqual(ends);
  }

  test('in ARFF have the sizes that Weka finds, and sparse equals dense', async () => {
    expect(ofKind('arff')).toHaveLength(10);
    for (const [name, expected] of ofKind('arff')) {
      const { summary } = await load(name);
      expect({ rows: summary.rows, columns: summary.columns.length, missing: missingIn(summary) }, name).toEqual(
        expected,
      );
    }
    expect((await load('arff/labor.sparse.arff')).cells).toEqual((await load('arff/labor.arff')).cells);
  });

  test.each(ofKind('parquet'))('%s', async (name, expected) => {
    if (expected.first.every(Array.isArray))
      return expect(load(name)).rejects.toThrow(/not a flat table.*"int64_list"/);
    const found = await load(name);
    expectRows(found, expected);
    // Two of the three nulls of the one file with a list are in that list.
    expect(missingIn(found.summary)).toBe(expected.missing - (expected.first.some(Array.isArray) ? 2 : 0));
  });

  test('in Parquet have every published cell', async () => {
    const text = readFileSync(`${folder}parquet/delta_encoding_optional_column_expect.csv`, 'utf8');
    const { cells } = await load('parquet/delta_encoding_optional_column.parquet');
    expect(cells.map((row) => row.map((cell) => String(cell ?? '')))).toEqual(Papa.parse(text.trim()).data.slice(1));
  });

  const sheets = ofKind('xlsx').flatMap(([name, book]) => Object.entries(book).map((entry) => [name, ...entry]));
  test.each(sheets)('%s, %s', async (name, sheet, expected) => {
    const found = await load(name, { sheet });
    // The published rows include one of units.
    expectRows(found, sheet === 'two-row-header' ? { ...expected, rows: 1, first: expected.last } : expected);
    if (sheet === 'date_coercion')
      expect([found.cells[1][0], found.cells[2][0]]).toEqual(['2016-05-23', '2016-04-28 11:30:00']);
  });
});
