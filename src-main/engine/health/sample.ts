import { Random, scramble } from '../random';
import type { TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import { gather } from '../table/table';

const SAMPLE = { cells: 2 ** 21, fewestRows: 1000, mostRows: 10_000 };

/**
 * One row from each of some equal stretches; the more columns, the fewer. Evenly spaced rows could fall in step with
 * the table, as with one that has a row for each month.
 */
export function samplePlaces(rows: number, columns: number): Int32Array {
  const wanted = Math.max(SAMPLE.fewestRows, Math.min(SAMPLE.mostRows, Math.floor(SAMPLE.cells / columns)));
  const size = Math.min(rows, wanted);
  const random = new Random(0, 'health');
  const startOf = (stretch: number): number => Math.floor((stretch * rows) / size);
  return new Int32Array(size).map((_, i) => startOf(i) + random.below(startOf(i + 1) - startOf(i)));
}

export const sampleOf = (rows: Int32Array, columns: number): Int32Array =>
  samplePlaces(rows.length, columns).map((place) => rows[place]);

const RUNS = 8;

/** At most `most` of the rows, in a few unbroken runs, so that neighbours stay together and few blocks are read. */
export function runsOf(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  const length = Math.floor(most / RUNS);
  const sample = new Int32Array(length * RUNS);
  for (let run = 0; run < RUNS; run++) {
    const start = Math.floor((run * rows.length) / RUNS);
    sample.set(rows.subarray(start, start + length), run * length);
  }
  return sample;
}

/**
 * For each row, 53 bits that stand for its cells. `offsetOf` moves each column down by so many rows, which gives rows
 * of the same values that have nothing to do with each other.
 */
export function rowHashes(
  features: Pick<Feature, 'blocks'>[],
  rows: Int32Array,
  context: TaskContext,
  offsetOf: (feature: number) => number = () => 0,
): Float64Array {
  const count = rows.length;
  const cells = new Float64Array(count);
  const words = new Int32Array(cells.buffer);
  const [low, high] = [new Int32Array(count), new Int32Array(count)];
  features.forEach(({ blocks }, feature) => {
    gather(blocks, rows, cells);
    for (let i = 0, to = offsetOf(feature) % count; i < count; i++, to = to + 1 < count ? to + 1 : 0) {
      // No cell is infinite, and unlike NaN and zero, infinity has only one pattern of bits.
      cells[i] = cells[i] === cells[i] ? cells[i] + 0 : Infinity;
      const mixed = scramble(low[to] ^ words[2 * i + 1]);
      low[to] = (Math.imul(high[to] ^ words[2 * i], 0x9e3779b1) + mixed) | 0;
      high[to] = mixed + 1;
    }
    context.advance(0);
  });
  return cells.map((_, i) => (scramble(low[i]) >>> 0) * 2 ** 21 + (high[i] >>> 11));
}
