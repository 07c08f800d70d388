import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../shared/errors';
import { previewTable, readTable } from '../../../src-main/io/import/read-table';
import { times } from '../numbers';
import { hasReferenceFolder, REFERENCE_FOLDER } from '../support';
import { fileOf, newFolder, read } from './support';

const NAMES = ['name', 'weight', 'count', 'kind'];
const CELLS = [
  ['José', 1.5, 10, 'a'],
  ['Bo', -2.25, 25, 'b'],
  ['Cy', null, 30, 'a'],
  ['Di', 1234.5, 7, 'b'],
];
const lines = [NAMES, ...CELLS].map((row) => row.join(','));
const [header, ...rows] = lines;
const clean = `${lines.join('\n')}\n`;
const eachLine = (change) => lines.map(change).join('\n');

describe('a file as people save it gives the clean table', () => {
  test.each([
    ['semicolons', clean.replaceAll(',', ';')],
    ['semicolons and decimal commas', clean.replaceAll(',', ';').replaceAll('.', ',')],
    ['tabs', clean.replaceAll(',', '\t')],
    ['bars', clean.replaceAll(',', '|')],
    ['a sep= line', `sep=:\n${clean.replaceAll(',', ':')}`],
    ['Windows line ends', clean.replaceAll('\n', '\r\n')],
    ['old Mac line ends', clean.replaceAll('\n', '\r')],
    ['mixed line ends', lines.map((line, at) => line + ['\n', '\r\n', '\r'][at % 3]).join('')],
    ['no last line end', clean.trimEnd()],
    ['a byte-order mark', `\ufeff${clean}`],
    ['gzip', gzipSync(clean)],
    ['decomposed accents', clean.normalize('NFD')],
    ['quotes on everything', eachLine((line) => `"${line.replaceAll(',', '","')}"`)],
    ['spaces before quotes', eachLine((line) => `"${line.replaceAll(',', '", "')}"`)],
    ['spaces around cells', clean.replaceAll(',', ' , ')],
    ['a separator after every line', eachLine((line) => `${line},`)],
    ['a separator after all but the header', `${header}\n${rows.join(',\n')},\n`],
    ['a separator after the header only', `${header},\n${rows.join('\n')}`],
    ['an empty first column', eachLine((line) => `,${line}`)],
    ['blank rows', `\n\n${header}\n\n${rows.join('\n  \n,,,\n')}\n,,,\n\n`],
    ['a title', `Weights, by name\n\n${clean}`],
    ['a title with quotes', `"Weights" by name\n${clean}`],
    ['a padded title', `Weights,,,\n,,,\n${clean}`],
    ['export details', `Exported:,2024-01-31,,\nBy,Ann,,\n${clean}`],
    ['comments', `# one\n# two, three, four, five\n${clean}`],
    ['group names', `Who,Measures,,Class\n${clean}`],
    ['a row of units', `${header}\n,kg,(n),\n${rows.join('\n')}`],
    ['notes below', `${clean}\nSource: the shop,,,\nChecked by Ann\n`],
    ['a total', `${clean}Total,1233.75,72,\n`],
    ['a code fence', `\`\`\`csv\n${clean}\`\`\`\n`],
    ['two files joined', [header, rows[0], rows[1], `\ufeff${header}`, rows[2], rows[3]].join('\n')],
  ])('%s', async (_, content) => {
    const { names, cells } = await read(content);
    expect({ names, cells }).toEqual({ names: NAMES, cells: CELLS });
  });

  test('and says what it left out', async () => {
    expect((await read(clean)).notices).toBe('');
    const { notices, summary } = await read(`Weights\n\n${header}\n${rows.join('\n,,,\n')}\nTotal,1,2,\n`);
    expect(summary.dialect).toEqual({ encoding: 'utf-8', separator: ',', decimal: '.', skipLines: 2, header: true });
    expect(notices).toMatch(
      /1 line above.*"Weights"[^]*totals below the table, from line 11[^]*3 rows with every cell empty/,
    );
  });
});

