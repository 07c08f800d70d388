import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Cancelled } from '../../../shared/errors';
import { featureOf, withoutNewLevels } from '../../../src-main/engine/table/conform';
import { plainNumber } from '../../../src-main/io/columns/numbers';
import { readTable, readTableLike } from '../../../src-main/io/import/read-table';
import { times } from '../numbers';
import { cellsOf, fileOf, read, readColumn } from './support';

describe('numbers', () => {
  test('are read digit by digit to the very double that Number gives', () => {
    const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
    const built = fc.tuple(fc.constantFrom('', '-', '+'), digits(17), digits(25)).map(([s, a, b]) => `${s}${a}.${b}`);
    const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value.toExponential());
    const rounded = fc.tuple(fc.integer(), fc.nat(12)).map(([value, places]) => (value / 7919).toFixed(places));
    fc.assert(
      fc.property(fc.oneof(built, double, rounded), (text) => {
        return Object.is(plainNumber(text, 46), +text) && Object.is(plainNumber(text.replace('.', ','), 44), +text);
      }),
      { seed: 1, numRuns: 20_000 },
    );
  });

  test.each([
    '',
    '-',
    '.',
    '1.2.3',
    '1e',
    'e5',
    '0x10',
    '1_000',
    '1 2',
    'Infinity',
    '1e999',
    '007',
    '9007199254740993',
  ])('%j is no plain number', (text) => expect(plainNumber(text, 46)).toBeNaN());

  test.each([
    [
      ['1,234.5', '20,000', '7'],
      [1234.5, 20000, 7],
    ],
    [
      ['1.234,5', '20.000', '7'],
      [1234.5, 20000, 7],
    ],
    [
      ['20.000', '1.234.567'],
      [20000, 1234567],
    ],
    [
      ['1\u00a0234,5', "2'000", '0,125'],
      [1234.5, 2000, 0.125],
    ],
    [
      ['12,34,567', '1,000'],
      [1234567, 1000],
    ],
    [
      ['1.234', '5.678'],
      [1.234, 5.678],
    ],
    [
      ['1.5E+03', '2e-2', '.5', '+4.'],
      [1500, 0.02, 0.5, 4],
    ],
    [
      ['12.3%', '7 %', '0'],
      [0.123, 0.07, 0],
    ],
    [
      ['$1,200.50', '-$3', '($4.00)', '5'],
      [1200.5, -3, -4, 5],
    ],
    [
      ['12,5 €', '3 €'],
      [12.5, 3],
    ],
    [
      ['12 kg', '3.5kg'],
      [12, 3.5],
    ],
    [
      ['−3', '４２', '5-'],
      [-3, 42, -5],
    ],
    [
      ['1', 'NA', 'n/a', '?', '#N/A', '-', 'None', 'inf', ' '],
      [1, ...times(8, () => null)],
    ],
  ])('%j', async (cells, expected) =>
    expect(await readColumn(cells)).toMatchObject({ type: 'numeric', cells: expected }),
  );

  test('that fit either decimal mark are settled by the file, or by the user', async () => {
    await expect(readColumn(['1.234', '5'], {}, ';')).rejects.toThrow(/"1.234" on line 2.*1.234 or 1234.*decimal mark/);
    await expect(readColumn(['1,234', '5'], {}, '\t')).rejects.toThrow(/decimal mark/);
    const chosen = await readColumn(['1.234'], { decimal: ',' }, ';');
    expect(chosen.cells).toEqual([1234]);
    expect(chosen.notices).not.toMatch(/decimal mark/);
    expect((await readColumn(['1.234'], { decimal: '.' }, ';')).cells).toEqual([1.234]);
    const { cells, notices } = await read('a;b\n0,5;1.234\n2,5;7');
    expect(cells[0]).toEqual([0.5, 1234]);
    expect(notices).toMatch(/"1.234" on line 2, read as 1234/);
  });

  test('with a rare stray word have a missing value, and say so', async () => {
    const { type, summary, notices } = await readColumn([...times(100, (row) => row * 3), 'oops', 'NA']);
    expect([type, summary.missing]).toEqual(['numeric', 2]);
    expect(notices).toBe('"x" has 2 cells read as missing: "oops", "NA" (first on line 102).');
  });

  test.each([
    [['02134', '90210', '10001'], /leading zero/],
    [['12345678901234567890', '12345678901234567891'], /more digits/],
    [['$5', '€5'], /mixes units/],
    [['5%', '7'], /bare numbers/],
    [[...times(97, (row) => `${row % 3}`), '3+', '3+', '3+'], /"3\+" on line 99 recurs/],
    [['1.50', '1.5', '2', 'low', 'high'], /2 cells of other text/],
  ])('that are not quantities keep their spelling: %#', async (cells, notice) => {
    const column = await readColumn(cells);
    expect(column).toMatchObject({ type: 'categorical', cells });
    expect(column.notices).toMatch(notice);
  });

  test('that change their nature at row 500,000 are still right', async () => {
    const late = times(50, (row) => `A${row},007,0.1,${row}.5\n`).join('');
    const { table, types } = await read(`a,b,c,d\n${'1.50,7,3,2.125\n'.repeat(500_000)}${late}`);
    expect(types).toEqual(['categorical', 'categorical', 'numeric', 'numeric']);
    const cells = cellsOf(table);
    expect(cells.slice(499_999, 500_001)).toEqual([
      ['1.50', '7', 3, 2.125],
      ['A0', '007', 0.1, 0.5],
    ]);
  });
});

