import type { DraftBuilder } from '../columns/builder';
import { POWERS_OF_TEN } from '../columns/numbers';
import type { RowReader } from './rows';

const NEWLINE = 10;
const QUOTE = 34;
const MINUS = 45;
const ZERO = 48;
const NINE = 57;
/** Whole numbers of this many digits are exact. */
const MOST_DIGITS = 15;

let room = new Uint16Array(0);

/** An array is read faster than a string. It lasts until the next is asked for. */
function codesOf(text: string): Uint16Array {
  if (room.length < text.length) room = new Uint16Array(Math.ceil(1.2 * text.length));
  Buffer.from(room.buffer).write(text, 'utf16le');
  return room;
}

/**
 * A short cut for ordinary lines without quotes, which makes no strings of their plain numbers. It gives what
 * `RowReader` and `DraftBuilder.add` would, and leaves them any line that it is not sure of.
 */
export class PlainLines {
  private readonly codes: Uint16Array;
  private readonly separator: number;
  private readonly mark: number;
  /** For each place in a line, its column in the builder, or -1. */
  private readonly columns: Int32Array;
  /** For each place, which numbers its tally would take as they are: 0 none, 1 whole ones, 2 all. */
  private readonly takes: Uint8Array;
  /** The place, start and end of each cell of the line that is left to its tally. */
  private readonly others: Int32Array;
  private otherCount = 0;
  private readonly usable: boolean;

  constructor(
    private readonly reader: RowReader,
    private readonly builder: DraftBuilder,
    private readonly text: string,
  ) {
    this.codes = codesOf(text);
    const { header, dialect } = reader.layout;
    const { plans } = builder.drafting;
    this.separator = dialect.separator.charCodeAt(0);
    this.mark = dialect.decimal === dialect.separator ? -1 : dialect.decimal.charCodeAt(0);
    this.columns = new Int32Array(header.length).fill(-1);
    this.takes = new Uint8Array(header.length).fill(2);
    this.others = new Int32Array(3 * header.length);
    plans.forEach(({ place }, column) => {
      this.columns[place] = column;
      this.review(place);
    });
    this.usable = !/[\d-]/.test(dialect.separator) && plans.every(({ place }, at) => this.columns[place] === at);
  }

  /** Takes lines from `start` for as long as it can, and returns where it stopped. */
  read(start: number): number {
    if (!this.usable || !this.reader.isSteady) return start;
    const { builder, reader, others, text } = this;
    for (let end; start < text.length && (end = this.scan(start)) >= 0; start = end) {
      if (!this.isOrdinary()) break;
      for (let i = 0; i < this.otherCount; i += 3) {
        const column = this.columns[others[i]];
        if (column < 0) continue;
        builder.set(column, builder.rows, text.slice(others[i + 1], others[i + 2]), reader.line);
        if (this.takes[others[i]] === 1) this.review(others[i]);
      }
      builder.rows++;
      reader.line++;
    }
    return start;
  }

  private review(place: number): void {
    const column = this.columns[place];
    const { drafting, tallies } = this.builder;
    this.takes[place] = drafting.plans[column].asText ? 0 : tallies[column].markShown ? 2 : 1;
  }

  /** Only the first two cells can make a line of the right length a header, a note or a total. */
  private isOrdinary(): boolean {
    const { others, otherCount, columns, text } = this;
    if (otherCount === 0 || others[0] > 1) return true;
    if (columns.length === 1) return false;
    const cell = (i: number): string => text.slice(others[i + 1], others[i + 2]);
    const secondAt = others[0] === 1 ? 0 : otherCount > 3 && others[3] === 1 ? 3 : -1;
    const numbers = columns.length - otherCount / 3;
    return this.reader.body.isOrdinary(others[0] === 0 ? cell(0) : '0', secondAt < 0 ? '0' : cell(secondAt), numbers);
  }

  /** Stores the line's plain numbers and notes its other cells. Returns its end, or -1 for a quote or a wrong length. */
  private scan(at: number): number {
    const { codes, separator, mark, columns, takes, others } = this;
    const { numbers, capacity, rows } = this.builder;
    const last = columns.length - 1;
    let otherCount = 0;
    for (let place = 0; place <= last; place++, at++) {
      const start = at;
      let code = codes[at];
      const negative = code === MINUS;
      if (negative) code = codes[++at];
      const first = at;
      const padded = code === ZERO;
      let digits = 0;
      for (; code >= ZERO && code <= NINE; code = codes[++at]) digits = digits * 10 + (code - ZERO);
      const whole = at - first;
      let decimals = 0;
      let plain = takes[place] > 0 && (whole === 1 || !padded);
      if (code === mark) {
        for (code = codes[++at]; code >= ZERO && code <= NINE; code = codes[++at]) digits = digits * 10 + (code - ZERO);
        decimals = at - first - whole - 1;
        plain = takes[place] === 2;
      }
      const ending = place === last ? NEWLINE : separator;
      if (plain && code === ending && whole > 0 && whole + decimals <= MOST_DIGITS) {
        const column = columns[place];
        if (column >= 0) numbers[column * capacity + rows] = (negative ? 0 - digits : digits) / POWERS_OF_TEN[decimals];
        continue;
      }
      while (code !== separator && code !== NEWLINE && code !== QUOTE) code = codes[++at];
      if (code !== ending) return -1;
      others[otherCount++] = place;
      others[otherCount++] = start;
      others[otherCount++] = at;
    }
    this.otherCount = otherCount;
    return at;
  }
}