describe('the header', () => {
  test.each([
    ['1,2,3\n4,5,6\n7,8,9', 3],
    ['5.1,3.5,a\n4.9,3.0,a\n4.7,3.2,b', 3],
    ['?,3.5,a\n4.9,3.0,a\n4.7,3.2,b', 3],
    ['low,red,yes\nhigh,red,no\nlow,blue,yes', 3],
    ['1,5;2,5\n3,5;4,5', 2],
  ])('is seen to be absent from %j', async (content, count) => {
    const { names, table, notices } = await read(content);
    expect([names[0], table.rows]).toEqual(['Column 1', count]);
    expect(notices).toMatch(/looks like data/);
  });

  test.each([
    ['country,2019,2020\nFR,1.5,2\nDE,3,4', ['country', '2019', '2020']],
    ['0,1,2\n5,3,8\n4,4,1', ['0', '1', '2']],
    ['colour,size\nred,big\nblue,big', ['colour', 'size']],
    [',x\n0,5\n1,7', ['Column 1', 'x']],
    ['a,,,,b\n1,7,3,4,5\n5,4,3,2,1', ['a', 'Column 2', 'Column 3', 'Column 4', 'b']],
    ['a,a,a (2),__proto__\n1,2,3,4', ['a', 'a (3)', 'a (2)', '__proto__']],
    ['"net\nweight",b\n1,2', ['net weight', 'b']],
    ['#,x\n1,5\n2,7', ['#', 'x']],
    ['Site,Leeds\nBy,Ann\n\nx,y\n1,2\n3,4\n5,7', ['x', 'y']],
    ['Title\nx,y\n1,2\n3,4', ['x', 'y']],
    ['a;b,c\n1;2,3\n4,5\n6,7', ['a;b', 'c']],
  ])('of %j is %j', async (content, names) => expect((await read(content)).names).toEqual(names));

  test('is where the options say', async () => {
    expect((await read('1,2\n3,4', { header: true })).names).toEqual(['1', '2']);
    expect((await read('a,b\nc,d', { header: false })).table.rows).toBe(2);
    expect((await read('a,b\nc,d\n1,2', { skipLines: 1 })).names).toEqual(['c', 'd']);
    expect((await read('a b\n1 2', { separator: ' ' })).cells).toEqual([[1, 2]]);
  });
});

describe('rows that are data are kept', () => {
  test.each([
    ['one column with decimal commas', 'x\n1,5\n2,25\n', [1.5, 2.25]],
    ['a gap in one column', 'x\n1\n\n3\n\n', [1, null, 3]],
    ['a last row with one cell filled', 'a,b,c\nx,1,2\ny,,\n', ['x', 'y']],
    ['a last row of missing marks', 'a,b,c\n1,1,2\n4,3,2\nNA,,\n', [1, 4, null]],
    ['a header repeated after a gap', 'a,b\n1,2\n\na,b\n3,4\n5,7', [1, 3, 5]],
    ['sparse rows after a gap', 'a,b,c\n,,\nx,,\ny,,\n', ['x', 'y']],
    ['a recurring Total', 'a,b\nTotal,1\nMale,2\nTotal,3\n', ['Total', 'Male', 'Total']],
    ['a first row of missing marks', 'a,b,c\nNA,?,NA\n1,2,3\n4,5,7\n', [null, 1, 4]],
    ['a sparse first row', 'a,b,c,d\n1,,,\n2,3,4,5\n3,3,4,6', [1, 2, 3]],
    ['words that later turn to numbers', 'a,b,c\nx,low,high\ny,1,2\nz,3,4\nw,3,5', ['x', 'y', 'z', 'w']],
  ])('%s', async (_, content, first) => expect((await read(content)).cells.map((row) => row[0])).toEqual(first));
});

