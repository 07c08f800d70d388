import { spelledDate } from '../columns/dates';
import { isPlain, spelledNumber } from '../columns/numbers';
import { clean, isMissingValue } from '../columns/words';

export const isFilled = (cell: string): boolean => cell !== '' && cell.trim() !== '';

export const filledCells = (row: string[]): number => row.reduce((count, cell) => count + +isFilled(cell), 0);

/** The number of cells without the empty ones at the end. */
export const extentOf = (row: string[]): number => row.findLastIndex(isFilled) + 1;

export type CellKind = 'nothing' | 'value' | 'word';

/** A value is a number or a date. */
export function kindOf(cell = ''): CellKind {
  if (isPlain(cell)) return 'value';
  const text = clean(cell);
  if (text === '' || isMissingValue(text)) return 'nothing';
  return spelledNumber(text) || spelledDate(text) ? 'value' : 'word';
}

/** The commonest number of cells among rows that have several, the first to occur on a tie, and how many rows have it. */
export function usualWidth(rows: string[][]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  let usual = { width: 1, rows: 0 };
  for (const [width, count] of counts) if (count > usual.rows) usual = { width, rows: count };
  return usual;
}

/** The places of the columns that hold mostly numbers or dates. */
export function valueColumns(rows: string[][], width: number): number[] {
  return Array.from({ length: width }, (_, place) => place).filter((place) => {
    const kinds = rows.map((row) => kindOf(row[place]));
    return kinds.filter((kind) => kind === 'value').length > kinds.filter((kind) => kind === 'word').length;
  });
}
