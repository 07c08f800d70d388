import { isDoubtful, plainNumber, type Mark } from './numbers';
import { clean } from './words';

/** One of the different texts of a column. */
export interface Entry {
  /** Cleaned, and so '' for a cell of spaces. */
  text: string;
  rows: number;
  firstLine: number;
}

/**
 * What a column holds. Plain numbers are only counted; any other cell is entered in a dictionary. The type is decided
 * afterwards, from the whole column, and each spelling is worked out once.
 */
export interface Tally {
  name: string;
  mark: Mark;
  entries: Entry[];
  plainRows: number;
  /** The size of the largest plain number. */
  largest: number;
  /** A plain number has shown that `mark` is the decimal mark. */
  markShown: boolean;
}

/** Sorts a column's cells, in one run of rows, into plain numbers and entries. */
export class CellSorter {
  readonly entries: Entry[] = [];
  private readonly codes = new Map<string, number>();
  private readonly markCode: number;

  /** With `asText`, numbers are entered like other cells, so that their spelling is kept. */
  constructor(
    private readonly mark: Mark,
    private readonly asText: boolean,
    public markShown: boolean,
  ) {
    this.markCode = mark.charCodeAt(0);
  }

  /** Returns a plain number. For any other cell it returns NaN, and `enter` has to follow. */
  number(cell: string): number {
    if (this.asText) return NaN;
    let value = plainNumber(cell, this.markCode);
    if (value !== value && cell[0] === ' ') value = plainNumber(cell.trim(), this.markCode);
    if (value !== value) return NaN;
    if (!this.markShown && cell.length > 2 && cell.includes(this.mark)) {
      if (isDoubtful(cell.trim())) return NaN;
      this.markShown = true;
    }
    return value;
  }

  /** Returns the cell's place in `entries`. */
  enter(cell: string, line: number): number {
    const code = this.codes.get(cell) ?? this.addEntry(cell, line);
    this.entries[code].rows++;
    return code;
  }

  private addEntry(cell: string, firstLine: number): number {
    this.codes.set(cell, this.entries.length);
    return this.entries.push({ text: clean(cell), rows: 0, firstLine }) - 1;
  }
}

export const rowsOf = (entries: Entry[]): number => entries.reduce((sum, { rows }) => sum + rows, 0);
