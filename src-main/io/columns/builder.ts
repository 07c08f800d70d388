import { ARRAY_KINDS, sharedArray } from '../../engine/memory';
import { narrowestKind } from '../../engine/table/table';
import { DRAFT_KINDS, FIELDS, type Draft, type Findings } from './draft';
import { readAs } from './interpret';
import type { FileContext, Plan } from './plan';
import type { Batch } from './sheet';
import { CellSorter, rowsOf } from './tally';

/** What it takes to draft any run of rows. */
export interface Drafting {
  plans: Plan[];
  context: FileContext;
  /** For each plan, 1 if the rows above have shown the decimal mark. */
  markShown: Uint8Array;
}

let room = new Float64Array(0);

const aligned = (bytes: number): number => 8 * Math.ceil(bytes / 8);

/** Takes the cells of a run of rows, before their columns' types are known. A thread fills one builder at a time. */
export class DraftBuilder {
  rows = 0;
  /** Plan after plan, `capacity` for each. A plain number may be put here directly, if its column's tally would take it. */
  readonly numbers: Float64Array;
  readonly tallies: CellSorter[];
  private readonly codes: (Int32Array | null)[];

  constructor(
    readonly drafting: Drafting,
    readonly capacity: number,
  ) {
    const { plans, context, markShown } = drafting;
    if (room.length < capacity * plans.length) room = new Float64Array(Math.ceil(1.2 * capacity * plans.length));
    this.numbers = room;
    this.tallies = plans.map(({ asText }, column) => new CellSorter(context.decimal, asText, markShown[column] === 1));
    this.codes = plans.map(() => null);
  }

  set(column: number, row: number, cell: string, line: number): void {
    const tally = this.tallies[column];
    const value = tally.number(cell);
    // Adding 0 drops the sign of -0, which only some kinds of block could keep.
    this.numbers[column * this.capacity + row] = value === value ? value + 0 : 0;
    if (value !== value) (this.codes[column] ??= new Int32Array(this.capacity))[row] = 1 + tally.enter(cell, line);
  }

  add({ rows, lines }: Batch): void {
    this.drafting.plans.forEach(({ place }, column) => {
      for (let i = 0; i < rows.length; i++) this.set(column, this.rows + i, rows[i][place], lines[i]);
    });
    this.rows += rows.length;
  }

  /** Packs the cells, into `spare` if that is large enough. */
  finish(spare?: Uint8Array): { draft: Draft<Uint8Array>; findings: Findings } {
    const { rows, tallies, codes } = this;
    tallies.forEach((_, column) => this.settle(column));
    const layout = sharedArray('i32', FIELDS * tallies.length);
    let size = 0;
    tallies.forEach((_, column) => {
      const kind = narrowestKind(this.numbersOf(column));
      const end = size + aligned(rows * ARRAY_KINDS[kind].BYTES_PER_ELEMENT);
      layout.set([DRAFT_KINDS.indexOf(kind), size, codes[column] ? end : -1], FIELDS * column);
      size = end + (codes[column] ? aligned(4 * rows) : 0);
    });
    const fits = spare && spare.buffer.byteLength >= size;
    const buffer = fits ? spare.buffer : new SharedArrayBuffer(spare ? 2 * size : size);
    tallies.forEach((_, column) => {
      const [kind, numbersAt, codesAt] = layout.subarray(FIELDS * column, FIELDS * (column + 1));
      new ARRAY_KINDS[DRAFT_KINDS[kind]](buffer as ArrayBuffer, numbersAt, rows).set(this.numbersOf(column));
      if (codesAt >= 0) new Int32Array(buffer, codesAt, rows).set(codes[column]!.subarray(0, rows));
    });
    return { draft: { rows, layout, bytes: new Uint8Array(buffer, 0, size) }, findings: this.findings() };
  }

  private numbersOf(column: number): Float64Array {
    return this.numbers.subarray(column * this.capacity, column * this.capacity + this.rows);
  }

  /** Where the meaning of a column's texts is known already, they become numbers at once. */
  private settle(column: number): void {
    const { settled, name, choice } = this.drafting.plans[column];
    const codes = this.codes[column];
    if (!settled || !codes) return;
    const { entries } = this.tallies[column];
    const tally = { ...settled.witnesses, entries: entries.concat(settled.witnesses.entries) };
    const { values } = readAs({ ...choice, name, type: settled.type }, tally, this.drafting.context);
    const numbers = this.numbersOf(column);
    for (let row = 0; row < this.rows; row++) if (codes[row] > 0) numbers[row] = values[codes[row] - 1] + 0;
    this.codes[column] = null;
    entries.length = 0;
  }

  private findings(): Findings {
    const { tallies } = this;
    const entries = tallies.flatMap((tally) => tally.entries);
    return {
      plainRows: Int32Array.from(tallies, ({ entries }) => this.rows - rowsOf(entries)),
      largest: Float64Array.from(tallies, (_, column) => largestOf(this.numbersOf(column))),
      markShown: Uint8Array.from(tallies, ({ markShown }) => +markShown),
      entries: Int32Array.from(tallies, ({ entries }) => entries.length),
      texts: entries.map(({ text }) => text),
      rows: entries.map(({ rows }) => rows),
      firstLines: entries.map(({ firstLine }) => firstLine),
    };
  }
}

function largestOf(numbers: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < numbers.length; i++) if (Math.abs(numbers[i]) > largest) largest = Math.abs(numbers[i]);
  return largest;
}
