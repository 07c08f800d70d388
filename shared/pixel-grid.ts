import { endsOf } from './numbers';

/** Where columns lie in a picture. */
export interface PixelGrid {
  width: number;
  height: number;
  /** For each of the names, in order: its cell, counted along the rows from the top left, or -1 if it is no pixel. */
  cells: number[];
}

const LEAST_SIDE = 4;
/** Numbered columns are more often a questionnaire than a picture, so only some stems count. */
const NUMBERED = /^(.*(?:pixel|pix|px)[ _.-]?|p)(\d+)$/i;
const ROW_AND_COLUMN = /^((?:.*(?:pixel|pix|px)|p|r|row)[ _.-]?|)(\d+)(?:[_x]|_?c(?:ol)?_?)(\d+)$/i;
/** Columns that never vary, such as a picture's corners, may have been left out. */
const LEAST_FILLED = 0.6;

/** The numbers in each name of the commonest stem; null for other names. */
function numbersIn(names: string[], pattern: RegExp): (number[] | null)[] {
  const matches = names.map((name) => pattern.exec(name));
  const counts = new Map<string, number>();
  for (const match of matches) if (match) counts.set(match[1], (counts.get(match[1]) ?? 0) + 1);
  const [stem] = [...counts].sort((a, b) => b[1] - a[1]).at(0) ?? [];
  return matches.map((match) => (match && match[1] === stem ? match.slice(2).map(Number) : null));
}

const endsAlong = (numbers: (number[] | null)[], axis: number): [number, number] =>
  endsOf(numbers.flatMap((found) => (found ? [found[axis]] : [])));

function byRowAndColumn(names: string[]): PixelGrid {
  const numbers = numbersIn(names, ROW_AND_COLUMN);
  const [[top, bottom], [left, right]] = [endsAlong(numbers, 0), endsAlong(numbers, 1)];
  const width = right - left + 1;
  const cells = numbers.map((found) => (found ? (found[0] - top) * width + found[1] - left : -1));
  return { width, height: bottom - top + 1, cells };
}

/** Only a square can be told from a count. It is numbered from 0 or 1. */
function byNumber(names: string[]): PixelGrid | null {
  const numbers = numbersIn(names, NUMBERED);
  const [first, last] = endsAlong(numbers, 0);
  const side = Math.sqrt(last - first + 1);
  if (first > 1 || !Number.isInteger(side)) return null;
  return { width: side, height: side, cells: numbers.map((found) => (found ? found[0] - first : -1)) };
}

function isPicture({ width, height, cells }: PixelGrid): boolean {
  const pixels = cells.filter((cell) => cell >= 0);
  return (
    Math.min(width, height) >= LEAST_SIDE &&
    pixels.length >= LEAST_FILLED * Math.max(width * height, cells.length) &&
    new Set(pixels).size === pixels.length
  );
}

/**
 * The grid that most of these columns form, going by names such as `p3_14`, `3x14` or `pixel98`; else null. Where
 * `names` are only some of a table's columns, `among` gives them all, which then decide the grid's shape.
 */
export function pixelGrid(names: string[], among: string[] = names): PixelGrid | null {
  const grid = [byRowAndColumn(among), byNumber(among)].find((found) => found && isPicture(found));
  if (!grid) return null;
  const cellOf = new Map(among.map((name, place) => [name, grid.cells[place]]));
  const cells = names.map((name) => cellOf.get(name) ?? -1);
  return cells.filter((cell) => cell >= 0).length >= LEAST_SIDE ** 2 ? { ...grid, cells } : null;
}
