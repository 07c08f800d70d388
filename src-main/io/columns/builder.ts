import type { Cells as Numbers } from '../../engine/table/stored';
import { BLOCK_ROWS, packBlock, type Block } from '../../engine/table/table';
import type { Batch } from './sheet';
import type { Tally } from './tally';

const FIRST_ROOM = 256;

/** A growing list of numbers that starts as bytes and widens when it has to, which keeps wide tables small. */
class Cells {
  private array: Numbers = new Uint8Array(FIRST_ROOM);

  set(at: number, cell: number): void {
    if (at >= this.array.length) this.moveTo(this.array.constructor as typeof Float64Array, 2 ** (32 - Math.clz32(at)));
    this.array[at] = cell;
    if (this.array[at] === cell) return;
    this.moveTo(Math.fround(cell) === cell ? Float32Array : Float64Array, this.array.length);
    this.array[at] = cell;
  }

  /** A cell that was never set is 0. */
  copyTo(out: Float64Array): void {
    out.fill(0, this.array.length).set(this.array.subarray(0, out.length));
  }

  private moveTo(Kind: new (length: number) => Numbers, length: number): void {
    const array = new Kind(length);
    array.set(this.array);
    this.array = array;
  }
}

/** One block of a column whose type is not known yet. A cell has a number, or else 1 + its place in the tally. */
interface Draft {
  rows: number;
  numbers: Cells;
  codes: Cells | null;
}

/** Keeps the cells of a column until the tally of them all has said what they mean. */
export class ColumnBuilder {
  private readonly drafts: Draft[] = [];

  constructor(
    readonly place: number,
    readonly tally: Tally,
  ) {}

  add({ rows, lines }: Batch): void {
    const { place, tally, drafts } = this;
    let draft = drafts.at(-1);
    for (let i = 0; i < rows.length; i++) {
      if (!draft || draft.rows === BLOCK_ROWS) drafts.push((draft = { rows: 0, numbers: new Cells(), codes: null }));
      const cell = rows[i][place];
      const value = tally.number(cell);
      if (value === value) draft.numbers.set(draft.rows++, value);
      else (draft.codes ??= new Cells()).set(draft.rows++, 1 + tally.enter(cell, lines[i]));
    }
  }

  /** `values` has the cell for each entry of the tally. The drafts are given up, to make room for the blocks. */
  finish(values: Float64Array): Block[] {
    return this.drafts.splice(0).map((draft) => {
      const cells = scratch.cells.subarray(0, draft.rows);
      draft.numbers.copyTo(cells);
      if (draft.codes) {
        const codes = scratch.codes.subarray(0, draft.rows);
        draft.codes.copyTo(codes);
        for (let i = 0; i < codes.length; i++) if (codes[i] > 0) cells[i] = values[codes[i] - 1];
      }
      return packBlock(cells);
    });
  }
}

const scratch = { cells: new Float64Array(BLOCK_ROWS), codes: new Float64Array(BLOCK_ROWS) };