describe('a broken file is refused with its cause', () => {
  test.each([
    ['', /table.csv is empty/],
    ['\n ,\n', /is empty/],
    ['a,b\n1,2\n3;4\n', /Line 3 .* 1 cell/],
    ['a,b,c\nx,1,2\ny,2,3\nw 1 2\n', /Line 4 .* 1 cell/],
    ['a,b\n', /a header but no rows/],
    ['a,b,c\n1,2,3\n4,5\n6,7,8', /Line 3 .* 2 cells, but the table has 3 columns/],
    ['a,b,c\n1,2,3\n6,7,8\n4,5', /Line 4 .* 2 cells/],
    ['a,b,c\nx,2,3\ny,7,8\nz', /Line 4 .* 1 cell/],
    ['a,b,c\n1,x,\n2,y,z,\n3,x,z', /Line 3 .* 4 cells.*needs quotes/],
    ['a,b\n1,2,3\n4,5,6\n7,8,9', /Line 2 .* 3 cells/],
    ['a,b\n"x\ny",1\nz,2,3\nw,4', /Line 4 /],
    ['a,b\n1,x\n2,"y\n3,z\n', /Line 3 .* never closed/],
    ['a,b\n1,"x\n2,"y"\n3,z\n', /Line 2 .* quote/],
    [`a,b\r\n${'1,2\r\n'.repeat(50_000)}3\r\n4,5`, /Line 50002 /],
    [Buffer.from('a,b\nJosé,1', 'latin1'), /not valid utf-8.*Set the encoding/],
    [Buffer.from('a,b\n1,2', 'utf16le'), /not utf-8 text/],
    [Buffer.from('\ufeffa,b\n1,2', 'utf16le'), /not valid utf-8.*Set the encoding/],
    [gzipSync(clean).subarray(0, 40), /damaged or incomplete gzip/],
    ['PK\x03\x04rest', /Excel workbook/],
  ])('%#', async (content, message) => {
    const error = await read(content).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('as is a path that is no file', async () => {
    await expect(readTable({ path: newFolder(), options: {} }, () => {})).rejects.toThrow(/is a folder/);
    await expect(previewTable({ path: `${newFolder()}/x.csv`, options: {} })).rejects.toThrow(/no such file/);
  });

  test('but the preview still shows it', async () => {
    const preview = await previewTable({ path: fileOf('a,b\n1,2\n3,4\n5\n6,7\n'), options: {} });
    expect(preview.rows).toEqual([
      ['1', '2'],
      ['3', '4'],
      ['5', ''],
      ['6', '7'],
    ]);
  });
});

test('a named encoding is used', async () => {
  const western = Buffer.from('a,b\nJos\xe9 \x80,1', 'latin1');
  expect((await read(western, { encoding: 'windows-1252' })).cells).toEqual([['José €', 1]]);
  expect((await read(Buffer.from(`\ufeff${clean}`, 'utf16le'), { encoding: 'utf-16le' })).cells).toEqual(CELLS);
  for (const encoding of ['utf8', 'utf16le'])
    await expect(read(Buffer.from(`\ufeff${clean}`, encoding), { encoding: 'windows-1252' })).rejects.toThrow(
      /Set the encoding/,
    );
  await expect(read(clean, { encoding: 'klingon' })).rejects.toThrow(/no encoding "klingon"/);
});

test('quotes, line breaks and wide characters survive the cuts between chunks', async () => {
  const text = fc.array(fc.constantFrom('"', ',', '\n', ' ', 'é', '😀', 'z', ';'), { maxLength: 40 });
  const texts = fc.sample(text, { seed: 1, numRuns: 12_000 }).map((parts) => `<${parts.join('')}>`);
  const content = `n,text\n${texts.map((cell, row) => `${row}, "${cell.replaceAll('"', '""')}"\n`).join('')}`;
  expect((await read(content.replaceAll('\n', '\r\n'))).cells).toEqual(texts.map((cell, row) => [row, cell]));
});

test('a quote that swallows whole rows is pointed out', async () => {
  const { notices } = await read('a,b,c\n1,"x,2\n3,y,4\n5,7",6\n7,z,8\n9,z,9');
  expect(notices).toMatch(/line 2.*quote/i);
});

test('a table of 5,000 columns is read into bytes', async () => {
  const line = (cell) => times(5000, cell).join(',');
  const { table } = await read(
    [line((at) => `c${at}`), ...times(30, (row) => line((at) => (row * at) % 256))].join('\n'),
  );
  expect(table.columns.every(({ blocks }) => blocks[0] instanceof Uint8Array)).toBe(true);
  expect([...table.columns[4999].blocks[0]]).toEqual(times(30, (row) => (row * 4999) % 256));
});

test.skipIf(!hasReferenceFolder)('the csv-spectrum files give their published cells', async () => {
  const folder = `${REFERENCE_FOLDER}formats/csv/`;
  // The published result for the coordinates does not match its own CSV file.
  const files = readdirSync(folder).filter((name) => name.endsWith('.csv') && !name.includes('coordinates'));
  expect(files).toHaveLength(11);
  for (const name of files) {
    const expected = JSON.parse(readFileSync(folder + name.replace('.csv', '.json'), 'utf8').replaceAll('\\r', ''));
    const { names, cells } = await read(readFileSync(folder + name));
    expect(names, name).toEqual(Object.keys(expected[0]));
    expect(
      cells.map((row) => row.map((cell) => String(cell ?? ''))),
      name,
    ).toEqual(expected.map(Object.values));
  }
  expect((await read(readFileSync(`${folder}location_coordinates.csv`))).cells[0]).toHaveLength(4);
});
