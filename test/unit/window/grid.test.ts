import { describe, expect, test } from 'vitest';
import type { ColumnSummary } from '$shared/table';
import { inView, revealing, scrollScale } from '../../../src-renderer/components/scroll';
import { decimalsNeeded, formatCell, formatShare, formatStatistic } from '../../../src-renderer/data/values';

function columnOf(name: string, values: number[]): ColumnSummary {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.round(share * (sorted.length - 1))];
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const numbers = {
    min: at(0),
    max: at(1),
    mean,
    deviation: Math.hypot(...values.map((value) => value - mean)) / Math.sqrt(values.length - 1),
    quartiles: [at(0.25), at(0.5), at(0.75)] as [number, number, number],
    whole: values.every(Number.isInteger),
    histogram: [],
  };
  return { name, type: 'numeric', missing: 0, distinct: values.length, identifier: false, numbers };
}

function cells(name: string, values: number[]) {
  const column = columnOf(name, values);
  return values.map((value) => formatCell(column, value, decimalsNeeded(column, values)));
}

describe('numbers in the grid', () => {
  test.each([
    ['price', [1.5, 2, 12500.25], ['1.50', '2.00', '12,500.25']],
    ['built', [1961, 2009], ['1961', '2009']],
    ['ZipCode', [10001, 94110], ['10001', '94110']],
    ['paid', [10001, 94110], ['10,001', '94,110']],
    ['latitude', [42.054035, 42.053014, 42.05], ['42.054035', '42.053014', '42.050000']],
    ['ratio', [1 / 3, 2 / 3, 1], ['0.333333', '0.666667', '1.000000']],
    ['p', [1e-30, 0, 0.5, 0.25, 1], ['1.00e-30', '0.000000', '0.500000', '0.250000', '1.000000']],
  ])('%s', (name, values, expected) => expect(cells(name, values)).toEqual(expected));

  test('a mean keeps the digits that vary', () => {
    expect(formatStatistic(columnOf('latitude', [42.01, 42.03, 42.06]), 42.0333333)).toBe('42.0333');
  });

  test('a few missing cells are not rounded to none', () => {
    expect([0, 1e-5, 0.25, 0.99999, 1].map(formatShare)).toEqual(['0%', '<0.1%', '25.0%', '>99.9%', '100%']);
  });
});

describe('scrolling', () => {
  test.each([10, 1000, 20_000_000])('the end of the scroll bar shows the last of %i rows', (rows) => {
    const { height, ratio } = scrollScale(26 * rows, 500);
    expect(height).toBeLessThan(2 ** 23);
    expect(inView(Math.round(Math.max(0, height - 500) * ratio), 500, 26, rows).at(-1)).toBe(rows - 1);
  });

  test('revealing a row moves the view no further than it must', () => {
    expect([2, 12, 30].map((row) => revealing(100, 50, 10, row))).toEqual([20, 100, 260]);
  });
});
