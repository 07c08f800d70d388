// An entry is the blocks' bytes in any order, then a manifest that says where each lies, then the manifest's length and hash.
import { createHash } from 'node:crypto';
import { fstatSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import type { TableSummary } from '$shared/table';
import type { BlockFile, StoredBlock } from '../../engine/table/stored';
import { withBlocks, type Table } from '../../engine/table/table';
import { disk } from './disk';

export interface Loaded {
  table: Table;
  summary: TableSummary;
}

const LENGTH_BYTES = 6;
const TRAILER_BYTES = LENGTH_BYTES + 32;

const sealOf = (state: string, manifest: Buffer): Buffer =>
  createHash('sha256').update(state).update(manifest).digest();

const inFile = (table: Table, file: BlockFile | null): Table =>
  withBlocks(table, (block) => ({ ...block, file }) as StoredBlock);

/** All of the table's blocks have to lie in the file. Nothing may be added to it afterwards. */
export function finishEntry(file: BlockFile, state: string, loaded: Loaded): void {
  const manifest = serialize({ ...loaded, table: inFile(loaded.table, null) });
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUIntLE(manifest.length, 0, LENGTH_BYTES);
  disk.append(file, Buffer.concat([manifest, length, sealOf(state, manifest)]));
}

/** Null if it was made from another state of the source, or is damaged. */
export function readEntry(file: BlockFile, state: string): Loaded | null {
  const end = fstatSync(file.descriptor).size - TRAILER_BYTES;
  if (end < 0) return null;
  const trailer = Buffer.alloc(TRAILER_BYTES);
  disk.read(file, end, trailer);
  const length = trailer.readUIntLE(0, LENGTH_BYTES);
  if (length > end) return null;
  const manifest = Buffer.alloc(length);
  disk.read(file, end - length, manifest);
  if (!sealOf(state, manifest).equals(trailer.subarray(LENGTH_BYTES))) return null;
  const loaded = deserialize(manifest) as Loaded;
  return { ...loaded, table: inFile(loaded.table, file) };
}
