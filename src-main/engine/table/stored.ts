// Blocks that lie in a file. The engine knows no files, so each thread is given a `Disk` when it starts.
import { ARRAY_KINDS } from '../memory';

export type Cells = Uint8Array | Float32Array | Float64Array;

/** A file that the whole process has open. It stays readable if another process deletes it. */
export interface BlockFile {
  /** Unlike a descriptor, it is never used again. */
  id: number;
  descriptor: number;
  /** For messages. */
  folder: string;
  /** Shared, and an array of one: the bytes given out so far, or -1 once the file is closed. */
  end: BigInt64Array;
}

export interface StoredBlock {
  file: BlockFile;
  offset: number;
  kind: 'u8' | 'f32' | 'f64';
  length: number;
}

export interface Disk {
  read(file: BlockFile, offset: number, into: ArrayBufferView): void;
  /** Returns the offset at which the bytes now lie. */
  append(file: BlockFile, bytes: ArrayBufferView): number;
}

let disk: Disk;

export const installDisk = (own: Disk): void => void (disk = own);

export const kindOf = (cells: Cells): StoredBlock['kind'] =>
  cells instanceof Uint8Array ? 'u8' : cells instanceof Float32Array ? 'f32' : 'f64';

export const storeCells = (file: BlockFile, cells: Cells): StoredBlock => ({
  file,
  offset: disk.append(file, cells),
  kind: kindOf(cells),
  length: cells.length,
});

/** Fills `into`, which is of the block's kind, with the cells from `start` on. */
export function readCells<Into extends Cells>({ file, offset }: StoredBlock, start: number, into: Into): Into {
  disk.read(file, offset + start * into.BYTES_PER_ELEMENT, into);
  return into;
}

let room = new ArrayBuffer(0);

/** Room that this thread uses again and again, so that going through a table on disk makes no garbage. */
export function borrowedCells(kind: StoredBlock['kind'], length: number): Cells {
  if (room.byteLength < 8 * length) room = new ArrayBuffer(8 * 2 ** (32 - Math.clz32(length - 1)));
  return new ARRAY_KINDS[kind](room, 0, length);
}

const PAGE_BITS = 9;
const PAGE_CELLS = 1 << PAGE_BITS;
const SLOT_BITS = 9;

/** Single cells are read by the page. Each page has one slot that it may be kept in. */
const pages = new Float64Array(PAGE_CELLS << SLOT_BITS);
const fileIn = new Float64Array(1 << SLOT_BITS).fill(-1);
const pageIn = new Float64Array(1 << SLOT_BITS);

export function storedCell(block: StoredBlock, place: number): number {
  const start = place & -PAGE_CELLS;
  // A cell takes at least a byte, so this lies within the block and no other page has it.
  const page = block.offset + start;
  const slot = Math.imul(page | 0, 0x9e3779b1) >>> (32 - SLOT_BITS);
  if (pageIn[slot] !== page || fileIn[slot] !== block.file.id) {
    const cells = borrowedCells(block.kind, Math.min(PAGE_CELLS, block.length - start));
    pages.set(readCells(block, start, cells), slot << PAGE_BITS);
    pageIn[slot] = page;
    fileIn[slot] = block.file.id;
  }
  return pages[(slot << PAGE_BITS) + place - start];
}
