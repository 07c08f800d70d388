import { isDoubtful } from '../../columns/numbers';
import type { Progress } from '../../columns/sheet';
import { isMissingMark } from '../../columns/words';
import { SHEET_LIMITS } from '../../xlsx/cells';
import type { XmlReader } from './archive';
import { CellText, linksOf, type Book } from './book';

/** Rows count from 1, as on the screen, and columns from 0. The ends belong to the range. */
export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** The filled cells of a row by their column; the array has holes for the others. */
export interface Row {
  line: number;
  cells: string[];
  /** The columns whose cells are stored as numbers and spelled like `1.234`. */
  decimals: number[];
}

function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + address.charCodeAt(at) - 64;
  return column - 1;
}

export const columnLetters = (column: number): string =>
  (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

function rangeOf(reference = ''): Range[] {
  const [, first, top, last, bottom] = /^([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  const fits = first && columnOf(last) < SHEET_LIMITS.columns && +bottom <= SHEET_LIMITS.rows;
  return fits ? [{ top: +top, bottom: +bottom, left: columnOf(first), right: columnOf(last) }] : [];
}

/** They are listed after the cells, so they are searched for, which is several times quicker than parsing. */
export async function mergedRanges({ archive }: Book, part: string): Promise<Range[]> {
  const ranges: Range[] = [];
  let rest = '';
  for await (const piece of archive.text(part)) {
    const xml = rest + piece;
    const end = xml.lastIndexOf('>') + 1;
    for (const [, reference] of xml.slice(0, end).matchAll(/mergeCell ref=["']([\w:]+)["'] ?\/?>/g))
      ranges.push(...rangeOf(reference));
    rest = xml.slice(end).slice(-100);
  }
  return ranges;
}

/** A range that was made a table in Excel, without its row of totals. */
export interface ExcelTable extends Range {
  header: boolean;
  totals: boolean;
}

export async function tableRanges({ archive }: Book, part: string): Promise<ExcelTable[]> {
  const tables: ExcelTable[] = [];
  for (const link of await linksOf(archive, part)) {
    if (link.kind !== 'table') continue;
    await archive.read(link.part, {
      open(name, attribute) {
        for (const range of name === 'table' ? rangeOf(attribute('ref')) : []) {
          const totals = attribute('totalsRowCount') === '1';
          tables.push({
            ...range,
            bottom: range.bottom - Number(totals),
            totals,
            header: attribute('headerRowCount') !== '0',
          });
        }
      },
    });
  }
  return tables;
}

/** Turns a sheet's XML into rows of text. A formula gives the value that was saved with it. */
export class RowReader implements XmlReader {
  /** The address of the first formula that was saved without a value. */
  uncalculated: string | null = null;
  private readonly finished: Row[] = [];
  private row: Row = { line: 0, cells: [], decimals: [] };
  private cell = { column: -1, type: 'n', style: 0, formula: false };
  private readonly content: CellText;

  constructor(private readonly book: Book) {
    this.content = new CellText(book.archive.fileName);
  }

  /** The rows that hold something. */
  async *rows(part: string, progress: Progress): AsyncGenerator<Row> {
    for await (const fraction of this.book.archive.parse(part, this)) {
      yield* this.finished.splice(0);
      progress(fraction);
    }
  }

  open(name: string, attribute: (name: string) => string | undefined): void {
    if (name === 'c') {
      const address = attribute('r');
      const column = address ? columnOf(address) : this.cell.column + 1;
      if (!(column >= 0 && column < SHEET_LIMITS.columns)) this.book.archive.refuse('a cell lies outside its sheet');
      this.cell = { column, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), formula: false };
    } else if (name === 'row') {
      const line = Number(attribute('r') ?? this.row.line + 1);
      if (!(Number.isInteger(line) && line > this.row.line && line <= SHEET_LIMITS.rows))
        this.book.archive.refuse('a row is out of place');
      this.row = { line, cells: [], decimals: [] };
      this.cell.column = -1;
    } else if (name === 'f') this.cell.formula = true;
    this.content.open(name);
  }

  text(text: string): void {
    this.content.text(text);
  }

  close(name: string): void {
    this.content.close(name);
    if (name === 'row' && this.row.cells.length > 0) this.finished.push(this.row);
    if (name !== 'c') return;
    const { column, type, formula } = this.cell;
    const stored = this.content.take();
    if (formula && stored === '' && type !== 'str') this.uncalculated ??= columnLetters(column) + this.row.line;
    const text = stored && this.spell(stored);
    if (text.trim() === '') return;
    this.row.cells[column] = text;
    if (type === 'n' && isDoubtful(text)) this.row.decimals.push(column);
  }

  private spell(stored: string): string {
    const { archive, strings, formats } = this.book;
    const { type, style } = this.cell;
    if (type === 's') return strings[Number(stored)] ?? archive.refuse('the text of a cell is absent');
    if (type === 'b') return stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE';
    if (type === 'e') return isMissingMark(stored) ? stored : '#N/A';
    const value = type === 'n' ? Number(stored) : NaN;
    // Programs other than Excel store identifiers with more digits than a number keeps.
    if (!Number.isFinite(value) || (!Number.isSafeInteger(value) && /^-?\d+$/.test(stored))) return stored;
    return (formats[style] ?? formats[0])(value);
  }
}
