import { randomUUID } from 'node:crypto';
import { openSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ARRAY_KINDS } from '../../engine/memory';
import type { BlockFile } from '../../engine/table/stored';
import { BLOCK_ROWS } from '../../engine/table/table';
import { blockFile, closeFile, disk } from '../cache/disk';
import { failedTo } from '../files';

export const DRAFT_KINDS = ['u8', 'f32', 'f64'] as const;
export const FIELDS = 3;

interface Spilled {
  file: BlockFile;
  offset: number;
}

/** A run of rows whose types are not known yet. A cell has a number, or else a code: 1 + its place in its column's tally. */
export interface Draft<Bytes = Uint8Array | Spilled> {
  rows: number;
  /** For each column: the kind of its numbers, the byte at which they start, and that of its codes or -1. */
  layout: Int32Array;
  bytes: Bytes;
}

/** The tallies of a draft's columns, in flat lists, which cross between threads quickly. */
export interface Findings {
  plainRows: Int32Array;
  largest: Float64Array;
  markShown: Uint8Array;
  /** How many of the following each column has. */
  entries: Int32Array;
  texts: string[];
  rows: number[];
  firstLines: number[];
}

/** Changes the codes of a column to stand for the given places in another tally. */
export function recode({ rows, layout, bytes }: Draft<Uint8Array>, column: number, places: Int32Array): void {
  const codes = new Int32Array(bytes.buffer, layout[FIELDS * column + 2], rows);
  for (let row = 0; row < rows; row++) if (codes[row] > 0) codes[row] = 1 + places[codes[row] - 1];
}

/** Keeps drafts in memory while there is `room`, and then in a file without a name, which no crash can leave behind. */
export class DraftStore {
  readonly drafts: Draft[] = [];
  /** The memory of drafts that went to the file, to be filled again. */
  readonly spares: Uint8Array[] = [];
  private file?: BlockFile;

  /** The `reserve` of memory is used only where the disk refuses. */
  constructor(
    private room: number,
    private readonly folder: string,
    private reserve = 0,
  ) {}

  keep(draft: Draft<Uint8Array>): void {
    this.room -= draft.bytes.length;
    if (this.room >= 0) return void this.drafts.push(draft);
    try {
      const file = (this.file ??= this.openFile());
      this.drafts.push({ ...draft, bytes: { file, offset: disk.append(file, draft.bytes) } });
      this.spares.push(draft.bytes);
    } catch (error) {
      if ((this.reserve -= draft.bytes.length) < 0) throw error;
      this.drafts.push(draft);
    }
  }

  close(): void {
    if (this.file) closeFile(this.file);
  }

  private openFile(): BlockFile {
    const path = join(this.folder, `coppice-${randomUUID()}.draft`);
    try {
      const descriptor = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
      return blockFile(descriptor, this.folder);
    } catch (error) {
      return failedTo('write', this.folder)(error);
    }
  }
}

const block = new Float64Array(BLOCK_ROWS);
const fetched = new ArrayBuffer(8 * BLOCK_ROWS);

/** Some of a draft's numbers or codes, which last until the next are asked for. */
function stretch(
  { bytes }: Draft,
  kind: 'u8' | 'f32' | 'f64' | 'i32',
  at: number,
  start: number,
  length: number,
): ArrayLike<number> {
  const Kind = ARRAY_KINDS[kind];
  const from = at + start * Kind.BYTES_PER_ELEMENT;
  if (ArrayBuffer.isView(bytes)) return new Kind(bytes.buffer as ArrayBuffer, from, length);
  const cells = new Kind(fetched, 0, length);
  disk.read(bytes.file, bytes.offset + from, cells);
  return cells;
}

/** A column's cells, a block at a time in the same array. `values` has the cell for each entry of its tally. */
export function* blocksOf(drafts: Draft[], column: number, values: Float64Array): Generator<Float64Array> {
  let filled = 0;
  for (const draft of drafts) {
    const [kind, numbersAt, codesAt] = draft.layout.subarray(FIELDS * column, FIELDS * (column + 1));
    for (let start = 0; start < draft.rows;) {
      const length = Math.min(draft.rows - start, BLOCK_ROWS - filled);
      block.set(stretch(draft, DRAFT_KINDS[kind], numbersAt, start, length), filled);
      if (codesAt >= 0) decode(stretch(draft, 'i32', codesAt, start, length), values, filled);
      start += length;
      filled = (filled + length) % BLOCK_ROWS;
      if (filled === 0) yield block;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

function decode(codes: ArrayLike<number>, values: Float64Array, offset: number): void {
  for (let i = 0; i < codes.length; i++) if (codes[i] > 0) block[offset + i] = values[codes[i] - 1] + 0;
}
