import type { ColumnInfo } from '$shared/table';
import { sharedCopy } from '../memory';

const BLOCK_BITS = 16;
export const BLOCK_ROWS = 1 << BLOCK_BITS;

/**
 * Up to `BLOCK_ROWS` cells of one column, in shared memory. Every cell is a number: a level is its place in the level
 * list, a date is milliseconds since 1970 in UTC, and a missing cell is NaN. No cell is infinite.
 */
export type Block = Uint8Array | Float32Array | Float64Array;

export interface Column extends ColumnInfo {
  blocks: Block[];
}

export interface Table {
  rows: number;
  columns: Column[];
}

/** Copies one block's cells into the narrowest array that holds them exactly. */
export function packBlock(cells: Float64Array): Block {
  let bytes = true;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell === (cell & 255)) continue;
    bytes = false;
    if (cell === cell && Math.fround(cell) !== cell) return sharedCopy('f64', cells);
  }
  return bytes ? sharedCopy('u8', cells) : sharedCopy('f32', cells);
}

export function toBlocks(cells: Float64Array): Block[] {
  const blocks: Block[] = [];
  for (let start = 0; start < cells.length; start += BLOCK_ROWS)
    blocks.push(packBlock(cells.subarray(start, start + BLOCK_ROWS)));
  return blocks;
}

export const cellAt = (blocks: Block[], row: number): number => blocks[row >>> BLOCK_BITS][row & (BLOCK_ROWS - 1)];

/** Reads the cells of `rows` into `out`. This is how a column reaches every hot loop, whatever its blocks' types. */
export function gather(
  blocks: Block[],
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length),
): Float64Array {
  for (let i = 0; i < rows.length;) {
    const index = rows[i] >> BLOCK_BITS;
    const block = blocks[index];
    for (; i < rows.length && rows[i] >> BLOCK_BITS === index; i++) out[i] = block[rows[i] & (BLOCK_ROWS - 1)];
  }
  return out;
}
