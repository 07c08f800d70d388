import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { Notice } from '$shared/table';
import type { Batch } from '../columns/sheet';
import { clean, quoted } from '../columns/words';
import type { Layout } from './layout';
import { extentOf, filledCells, isFilled, kindOf } from './shape';

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt):?\s*$/i;
const NOTE = /^\s*(```|[#*©†] ?\p{L}|(notes?|sources?|generated|exported)\b.*:|\(?\d+ rows?\b|end of )/iu;

/** Rows that may be notes are held back until data follows them. This many in a run are data, whatever follows. */
const MOST_NOTES = 100;

interface Held {
  row: string[];
  line: number;
  afterGap: boolean;
}

export type BodyLayout = Pick<
  Layout,
  'dialect' | 'header' | 'firstDataLine' | 'widths' | 'startsWithValues' | 'keepEmptyRows'
>;

/** Plain data, so that another thread can go on from it. */
export interface BodyState {
  held: Held[];
  gap: boolean;
  totalIsData: boolean;
  /** Rows of bare separators count only once data follows: below the table they are a spreadsheet's leftovers. */
  bareInside: number;
  bareBelow: number;
  /** Their lines instead, where they are to be kept. */
  emptyLines: number[];
  repeats: number;
  firstRepeat: number | null;
  swallowingLine: number | null;
}

const AT_THE_TOP: BodyState = {
  held: [],
  gap: false,
  totalIsData: false,
  bareInside: 0,
  bareBelow: 0,
  emptyLines: [],
  repeats: 0,
  firstRepeat: null,
  swallowingLine: null,
};

/** The state as it is likely to be after more rows of data. */
export const steadied = (state: BodyState): BodyState => ({
  ...state,
  held: [],
  gap: false,
  bareBelow: 0,
  emptyLines: [],
});

/** Sifts the rows below the header: passes on data, leaves out blanks and closing notes, and refuses broken rows. */
export class Body {
  private readonly columns: number;
  readonly state: BodyState;

  constructor(
    private readonly layout: BodyLayout,
    private readonly fileName: string,
    state = AT_THE_TOP,
  ) {
    this.columns = layout.header.length;
    this.state = { ...state, held: [...state.held], emptyLines: [...state.emptyLines] };
  }

  get isSteady(): boolean {
    return !this.state.gap && this.state.held.length === 0;
  }

  /** Whether a full row that starts with these cells, and has so many numbers, is sure to be data while all is steady. */
  isOrdinary(first: string, second: string, numbers: number): boolean {
    if (second === this.layout.header[1] || TOTAL.test(first || second)) return false;
    return numbers > 1 || isFilled(second);
  }

  sift({ rows, lines }: Batch): Batch {
    const kept: Batch = { rows: [], lines: [] };
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const line = lines[i];
      if (line < this.layout.firstDataLine) continue;
      if (lines[i + 1] !== line + 1 && row.some((cell) => this.holdsRows(cell))) this.state.swallowingLine ??= line;
      if (this.columns > 1 && !row.some(isFilled)) {
        this.state.gap = true;
        if (row.length > 1 && this.layout.keepEmptyRows) this.state.emptyLines.push(line);
        else this.state.bareBelow += +(row.length > 1);
      } else if (this.repeatsHeader(row)) {
        this.state.repeats++;
        this.state.firstRepeat ??= line;
      } else if (this.mayBeNote(row) && this.state.held.length < MOST_NOTES) {
        this.state.held.push({ row, line, afterGap: this.state.gap });
      } else {
        if (this.state.held.length > 0) this.release(this.state.held.splice(0), kept);
        this.keep(row, line, kept);
      }
    }
    return kept;
  }

  /** The last rows of data, and an account of what was left out. */
  finish(): { batch: Batch; notices: Notice[] } {
    const batch: Batch = { rows: [], lines: [] };
    const notes = this.state.held.splice(1 + this.state.held.findLastIndex((held) => !this.isNote(held)));
    this.release(this.state.held, batch);
    const messages: string[] = [];
    const written = notes.filter(({ row }) => row.some(isFilled));
    if (written.length > 0) {
      messages.push(
        `Left out ${counted(written.length, 'line')} of notes or totals below the table, from line ${written[0].line}.`,
      );
    }
    if (this.state.bareInside > 0)
      messages.push(`Left out ${counted(this.state.bareInside, 'row')} with every cell empty.`);
    if (this.state.repeats > 0)
      messages.push(
        `Left out ${counted(this.state.repeats, 'repeat')} of the header, from line ${this.state.firstRepeat}.`,
      );
    if (this.state.swallowingLine)
      messages.push(
        `A cell on line ${this.state.swallowingLine} seems to hold whole rows. Look there for a stray quote.`,
      );
    return { batch, notices: messages.map((message) => ({ message })) };
  }

  private fits(row: string[]): boolean {
    return row.length === this.columns || (this.layout.widths.includes(row.length) && extentOf(row) <= this.columns);
  }

  /** Two stray quotes in one column make a valid cell of all the rows between them. */
  private holdsRows(cell: string): boolean {
    if (this.columns === 1 || !cell.includes('\n')) return false;
    const separators = cell.split(this.layout.dialect.separator).length - 1;
    return separators === (cell.split('\n').length - 1) * (this.columns - 1);
  }

  /** Joining files leaves their headers, and byte-order marks, in the middle. */
  private repeatsHeader(row: string[]): boolean {
    const { header, dialect } = this.layout;
    if (this.columns < 2 || row[1] !== header[1] || !dialect.header) return false;
    return header.every((name, place) => clean(name) === clean(row[place] ?? '')) && kindOf(row[1]) === 'word';
  }

  private isTotal(row: string[]): boolean {
    return !this.state.totalIsData && this.columns > 1 && TOTAL.test(row[0] || row[1] || '');
  }

  private mayBeNote(row: string[]): boolean {
    if (this.columns === 1) return !row.some(isFilled) || row[0].startsWith('```');
    if (!this.fits(row) || this.isTotal(row)) return true;
    return (!isFilled(row[1]) && filledCells(row) === 1) || (this.state.gap && NOTE.test(row[0]));
  }

  /** A last row that was merely cut short is no note, and has to be reported. */
  private isNote({ row, afterGap }: Held): boolean {
    if (this.columns === 1 || this.isTotal(row) || NOTE.test(row[0])) return true;
    if (kindOf(row[0]) !== 'word' || row.length > Math.max(...this.layout.widths)) return false;
    if (this.isMistyped(row)) return false;
    const setApart = afterGap && filledCells(row) <= this.columns / 2 && (row.length === 1 || row[0].includes(' '));
    const prose = row.length === 1 && /\S\s+\S+\s+\S|: /.test(row[0]);
    return setApart || prose || this.layout.startsWithValues;
  }

  /** A row of data that was typed with another separator. */
  private isMistyped([text]: string[]): boolean {
    const words = text.trim().split(/ +/);
    const bySpaces = words.length === this.columns && words.some((word) => kindOf(word) === 'value');
    return bySpaces || text.split(/[;|\t]|,(?! )/).length === this.columns;
  }

  private release(held: Held[], kept: Batch): void {
    for (const { row, line } of held) {
      this.state.totalIsData ||= this.isTotal(row);
      this.keep(row, line, kept);
    }
  }

  private keepEmptyRowsAbove(line: number, kept: Batch): void {
    const { emptyLines } = this.state;
    const empty = new Array<string>(this.columns).fill('');
    for (const above of emptyLines.splice(0, 1 + emptyLines.findLastIndex((own) => own < line))) {
      kept.rows.push(empty);
      kept.lines.push(above);
    }
  }

  private keep(row: string[], line: number, kept: Batch): void {
    if (!this.fits(row)) {
      const separator = quoted(this.layout.dialect.separator);
      const remedy =
        row.length > this.columns
          ? `A cell that contains ${separator} needs quotes around it.`
          : `It starts with ${quoted(row[0])}. Complete or remove it.`;
      const counts = `${counted(row.length, 'cell')}, but the table has ${counted(this.columns, 'column')}`;
      throw new InputError(`Line ${line} of ${this.fileName} has ${counts}. ${remedy}`);
    }
    if (row.length > this.columns) row.length = this.columns;
    if (this.state.emptyLines.length > 0) this.keepEmptyRowsAbove(line, kept);
    kept.rows.push(row);
    kept.lines.push(line);
    this.state.gap = false;
    this.state.bareInside += this.state.bareBelow;
    this.state.bareBelow = 0;
  }
}
