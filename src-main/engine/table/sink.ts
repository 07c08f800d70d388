import { InputError } from '$shared/errors';
import { sharedCopy } from '../memory';
import { borrowedCells, storeCells, type BlockFile } from './stored';
import { narrowestKind, packBlock, type Block } from './table';

/** Where finished blocks go: to memory while there is room, and then to a file. It is plain data, for any threads at once. */
export interface BlockSink {
  /** Shared, and an array of one: the bytes of memory that are left. */
  room: BigInt64Array;
  /** Or else why there is none. */
  file: BlockFile | { failure: string };
}

/** Copies up to `BLOCK_ROWS` cells into a block of the narrowest exact type. Without a sink it stays in memory. */
export function keepBlock(cells: Float64Array, sink?: BlockSink): Block {
  if (!sink) return packBlock(cells);
  const kind = narrowestKind(cells);
  const narrow = borrowedCells(kind, cells.length);
  const bytes = BigInt(narrow.byteLength);
  if (Atomics.sub(sink.room, 0, bytes) >= bytes) return sharedCopy(kind, cells);
  if ('failure' in sink.file) throw new InputError(sink.file.failure);
  if (kind === 'f64') return storeCells(sink.file, cells);
  narrow.set(cells);
  return storeCells(sink.file, narrow);
}
