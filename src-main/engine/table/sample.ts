import { sharedArray } from '../memory';
import type { Random } from '../random';

/** At most `most` of the rows, evenly spaced, so that a sorted table is covered from end to end. */
export function spacedRows(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  const sample = sharedArray('i32', most);
  for (let i = 0; i < most; i++) sample[i] = rows[Math.floor(((i + 0.5) * rows.length) / most)];
  return sample;
}

/** As `spacedRows`, but each is drawn from its stretch, so that rows which repeat a pattern are not all taken alike. */
export function drawnRows(rows: Int32Array, most: number, random: Random): Int32Array {
  if (rows.length <= most) return rows;
  const sample = sharedArray('i32', most);
  const startOf = (stretch: number): number => Math.floor((stretch * rows.length) / most);
  for (let i = 0; i < most; i++) sample[i] = rows[startOf(i) + random.below(startOf(i + 1) - startOf(i))];
  return sample;
}

/** `filter` without a copy: `rows` is overwritten. */
export function narrowRows(rows: Int32Array, keeps: (row: number) => boolean): Int32Array {
  let kept = 0;
  for (let i = 0; i < rows.length; i++) if (keeps(rows[i])) rows[kept++] = rows[i];
  return rows.subarray(0, kept);
}
