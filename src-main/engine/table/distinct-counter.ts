import { EXACT_DISTINCT } from '$shared/table';
import type { Distinct } from './distinct';
import { sortedNumbers } from './sort';

const number = new Float64Array(1);
const words = new Int32Array(number.buffer);

function hashOf(value: number): number {
  number[0] = value;
  let hash = Math.imul(words[1] ^ (words[1] >>> 15), 0x9e3779b1) ^ words[0];
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/**
 * Counts different numbers in bounded memory, exactly up to `EXACT_DISTINCT` of them. Each time there are more, it goes
 * on with the half that their hashes pick (adaptive sampling; Flajolet 1990), which is off by about 0.5%. The order of
 * the numbers plays no part.
 */
export class DistinctCounter {
  /** A free slot has NaN, and a count of 0. */
  private values = new Float64Array(1024).fill(NaN);
  private counts = new Int32Array(1024);
  private size = 0;
  private halvings = 0;

  get count(): number {
    return this.size * 2 ** this.halvings;
  }

  /** Missing cells are left out. */
  addAll(cells: Float64Array): void {
    for (let i = this.countKnown(cells, 0); i < cells.length; i = this.countKnown(cells, i + 1))
      this.add(cells[i] + 0, 1);
  }

  /** Goes on from `start` up to the first cell that has to be added, and returns its place. */
  private countKnown(cells: Float64Array, start: number): number {
    const { values, counts, halvings } = this;
    const mask = values.length - 1;
    for (let i = start; i < cells.length; i++) {
      // Adding 0 makes -0 into 0, which has other bits.
      const value = cells[i] + 0;
      const hash = hashOf(value);
      if (value !== value || Math.clz32(hash) < halvings) continue;
      let slot = hash & mask;
      for (; values[slot] !== value; slot = (slot + 1) & mask) if (counts[slot] === 0) return i;
      counts[slot]++;
    }
    return cells.length;
  }

  add(value: number, times: number): void {
    const hash = hashOf(value);
    if (Math.clz32(hash) < this.halvings) return;
    const slot = this.slotOf(value, hash);
    if ((this.counts[slot] += times) > times) return;
    this.values[slot] = value;
    if (2 * ++this.size > this.values.length) this.makeRoom();
  }

  /** The numbers and their counts, unless there were too many. */
  exact(): Distinct | null {
    if (this.halvings > 0) return null;
    const values = sortedNumbers(this.values);
    return { values, counts: this.countsOf(values) };
  }

  private countsOf(values: Float64Array): Int32Array {
    const counts = new Int32Array(values.length);
    for (let i = 0; i < values.length; i++) counts[i] = this.counts[this.slotOf(values[i], hashOf(values[i]))];
    return counts;
  }

  private slotOf(value: number, hash: number): number {
    const { values, counts } = this;
    const mask = values.length - 1;
    let slot = hash & mask;
    while (counts[slot] > 0 && values[slot] !== value) slot = (slot + 1) & mask;
    return slot;
  }

  private makeRoom(): void {
    const { values, counts } = this;
    const full = this.size > EXACT_DISTINCT;
    if (full) this.halvings++;
    this.values = new Float64Array(full ? values.length : Math.min(2 * EXACT_DISTINCT, 8 * values.length)).fill(NaN);
    this.counts = new Int32Array(this.values.length);
    this.size = 0;
    for (let slot = 0; slot < values.length; slot++) if (counts[slot] > 0) this.add(values[slot], counts[slot]);
  }
}
