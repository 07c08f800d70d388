import { sharedArray } from '../memory';

/** At most `most` of the rows, evenly spaced, so that a sorted table is covered from end to end. */
export function spacedRows(rows: Int32Array, most: number): Int32Array {
  if (rows.length <= most) return rows;
  const sample = sharedArray('i32', most);
  for (let i = 0; i < most; i++) sample[i] = rows[Math.floor(((i + 0.5) * rows.length) / most)];
  return sample;
}
