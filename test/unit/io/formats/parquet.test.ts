import { describe, expect, test } from 'vitest';
import { previewTable } from '../../../../src-main/io/import/read-table';
import { times } from '../../numbers';
import { fileOf, read } from '../support';
import { parquet } from './files';
import { at, inOddTimeZone, open, refusal } from './support';

inOddTimeZone();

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

  test('is refused where a page lacks a size, which the library would read for ever', async () => {
    const column = { name: 'x', data: times(64, () => 1.5), type: 'DOUBLE', encoding: 'PLAIN' };
    const bytes = parquet([column], { codec: 'UNCOMPRESSED' });
    // The header's last field, the size of the repetition levels, gets the tag of an unknown one.
    bytes[bytes.indexOf(Buffer.of(0x15, 0, 0, 0, 0x80))] = 0x45;
    expect(await refusal(bytes)).toMatch(/header of a page/);
  });
});
