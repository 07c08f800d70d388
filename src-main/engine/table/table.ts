import type { ColumnInfo } from '$shared/table';
import { ARRAY_KINDS, sharedCopy } from '../memory';
import { borrowedCells, readCells, storedCell, type Cells, type StoredBlock } from './stored';

const BLOCK_BITS = 16;
export const BLOCK_ROWS = 1 << BLOCK_BITS;

/**
 * Up to `BLOCK_ROWS` cells of one column, in shared memory or in a file. Every cell is a number: a level is its place
 * in the level list, a date is milliseconds since 1970 in UTC, and a missing cell is NaN. No cell is infinite.
 */
export type Block = Cells | StoredBlock;

export interface Column extends ColumnInfo {
  blocks: Block[];
}

export interface Table {
  rows: number;
  columns: Column[];
}

export function narrowestKind(cells: Float64Array): StoredBlock['kind'] {
  let bytes = true;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell === (cell & 255)) continue;
    bytes = false;
    if (cell === cell && Math.fround(cell) !== cell) return 'f64';
  }
  return bytes ? 'u8' : 'f32';
}

/** Copies one block's cells into the narrowest array that holds them exactly. */
export const packBlock = (cells: Float64Array): Cells => sharedCopy(narrowestKind(cells), cells);

export function toBlocks(cells: Float64Array): Cells[] {
  const blocks: Cells[] = [];
  for (let start = 0; start < cells.length; start += BLOCK_ROWS)
    blocks.push(packBlock(cells.subarray(start, start + BLOCK_ROWS)));
  return blocks;
}

export function cellAt(blocks: Block[], row: number): number {
  const block = blocks[row >>> BLOCK_BITS];
  return ArrayBuffer.isView(block) ? block[row & (BLOCK_ROWS - 1)] : storedCell(block, row & (BLOCK_ROWS - 1));
}

/** One block's cells, which are not to be changed. A block on disk is read into a new array. */
export function blockAt(blocks: Block[], index: number): Cells {
  const block = blocks[index];
  return ArrayBuffer.isView(block) ? block : readCells(block, 0, new ARRAY_KINDS[block.kind](block.length));
}

/** Copies one block's cells to the start of `out`, and returns that part. Unlike `blockAt`, it makes no garbage. */
export function readBlock(blocks: Block[], index: number, out: Float64Array): Float64Array {
  const block = blocks[index];
  const cells = out.subarray(0, block.length);
  if (ArrayBuffer.isView(block)) cells.set(block);
  else if (block.kind === 'f64') readCells(block, 0, cells);
  else cells.set(readCells(block, 0, borrowedCells(block.kind, block.length)));
  return cells;
}

export const withBlocks = ({ rows, columns }: Table, replace: (block: Block) => Block): Table => ({
  rows,
  columns: columns.map((column) => ({ ...column, blocks: column.blocks.map(replace) })),
});

export const isOnDisk = (blocks: Block[]): boolean => blocks.some((block) => !ArrayBuffer.isView(block));

/** A gap of this many rows takes longer to read than another read takes to begin. */
const SKIPPED_ROWS = 2048;

/** Gathers the run of `rows` from `start` that lies in this block, with one read, and returns its end. */
function gatherStored(block: StoredBlock, rows: Int32Array, start: number, out: Float64Array): number {
  const index = rows[start] >> BLOCK_BITS;
  let first = rows[start];
  let last = first;
  let end = start;
  for (; end < rows.length && rows[end] >> BLOCK_BITS === index && rows[end] - last < SKIPPED_ROWS; end++) {
    if (rows[end] < first) first = rows[end];
    if (rows[end] > last) last = rows[end];
  }
  const cells = readCells(block, first & (BLOCK_ROWS - 1), borrowedCells(block.kind, last - first + 1));
  for (let i = start; i < end; i++) out[i] = cells[rows[i] - first];
  return end;
}

/**
 * Reads the cells of `rows` into `out`. This is how a column reaches every hot loop, whatever its blocks' types. On
 * disk, it is quick only where the rows ascend.
 */
export function gather(
  blocks: Block[],
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length),
): Float64Array {
  for (let i = 0; i < rows.length;) {
    const index = rows[i] >> BLOCK_BITS;
    const block = blocks[index];
    if (!ArrayBuffer.isView(block)) i = gatherStored(block, rows, i, out);
    else for (; i < rows.length && rows[i] >> BLOCK_BITS === index; i++) out[i] = block[rows[i] & (BLOCK_ROWS - 1)];
  }
  return out;
}
