import { foldName } from '../columns/names';
import { isUnit } from '../columns/numbers';
import type { Batch } from '../columns/sheet';
import { clean } from '../columns/words';
import { extentOf, filledCells, isFilled, kindOf, usualWidth, valueColumns } from './shape';

/** Titles and notes above a table are looked for in this many rows. */
const MOST_ROWS_ABOVE = 100;

const isBracketed = (cell: string): boolean => /^[([].*[)\]]$/.test(clean(cell)) && kindOf(cell) === 'word';
const isAllBracketed = (row: string[]): boolean => filledCells(row) > 1 && row.filter(isFilled).every(isBracketed);

/** The non-blank rows at the top of a file, with what the later ones show of the table's columns. */
export class Top {
  readonly width: number;
  /** The places of the columns of numbers or dates. */
  readonly typed: number[];
  private readonly used: number;

  constructor(
    readonly rows: string[][],
    readonly lines: Batch['lines'],
    oneColumn: boolean,
  ) {
    this.width = oneColumn ? 1 : usualWidth(rows).width;
    const usual = rows.filter((row) => row.length === this.width);
    this.used = usual.reduce((most, row) => Math.max(most, filledCells(row)), 0);
    const later = usual.slice(usual.length > 1 ? Math.floor(usual.length / 2) : 0);
    this.typed = valueColumns(later.slice(0, Math.max(5, Math.min(50, 20_000 / this.width))), this.width);
  }

  /** The row at which the table starts, below any titles and notes. */
  start(): number {
    const { rows, lines } = this;
    let start = rows.slice(0, MOST_ROWS_ABOVE).findIndex((row, at) => this.isFull(row) && !this.isRemark(at));
    if (start < 0) return 0;
    // In a narrow table, details such as "Exported,today" are as wide as its rows, but a blank line sets them apart.
    const afterGap = lines.findIndex((line, at) => at > start && line > lines[at - 1] + 1);
    const outdoes = (at: number): boolean =>
      at < rows.length - 1 && this.isWordy(at) && this.isFull(rows[at]) && !this.isUnitsRow(at, true);
    const nearTop = this.used <= 3 && afterGap > 0 && afterGap - start <= 8;
    if (nearTop && outdoes(afterGap) && rows[afterGap].join() !== rows[start].join()) start = afterGap;
    // Names of groups of columns are fewer than the columns.
    const different = (at: number): number => new Set(rows[at].filter(isFilled)).size;
    if (outdoes(start + 1) && different(start + 1) > different(start)) start++;
    // A header that lacks names is still the header, if nothing below it is one.
    const touches = start > 0 && lines[start - 1] === lines[start] - 1;
    const couldName = touches && !this.isRemark(start - 1) && (filledCells(rows[start - 1]) > 1 || this.used === 2);
    return couldName && !this.isHeader(start) ? start - 1 : start;
  }

  /** The first row that holds most of the given column names, or -1. */
  rowNaming(names: string[]): number {
    const wanted = new Set(names.map(foldName));
    const naming = (row: string[]): boolean =>
      row.filter((cell) => wanted.has(foldName(cell))).length > wanted.size / 2;
    return this.rows.slice(0, MOST_ROWS_ABOVE).findIndex(naming);
  }

  isHeader(at: number): boolean {
    const row = this.rows[at];
    const kinds = this.typed.map((place) => kindOf(row[place]));
    if (kinds.includes('word') && !this.hasOneSlip(at)) return true;
    const recurring = this.recurring(at);
    if (!kinds.includes('value')) return recurring.filter(Boolean).length <= recurring.length / 2;
    // Columns may be named by years, or by 0, 1, 2 …
    if (this.countsUp(at) && !this.countsUp(at + 1)) return true;
    return recurring.length > 0 && !recurring.includes(true) && this.rows.length >= 20;
  }

  /** A row under the header that gives units in place of values. `plainly` asks for ones that are known as such. */
  isUnitsRow(at: number, plainly = false): boolean {
    if (at >= this.rows.length - 1) return false;
    if (isAllBracketed(this.rows[at]) && !this.rows[at + 1].some(isBracketed)) return true;
    if (!this.isWordy(at)) return false;
    const words = this.typed.map((place) => this.rows[at][place] ?? '').filter((cell) => kindOf(cell) === 'word');
    const known = words.filter((word) => isUnit(clean(word)) || isBracketed(word));
    const onlyThere = filledCells(this.rows[at]) === words.length;
    return known.length >= words.length / 2 || (!plainly && onlyThere && new Set(words).size > 1);
  }

  private isFull(row: string[]): boolean {
    const filled = filledCells(row);
    const cornerless = filled === this.used - 1 && !isFilled(row[0]) && extentOf(row) === this.width;
    const fitsWidth = row.length >= this.used || filled > 3;
    const nothingToTellBy = this.typed.length === 0 && row.length === this.width && filled > 1;
    return (filled > this.used / 2 && fitsWidth) || cornerless || nothingToTellBy;
  }

  private isRemark(at: number): boolean {
    const [first, second = ''] = this.rows[at];
    if (first.startsWith('```') || (first.trim().endsWith(':') && kindOf(second) === 'value')) return true;
    return first.startsWith('#') && (this.rows[at].length !== this.width || this.isWordy(at + 1));
  }

  /** Has words, and no values, where the table has values. */
  private isWordy(at: number): boolean {
    const kinds = this.typed.map((place) => kindOf(this.rows[at]?.[place]));
    return kinds.includes('word') && !kinds.includes('value');
  }

  /** A first row of data may have a stray word, though not in front, where a header of years has its corner. */
  private hasOneSlip(at: number): boolean {
    const words = this.typed.filter((place) => kindOf(this.rows[at][place]) === 'word');
    return words.length === 1 && words[0] > 0 && this.typed.length > 3 && !this.countsUp(at);
  }

  /** For each column of categories, whether the row's cell is among those below it. */
  private recurring(at: number): boolean[] {
    const row = this.rows[at];
    const text = row.join('\n');
    const below = this.rows.slice(at + 1).filter((other) => other[0] !== row[0] || other.join('\n') !== text);
    const typed = new Set(this.typed);
    return row.flatMap((cell, place) => {
      if (typed.has(place) || !isFilled(cell)) return [];
      const texts = new Set(below.map((other) => other[place]?.trim()));
      return texts.has(cell.trim()) ? [true] : texts.size <= below.length / 4 || typed.size === 0 ? [false] : [];
    });
  }

  private countsUp(at: number): boolean {
    const cells = this.typed.map((place) => this.rows[at]?.[place]).filter((cell) => kindOf(cell) === 'value');
    const numbers = cells.map((cell) => (/^\d{4}-\d\d/.test(cell) ? Date.parse(cell) : Number(cell)));
    const steps = numbers.slice(1).map((number, place) => number - numbers[place]);
    if (!steps.every((step) => step > 0)) return false;
    const areYears = cells.every((cell) => /^ ?(19|20)\d\d(-\d\d)*$/.test(cell));
    const evenly = steps.every((step) => step === steps[0]);
    return (
      (areYears && cells.length >= 2) || (evenly && cells.length >= (numbers[0] === 0 ? 2 : 4)) || steps.length > 12
    );
  }
}
