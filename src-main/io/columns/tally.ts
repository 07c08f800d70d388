import { InputError } from '$shared/errors';
import { isDoubtful, plainNumber, type Mark } from './numbers';
import { clean, quoted } from './words';

/** Just under what a Map can hold. */
const MOST_TEXTS = 16_000_000;

/** One of the different texts of a column. */
export interface Entry {
  /** Cleaned, and so '' for a cell of spaces. */
  text: string;
  rows: number;
  firstLine: number;
}

/** What a tally has found, as plain data. */
export type TallyState = Pick<Tally, 'name' | 'mark' | 'entries' | 'plainRows' | 'largest' | 'markShown'>;

/**
 * What a column holds, gathered cell by cell. Plain numbers are only counted; any other cell is entered in a
 * dictionary. The type is decided afterwards, from the whole column, and each spelling is worked out once.
 */
export class Tally {
  readonly entries: Entry[] = [];
  plainRows = 0;
  /** The size of the largest plain number. */
  largest = 0;
  /** A plain number has shown that `mark` is the decimal mark. */
  markShown = false;
  private readonly codes = new Map<string, number>();
  private readonly markCode: number;

  /** With `asText`, numbers are entered like other cells, so that their spelling is kept. */
  constructor(
    readonly name: string,
    readonly mark: Mark,
    private readonly asText: boolean,
  ) {
    this.markCode = mark.charCodeAt(0);
  }

  /** A tally to interpret. It takes no more cells. */
  static from({ name, mark, entries, plainRows, largest, markShown }: TallyState): Tally {
    return Object.assign(new Tally(name, mark, true), { entries, plainRows, largest, markShown });
  }

  /** Counts and returns a plain number. For any other cell it returns NaN, and `enter` has to follow. */
  number(cell: string): number {
    if (this.asText) return NaN;
    let value = plainNumber(cell, this.markCode);
    if (value !== value && cell[0] === ' ') value = plainNumber(cell.trim(), this.markCode);
    if (value !== value) return NaN;
    if (!this.markShown && cell.length > 2 && cell.includes(this.mark)) {
      if (isDoubtful(cell.trim())) return NaN;
      this.markShown = true;
    }
    if (Math.abs(value) > this.largest) this.largest = Math.abs(value);
    this.plainRows++;
    return value;
  }

  /** Returns the cell's place in `entries`. */
  enter(cell: string, line: number): number {
    const code = this.codes.get(cell) ?? this.addEntry(cell, line);
    this.entries[code].rows++;
    return code;
  }

  private addEntry(cell: string, firstLine: number): number {
    if (this.entries.length === MOST_TEXTS)
      throw new InputError(`${quoted(this.name)} has over 16 million different texts. Remove it from the file.`);
    // A longer cell is a view into its chunk of the file, and would keep all of that in memory.
    const own = cell.length < 13 ? cell : Buffer.from(cell).toString();
    this.codes.set(own, this.entries.length);
    return this.entries.push({ text: clean(own), rows: 0, firstLine }) - 1;
  }
}

export const rowsOf = (entries: Entry[]): number => entries.reduce((sum, { rows }) => sum + rows, 0);
