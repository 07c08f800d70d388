import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { afterAll, describe, expect, test, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { InputError } from '../../../shared/errors';
import { fingerprintOf } from '../../../src-main/io/fingerprint';
import { pastedPath } from '../../../src-main/io/import/pasted';
import { previewTable, readTable, readTableLike } from '../../../src-main/io/import/read-table';
import { hasReferenceFolder, REFERENCE_FOLDER } from '../support';
import { idx, styled, workbook, workbookParts, zipped } from './format-files';
import { cellsOf, fileOf, read, times } from './support';

// A reader that used local time would be out by hours here.
vi.stubEnv('TZ', 'America/St_Johns');
afterAll(() => vi.unstubAllEnvs());

const at = (text) => Date.parse(`${text}Z`);
const open = (path, options = {}) => readTable({ path, options }, () => {});
const parquet = (columnData, rest) => Buffer.from(parquetWriteBuffer({ columnData, ...rest }));
const sheet = (rows, options, more) => read(workbook([{ rows, ...more }]), options);

async function refusal(content, options) {
  const error = await read(content, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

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

describe('a Parquet file', () => {
  const typed = (element, data) =>
    read(
      parquet([{ name: 'x', data }], {
        schema: [
          { name: 'root', num_children: 1 },
          { name: 'x', repetition_type: 'OPTIONAL', ...element },
        ],
      }),
    );
  const decimal = (scale) => ({
    type: 'FIXED_LEN_BYTE_ARRAY',
    type_length: 16,
    converted_type: 'DECIMAL',
    precision: 38,
    scale,
  });

  test.each([
    ['64-bit numbers', { type: 'INT64' }, [5n, null, -7n], [5, null, -7]],
    ['64-bit identifiers', { type: 'INT64' }, [2n ** 62n + 1n, 5n], ['4611686018427387905', '5']],
    ['unsigned identifiers', { type: 'INT64', converted_type: 'UINT_64' }, [2n ** 64n - 1n], ['18446744073709551615']],
    ['decimals', decimal(3), [1234n, -1n, null], [1.234, -0.001, null]],
    ['identifiers stored as decimals', decimal(0), [10n ** 20n + 1n], ['100000000000000000001']],
    ['floats', { type: 'DOUBLE' }, [1e20, 1.234, NaN, Infinity], [1e20, 1.234, null, null]],
    [
      'dates',
      { type: 'INT32', converted_type: 'DATE' },
      [19_753, -1],
      [at('2024-01-31T00:00'), at('1969-12-31T00:00')],
    ],
    [
      'timestamps',
      { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'NANOS', isAdjustedToUTC: false } },
      [1_706_700_600_123_456_789n],
      [at('2024-01-31T11:30:00.123')],
    ],
    ['times', { type: 'INT64', converted_type: 'TIME_MICROS' }, [34_200_000_000n], ['09:30:00']],
    ['strings', { type: 'BYTE_ARRAY', converted_type: 'UTF8' }, ['1', '03/01/09'], ['1', '03/01/09']],
  ])('with %s', async (_, element, data, expected) =>
    expect((await typed(element, data)).cells.flat()).toEqual(expected),
  );

  test('names the columns that are not flat, and is refused if all are such', async () => {
    const nested = { name: 'events', data: [{ a: 1 }, { a: 2 }], type: 'VARIANT' };
    const { names, notices } = await read(parquet([nested, { name: '__proto__', data: [1, 2], type: 'INT32' }]));
    expect(names).toEqual(['__proto__']);
    expect(notices).toMatch(/Left out.*"events"/);
    expect(await refusal(parquet([nested]))).toMatch(/not a flat table.*"events"/);
  });

  test('is previewed from its first row group alone, and refused where a later one is damaged', async () => {
    const bytes = parquet([{ name: 'x', data: times(400, (row) => row + 0.5), type: 'DOUBLE' }], {
      rowGroupSize: 200,
      codec: 'UNCOMPRESSED',
    });
    const path = fileOf(bytes.fill(0xff, 1500 + 120, 1900));
    expect((await previewTable({ path, options: {} })).rows).toHaveLength(100);
    await expect(open(path)).rejects.toThrow(/damaged or incomplete Parquet/);
  });
});

describe('an ARFF file', () => {
  const HEAD = `% A comment\n\n@RELATION 'a test'\n@attribute 'net weight' REAL % kg\n@attribute size{small, 'very, \\'big\\'', NA, '?', never}\n@attribute day date "dd/MM/yy HH:mm"\n@attribute note string\n@data\n`;
  const DENSE = `${HEAD}1.234, 'very, \\'big\\'', "03/04/24 10:30", '50% {off}'\n0,small,?,007\n?,NA,?,?\n007,'?',?,x\n`;
  const SPARSE = `${HEAD}{0 1.234, 1 'very, \\'big\\'', 2 "03/04/24 10:30", 3 '50% {off}'}\n{2 ?, 3 007}\n{0 ?,1 NA,2 ?}, {2}\n{0 7, 1 '?', 2 ?, 3 x}\n`;

  test.each([
    ['dense', DENSE],
    ['sparse', SPARSE],
    ['gzipped, from Windows', gzipSync(`\ufeff${DENSE.replaceAll('\n', '\r\n')}`)],
  ])('that is %s keeps its declared types and levels', async (_, content) => {
    const { names, types, table, cells, notices } = await read(content);
    expect(names).toEqual(['net weight', 'size', 'day', 'note']);
    expect(types).toEqual(['numeric', 'categorical', 'date', 'categorical']);
    expect(table.columns[1].levels).toEqual(['small', "very, 'big'", 'NA', '?']);
    expect(cells).toEqual([
      [1.234, "very, 'big'", at('2024-04-03T10:30'), '50% {off}'],
      [0, 'small', null, '007'],
      [null, 'NA', null, null],
      [7, '?', null, 'x'],
    ]);
    expect(notices.includes('weights')).toBe(content === SPARSE);
  });

  test('gives way to a type that the user sets', async () =>
    expect((await read(DENSE, { columns: [{ name: 'note', type: 'numeric' }] })).cells[1][3]).toBe(7));

  test.each([
    [`${HEAD}1,small,?\n`, /Line 9 .* 3 values, but there are 4 attributes/],
    [`${HEAD}1,huge,?,x\n`, /Line 9 .* "huge" for "size"/],
    [`${HEAD}one,small,?,x\n`, /"one" .* not a number/],
    [`${HEAD}1,small,2024,x\n`, /not a date of the form "dd\/MM\/yy HH:mm"/],
    [`${HEAD}1,small,?,'x\n`, /Line 9 .* quote/],
    [`${HEAD}{4 1}\n`, /from 0 to 3/],
    ['@relation r\n@attribute bag relational\n', /not a flat table/],
    ['@relation r\n@attribute x numeric\n', /without a @data line/],
  ])('is refused with its cause %#', async (content, message) => expect(await refusal(content)).toMatch(message));
});

describe('an IDX pair', () => {
  const IMAGES = idx([2, 2, 2], [0, 1, 2, 255, 4, 5, 6, 7]);
  function pair(labels, images = gzipSync(IMAGES)) {
    const path = fileOf(images, 'train-images-idx3-ubyte.gz');
    const beside = (name, content) => (writeFileSync(join(dirname(path), name), content), join(dirname(path), name));
    beside('t10k-labels-idx1-ubyte', idx([2], [0, 0]));
    return [path, labels && beside('train-labels.idx1-ubyte', labels)];
  }

  test('is read from either file, and changes with either', async () => {
    const paths = pair(idx([2], [7, 3]));
    for (const path of paths) {
      const { table } = await open(path);
      expect(table.columns.map(({ name }) => name)).toEqual(['p0_0', 'p0_1', 'p1_0', 'p1_1', 'label']);
      expect(cellsOf(table)).toEqual([
        [0, 1, 2, 255, '7'],
        [4, 5, 6, 7, '3'],
      ]);
    }
    const before = await fingerprintOf(paths[0]);
    writeFileSync(paths[1], gzipSync(idx([2], [1, 1])));
    expect(await fingerprintOf(paths[0])).not.toBe(before);
  });

  test('may lack its labels, but nothing else', async () => {
    expect((await open(pair(null)[0])).summary.notices[0].message).toMatch(/labels .* not found/);
    expect(await refusal(idx([2], [7, 3]))).toMatch(/images were not found/);
    await expect(open(pair(idx([3], [1, 2, 3]))[0])).rejects.toThrow(/one label for each of the 2 images/);
    expect(await refusal(IMAGES.subarray(0, -1))).toMatch(/should hold 2 items/);
  });

  test('may hold wider numbers', async () =>
    expect((await read(idx([1, 2], [0xff, 0xfe, 1, 0], 0x0b))).cells).toEqual([[-2, 256]]));
});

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

test('a workbook that unpacks beyond belief is refused, whether or not it says so', async () => {
  const book = zipped(workbookParts([{ rows: [['a'], ['b'.repeat(2 ** 20)]] }]));
  const statedSize = book.lastIndexOf('xl/sheets/0.xml') - 22;
  book.writeUInt32LE(2 ** 31, statedSize);
  expect(await refusal(book)).toMatch(/500 times its size/);
  book.writeUInt32LE(1000, statedSize);
  expect(await refusal(book)).toMatch(/damaged.*too many bytes/);
});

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