describe('dates', () => {
  const JANUARY_31 = Date.UTC(2024, 0, 31);
  test.each([
    '2024-01-31',
    '2024/1/31',
    '31/01/2024',
    '1/31/2024',
    '31.01.2024',
    '1/31/24',
    '31 Jan 2024',
    '31-Jan-24',
    'January 31st, 2024',
    'Wed, 31 Jan 2024 00:00:00 GMT',
    '2024-01-31T01:30:00.000+01:30',
    '1/31/2024 12:00 AM',
  ])('%s', async (text) => expect(await readColumn([text])).toMatchObject({ type: 'date', cells: [JANUARY_31] }));

  test('take the order that any of them shows', async () => {
    expect((await readColumn(['01/02/2024', '13/02/2024'])).cells[0]).toBe(Date.UTC(2024, 1, 1));
    expect((await readColumn(['01/02/2024', '02/13/2024'])).cells[0]).toBe(Date.UTC(2024, 0, 2));
  });

  test('are never swapped on a guess', async () => {
    await expect(readColumn(['01/02/2024', '03/04/2024'])).rejects.toThrow(/"01\/02\/2024" on line 2.*date order/);
    await expect(readColumn(['13/02/2024', '02/13/2024'])).rejects.toThrow(/day first.*month first/);
    expect((await readColumn(['01/02/2024'], { dateOrder: 'month-first' })).cells).toEqual([Date.UTC(2024, 0, 2)]);
  });

  test('that do not exist are missing, and version numbers are no dates', async () => {
    expect((await readColumn(['2024-01-31', '2024-02-29', '2023-02-29', '2023-03-01'])).cells[2]).toBeNull();
    expect((await readColumn(['1.2.10', '1.3.11'])).type).toBe('categorical');
  });
});

describe('categories', () => {
  test.each([
    [
      ['DE', 'NA', 'FR'],
      ['DE', 'FR', 'NA'],
    ],
    [
      ['EMEA', 'NA', 'APAC'],
      ['APAC', 'EMEA', 'NA'],
    ],
    [
      ['rent', 'NA', 'owner', '?'],
      ['owner', 'rent'],
    ],
    [
      ['YES', 'NA', 'NO'],
      ['NO', 'YES'],
    ],
    [
      ['Attached', 'None', 'unknown'],
      ['Attached', 'None', 'unknown'],
    ],
    [['None', 'None'], ['None']],
    [
      ['b10', 'B3', 'b2', 'é', 'f'],
      ['b2', 'B3', 'b10', 'é', 'f'],
    ],
    [
      ['é', 'e\u0301', ' é\0', '__proto__'],
      ['__proto__', 'é'],
    ],
  ])('of %j are %j in any row order', async (cells, levels) => {
    expect((await readColumn(cells)).levels).toEqual(levels);
    expect((await readColumn(cells.toReversed())).levels).toEqual(levels);
  });

  test('that differ only in case are kept apart and pointed out', async () => {
    expect((await readColumn(['yes', 'Yes', 'no'])).notices).toMatch(
      /only in letter case, spaces or punctuation: "yes", "Yes"/,
    );
  });

  test('become text where nearly every row has its own', async () => {
    expect((await readColumn(times(30, (row) => `name ${row}`))).type).toBe('text');
    expect((await readColumn(times(300, (row) => `town ${row % 100}`))).type).toBe('categorical');
  });
});

