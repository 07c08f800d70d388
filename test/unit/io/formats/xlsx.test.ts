import { describe, expect, test } from 'vitest';
import { readTableLike } from '../../../../src-main/io/import/read-table';
import { times } from '../../numbers';
import { cellsOf, fileOf, read } from '../support';
import { styled, workbook, workbookParts, zipped } from './files';
import { at, inOddTimeZone, refusal } from './support';

inOddTimeZone();

const sheet = (rows, options, more) => read(workbook([{ rows, ...more }]), options);

describe('a workbook', () => {
  const TABLE = [
    ['name', 'weight', 'count'],
    ['Al', 1.234, 10],
    ['Bo', 2.5, 25],
    ['Cy', 7, 30],
  ];
  const [HEADER, ...BODY] = TABLE;

  async function column(cells, options, properties) {
    const rows = [['row', 'x'], ...cells.map((cell, row) => [row, cell])];
    const { cells: found, notices } = await read(workbook([{ rows }], properties), options);
    return { cells: found.map((row) => row[1]), notices };
  }

  test.each([
    [
      'a merged title, units and notes',
      [['Weights'], [], HEADER, [null, 'kg', '(n)'], ...BODY, [], ['Source: the shop']],
      { merged: ['A1:C1'] },
    ],
    ['a place away from A1', [[], [], ...TABLE.map((row) => [null, null, ...row])]],
    ['a total and an empty row', [HEADER, BODY[0], [], BODY[1], BODY[2], ['Total', 10.734, 65]]],
    [
      'merged names of groups',
      [['name', 'Measures'], [null, 'weight', 'count'], ...BODY],
      { merged: ['A1:A2', 'B1:C1'] },
    ],
    [
      'an Excel table among notes',
      [['a', 'b', 'c', 'd'], ...TABLE, ['All', 1, 2], ['x', 3, 4]],
      { table: 'ref="A2:C6" totalsRowCount="1"' },
    ],
    ['a row typed below its Excel table', [...TABLE, ['checked']], { table: 'ref="A1:C3"' }],
  ])('with %s gives the clean table', async (_, rows, more) => {
    const { names, cells } = await sheet(rows, {}, more);
    expect([names, ...cells]).toEqual(TABLE);
  });

  test.each([
    ['', 45_322],
    ['date1904="1"', 43_860],
    ['date1904="true"', 43_860],
  ])('with %j has its dates as they are shown', async (properties, day) => {
    const { cells } = await column(
      [styled('date', day), styled('moment', day + 11.5 / 24), ['t="d"', '<v>2024-07-01T08:00:00</v>']],
      {},
      properties,
    );
    expect(cells).toEqual([at('2024-01-31T00:00'), at('2024-01-31T11:30'), at('2024-07-01T08:00')]);
  });

  test.each([
    [
      'the first weeks of 1900',
      [styled('date', 1), styled('date', 61)],
      [at('1900-01-01T00:00'), at('1900-03-01T00:00')],
    ],
    ['times', [styled('time', 0.395833333333333), styled('time', 1.5)], ['09:30:00', '36:00:00']],
    ['percentages', [styled('percent', 0.255), styled('percent', 1.5)], [0.255, 1.5]],
    ['a format with words in it', [styled('days', 3), styled('days', 40)], [3, 40]],
    ['postcodes', [styled('postcode', 2134), styled('postcode', 90_210)], ['02134', '90210']],
    [
      'truth values',
      [
        ['t="b"', '<v>1</v>'],
        ['t="b"', '<v>0</v>'],
      ],
      ['TRUE', 'FALSE'],
    ],
    [
      'formulas',
      [
        ['', '<f>1+1</f><v>2</v>'],
        ['t="str"', '<f>"3"</f><v>3</v>'],
        ['t="str"', '<f>""</f><v></v>'],
      ],
      [2, 3, null],
    ],
    ['numbers stored as text', [1, '2.5', ' 3 ', '$4'], [1, 2.5, 3, 4]],
    ['typed decimal commas among stored numbers', [1.234, '12,5', 2.345], [1.234, 12.5, 2.345]],
    ['huge numbers', [['', '<v>1E+20</v>'], 5], [1e20, 5]],
    ['long identifiers', [['', '<v>9007199254740993</v>'], 5], ['9007199254740993', '5']],
    [
      'runs of text',
      [['t="inlineStr"', '<is><r><t>a &amp; </t></r><r><t>b_x000D_\nc</t></r><rPh><t>no</t></rPh></is>'], 'z'],
      ['a & b\nc', 'z'],
    ],
  ])('with %s', async (_, cells, expected) => expect((await column(cells)).cells).toEqual(expected));

  test('counts its errors, and names a formula without a value', async () => {
    const { cells, notices } = await column([
      1,
      ['t="e"', '<v>#DIV/0!</v>'],
      ['t="e"', '<v>#SPILL!</v>'],
      ['', '<f>1+1</f>'],
      5,
    ]);
    expect(cells).toEqual([1, null, null, null, 5]);
    expect(notices).toMatch(/B5 were saved without[^]*2 cells read as missing: "#DIV\/0!"/);
  });

  test('asks what typed text means, and leaves stored numbers as they are', async () => {
    await expect(column([2.5, '1,234'])).rejects.toThrow(/"1,234" on line 3.*Set the decimal mark/);
    expect((await column([1.234, '2,345'], { decimal: ',' })).cells).toEqual([1.234, 2.345]);
  });

  test('gives a merged cell to each of its rows', async () => {
    const { cells, notices } = await sheet(
      [
        ['site', 'x'],
        ['Leeds', 1],
        [null, 2],
        [null, 3],
        ['York', 4],
      ],
      {},
      { merged: ['A2:A3'] },
    );
    expect(cells.map(([site]) => site)).toEqual(['Leeds', 'Leeds', null, 'York']);
    expect(notices).toMatch(/merged over several rows/);
  });

  test('names a cell far down beside the table', async () => {
    const { names, notices } = await sheet([['a', 'b'], ...times(1100, (row) => [row, 1]), [5, 6, null, 'check']]);
    expect([names, notices]).toEqual([['a', 'b'], 'Left out 1 cell outside the table, starting with D1102.']);
  });

  test('is read from its first visible sheet with a table, the named one, or the one with the expected columns', async () => {
    const other = [
      ['p', 'q'],
      [1, 2],
      [3, 4],
    ];
    const book = workbook([
      { name: 'Old', state: 'hidden', rows: other },
      { name: 'Cover', rows: [['Our data']] },
      { name: 'R&amp;D', rows: TABLE },
    ]);
    const { names, summary, notices } = await read(book);
    expect([names, summary.origin.workbook.sheets]).toEqual([HEADER, ['Old', 'Cover', 'R&D']]);
    expect(notices).toMatch(/Read the sheet "R&D". Set the sheet/);
    expect((await read(book, { sheet: 'old' })).names).toEqual(['p', 'q']);
    expect(await refusal(book, { sheet: 'New' })).toMatch(/no sheet "New". Its sheets are "Old", "Cover", "R&D"/);
    const { table } = await readTableLike(
      { path: fileOf(book), options: {} },
      [{ name: 'q', type: 'numeric', levels: [] }],
      () => {},
    );
    expect(cellsOf(table)).toEqual([[2], [4]]);
  });

  test('with a changed digit is refused', async () => {
    const book = zipped(workbookParts([{ rows: TABLE }]), 0);
    book.write('9', book.indexOf('1.234'));
    expect(await refusal(book)).toMatch(/damaged.*checksum/);
  });
});

test('a workbook that unpacks beyond belief is refused, whether or not it says so', async () => {
  const book = zipped(workbookParts([{ rows: [['a'], ['b'.repeat(2 ** 20)]] }]));
  const statedSize = book.lastIndexOf('xl/sheets/0.xml') - 22;
  book.writeUInt32LE(2 ** 31, statedSize);
  expect(await refusal(book)).toMatch(/500 times its size/);
  book.writeUInt32LE(1000, statedSize);
  expect(await refusal(book)).toMatch(/damaged.*too many bytes/);
});
