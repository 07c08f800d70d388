import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src-main/engine/random';
import { weightedQuantile } from '../../../src-main/engine/table/quantile';
import { Sampler } from '../../../src-main/engine/validation/resample';

test('a weighted quantile is that of the rows written out as often as their weights say', () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: -9, max: 9 }), fc.integer({ min: 1, max: 4 })), {
    minLength: 1,
    maxLength: 40,
  });
  fc.assert(
    fc.property(rows, fc.constantFrom(0.01, 0.25, 0.5, 0.9, 0.999), (pairs, share) => {
      const copies = pairs.flatMap(([value, weight]) => Array(weight).fill(value)).sort((a, b) => a - b);
      const [values, weights] = [0, 1].map((part) => Float64Array.from(pairs, (pair) => pair[part]));
      expect(weightedQuantile(values, weights, share)).toBe(copies[Math.ceil(share * copies.length) - 1]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a weighted bootstrap draws rows in proportion to their weights', () => {
  const random = new Random(1, 'draws');
  const sampler = new Sampler(5, Float64Array.of(1, 5, 7, 7.5, 10));
  const totals = Array(5).fill(0);
  for (let i = 0; i < 4000; i++) {
    sampler.draw(random).counts.forEach((count, row) => (totals[row] += count / 2000));
  }
  [1, 4, 2, 0.5, 2.5].forEach((weight, row) => expect(Math.abs(totals[row] - weight)).toBeLessThan(0.1));
});
