import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { read } from '../support';
import { at, inOddTimeZone, refusal } from './support';

inOddTimeZone();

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
