import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharedArray } from '../../../src-main/engine/memory';
import { Random } from '../../../src-main/engine/random';
import { distinctValues, midpoint } from '../../../src-main/engine/table/distinct';
import { sortedNumbers } from '../../../src-main/engine/table/sort';
import { emptyBins, fillBins, placeThresholds } from '../../../src-main/engine/trees/binning';
import { datasetOf, inlineRun } from '../support';

async function binned(column, stride, learningRows?, sampleRows = 5000) {
  const { features, rows } = datasetOf([column], column.cells ?? column);
  const bins = emptyBins(features, stride);
  const codes = sharedArray('u8', rows.length * bins.count.length);
  await fillBins(
    bins,
    { features, rows, learningRows: learningRows ?? rows.length, sampleRows, fewestRows: 1, codes },
    new Random(1, 'bins'),
    inlineRun(),
  );
  return { bins, codes };
}

const cell = fc.oneof(
  fc.double({ noDefaultInfinity: true }),
  fc.integer({ min: -3, max: 30 }),
  fc.double({ min: 0, max: 1 }),
);

test('a cell is in the first bin whose threshold it does not pass, as scoring will have it', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(cell, { minLength: 1, maxLength: 300, size: 'max' }),
      fc.integer({ min: 3, max: 256 }),
      async (cells, stride) => {
        const { bins, codes } = await binned(cells, stride, Math.ceil(cells.length / 2));
        const thresholds = Array.from(bins.meaning.subarray(1, bins.count[0]));
        expect(bins.count[0]).toBeLessThanOrEqual(stride);
        expect(Array.from(codes)).toEqual(
          cells.map((value) => thresholds.findIndex((threshold) => value <= threshold) + 1),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('distinct values are those of a plain count', () => {
  fc.assert(
    fc.property(fc.oneof(fc.array(cell), fc.array(fc.integer({ min: -5, max: 5 }))), (cells) => {
      const expected = [...new Set(cells)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
      const { values, counts } = distinctValues(Float64Array.from(cells));
      expect(Array.from(values, (value) => value + 0)).toEqual(expected);
      expect(Array.from(counts)).toEqual(expected.map((value) => cells.filter((other) => other === value).length));
    }),
    { seed: 2 },
  );
});

test.each([1000, 30_000])('the radix sort agrees with the built-in one on %i numbers', (length) => {
  const random = new Random(1, 'sort');
  const kinds = [
    () => NaN,
    () => -0,
    () => 0,
    () => 1 + random.next() * 1e-7,
    () => -1e12 - random.below(1e6),
    () => Math.tan(7 * random.next()),
  ];
  const cells = Float64Array.from({ length }, () => kinds[random.below(kinds.length)]());
  expect(sortedNumbers(cells)).toEqual(cells.filter((value) => !Number.isNaN(value)).sort());
});

test('a midpoint parts neighbouring doubles', () => {
  for (const low of [1, 1 + 2 ** -52]) expect(midpoint(low, low + 2 ** -52)).toBe(low);
});

test('a very common value takes one bin, and leaves the others to the rest', () => {
  const cells = Float64Array.from({ length: 10_000 }, (_, i) => (i < 9000 ? 0 : i - 8999));
  const thresholds = placeThresholds(distinctValues(cells), 11, 1);
  expect([...thresholds]).toEqual([...Array.from({ length: 10 }, (_, i) => 100 * i + 0.5), Number.MAX_VALUE]);
});

test('a rare value that the sample misses still gets a bin', async () => {
  const { codes } = await binned(Array(5000).fill(0).with(1234, 1), 256, 5000, 50);
  expect([codes[0], codes[1234]]).toEqual([1, 2]);
});

test('every level of a large category gets a bin, in one of several columns', async () => {
  const cells = Array.from({ length: 1200 }, (_, row) => row % 600);
  const { bins, codes } = await binned({ levels: 600, cells }, 256);
  expect(Array.from(bins.count)).toEqual([256, 256, 91]);
  cells.forEach((level, row) => {
    const found = [0, 1, 2].filter((column) => codes[column * 1200 + row] > 0);
    expect(found.map((column) => bins.meaning[column * 256 + codes[column * 1200 + row]])).toEqual([level]);
  });
});
