import { scramble } from '../random';
import type { TaskContext } from '../run';
import { BLOCK_ROWS, readBlock, type Table } from '../table/table';
import { blockCount } from './frame';

/** Rows are known by hashes of 95 bits. Among a billion rows, the chance that two share one is about 1 in 10^11. */
const WORDS = 3;
const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d];
/** A set has two slots for each row. */
const BYTES_PER_ROW = 2 * 4 * WORDS;

/** Fills `hashes` with those of a block's rows. No first word is 0, which marks an empty slot. */
function hashBlock({ columns }: Table, block: number, hashes: Int32Array, room: Float64Array): void {
  const bits = new Int32Array(room.buffer);
  hashes.fill(1);
  for (const { blocks } of columns) {
    const cells = readBlock(blocks, block, room);
    for (let i = 0; i < cells.length; i++) {
      // Zero and NaN each have more than one pattern of bits. No cell is infinite.
      cells[i] = cells[i] === cells[i] ? cells[i] + 0 : Infinity;
      for (let word = 0, at = WORDS * i; word < WORDS; word++, at++) {
        const half = Math.imul(scramble(hashes[at] ^ bits[2 * i]), MULTIPLIERS[word]);
        hashes[at] = scramble(half ^ bits[2 * i + 1]) + word + 1;
      }
    }
  }
  for (let at = 0; at < hashes.length; at += WORDS) hashes[at] |= 1;
}

/** Adds the hash at `at` to an open-addressed set, and tells whether it was new. */
function isNew(set: Int32Array, hashes: Int32Array, at: number): boolean {
  const [a, b, c] = [hashes[at], hashes[at + 1], hashes[at + 2]];
  let slot = ((b >>> 0) % (set.length / WORDS)) * WORDS;
  for (; set[slot] !== 0; slot = (slot + WORDS) % set.length)
    if (set[slot] === a && set[slot + 1] === b && set[slot + 2] === c) return false;
  set[slot] = a;
  set[slot + 1] = b;
  set[slot + 2] = c;
  return true;
}

/** Clears `kept` for each row that repeats an earlier kept one. Short of memory, each pass takes a share of the hashes. */
export function dropDuplicates(table: Table, kept: Uint8Array, context: TaskContext): void {
  const passes = Math.max(1, Math.ceil((2 * BYTES_PER_ROW * table.rows) / context.memory));
  const set = new Int32Array(WORDS * (2 * Math.ceil(table.rows / passes) + 1024));
  const room = new Float64Array(Math.min(BLOCK_ROWS, table.rows));
  const hashes = new Int32Array(WORDS * room.length);
  for (let pass = 0; pass < passes; pass++) {
    set.fill(0);
    for (let block = 0; block < blockCount(table); block++) {
      context.advance(0);
      hashBlock(table, block, hashes, room);
      const own = kept.subarray(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS);
      for (let i = 0; i < own.length; i++)
        if (own[i] && (hashes[WORDS * i + 2] >>> 0) % passes === pass) own[i] = +isNew(set, hashes, WORDS * i);
    }
  }
}