test('the user can choose a type', async () => {
  const as = (type, cells, order?) => readColumn(cells, { columns: [{ name: 'X', type, order }] });
  expect((await as('categorical', ['10', '-2', '9', '-10'])).levels).toEqual(['-10', '-2', '9', '10']);
  expect((await as('numeric', ['007', 'a', 'b'])).cells).toEqual([7, null, null]);
  expect((await as('ordinal', ['M', 'L', 'S', 'XL'], ['S', 'M', 'XS'])).levels).toEqual(['S', 'M', 'L', 'XL']);
  expect((await as('date', ['20240131', '45322'])).cells).toEqual(times(2, () => Date.UTC(2024, 0, 31)));
  expect((await readColumn(['1'], { columns: [{ name: 'gone', type: 'text' }] })).notices).toMatch(/"gone"/);
});

test('identifiers are marked, and measurements never', async () => {
  const rows = times(30, (row) => [row, row + 7, row + 1, 1990 + row, 1000 + row * row, row % 5, row + 0.5].join());
  const { summary } = await read([',CustomerID,day,year,paid,shop_id,index', ...rows].join('\n'));
  expect(summary.columns.filter(({ identifier }) => identifier).map(({ name }) => name)).toEqual([
    'Column 1',
    'CustomerID',
  ]);
});

test('a summary agrees with R', async () => {
  // x <- c(2, 4, 4, 4, 5, 5, 7, 9); sd(x); quantile(x)
  const { summary } = await readColumn([9, 2, 4, 4, '', 4, 5, 5, 7]);
  expect(summary).toMatchObject({
    missing: 1,
    distinct: 5,
    numbers: { min: 2, max: 9, mean: 5, quartiles: [4, 4.5, 5.5] },
  });
  expect(summary.numbers.deviation).toBeCloseTo(Math.sqrt(32 / 7), 12);
  expect(summary.numbers.histogram).toEqual([1, 0, 3, 2, 0, 1, 0, 1]);
  expect((await readColumn(['1e308', '1.5e308'])).summary.numbers.mean).toBe(1.25e308);
});

test('reading can be cancelled', async () => {
  const stop = () => {
    throw new Cancelled();
  };
  await expect(readTable({ path: fileOf('a,b\n1,2\n'), options: {} }, stop)).rejects.toBeInstanceOf(Cancelled);
});

describe('a file read like another', () => {
  const like = [
    { name: 'Size', type: 'numeric', levels: [] },
    { name: 'zip', type: 'categorical', levels: ['007', '12', 'NA', 'true'] },
  ];
  const readLike = (content) => readTableLike({ path: fileOf(content), options: {} }, like, () => {});

  test('has its columns, types and levels, with new levels after them', async () => {
    const { table } = await readLike('extra, ZIP ,size\nx,12,007\nx,7,2\nx,NA,NA\nx,TRUE,4\nx,5,5');
    expect(cellsOf(table)).toEqual([
      [7, '12'],
      [2, '007'],
      [null, 'NA'],
      [4, 'true'],
      [5, '5'],
    ]);
    expect(table.columns[1].levels).toEqual([...like[1].levels, '5']);
    const { column, count, names } = withoutNewLevels(table.columns[1], 4);
    expect([count, names, featureOf(column).levels, column.blocks[0][4]]).toEqual([1, ['5'], 4, NaN]);
  });

  test('is refused where a column is absent or holds something else', async () => {
    await expect(readLike('Sise,zip\n1,12')).rejects.toThrow(/no column "Size". Did you mean "Sise"/);
    await expect(readLike('Size,zip\nS,12\nM,12\nL,12')).rejects.toThrow(/should hold numbers.*"S" on line 2/);
  });
});
