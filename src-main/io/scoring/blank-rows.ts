// Rows in which the model knows nothing. Some are no data at all, and a prediction would pass them off as such.
import { counted } from '$shared/format';
import type { Notice } from '$shared/table';
import type { Feature } from '../../engine/table/dataset';
import { gather } from '../../engine/table/table';
import { kindOf } from '../csv/shape';

/** Some rows, and the place in the file of the first. */
interface Count {
  rows: number;
  first: number;
}

export type BlankRows = Record<'scored' | 'passedOver', Count>;

export const countOf = (places: number[], firstRow: number): Count => ({
  rows: places.length,
  first: firstRow + (places[0] ?? Infinity),
});

/** The places among `rows` of those whose every feature is missing. */
export function blankAmong(features: Feature[], rows: Int32Array): number[] {
  let blank: Int32Array = rows;
  for (const { blocks } of features) {
    if (blank.length === 0) break;
    const cells = gather(blocks, blank);
    blank = blank.filter((_, place) => Number.isNaN(cells[place]));
  }
  return Array.from(blank, (row) => row - rows[0]);
}

/** An empty row, or one of units or headings: no number anywhere, and words in several of the places of numbers. */
export function isNoData(cells: string[], numberPlaces: number[]): boolean {
  if (cells.every((cell) => cell.trim() === '')) return true;
  const kinds = cells.map((cell) => kindOf(cell));
  return !kinds.includes('value') && numberPlaces.filter((place) => kinds[place] === 'word').length > 1;
}

export function blankRowNotices(parts: BlankRows[]): Notice[] {
  const told = (kind: keyof BlankRows, words: (rows: string) => string): Notice[] => {
    const counts = parts.map((part) => part[kind]).filter(({ rows }) => rows > 0);
    if (counts.length === 0) return [];
    const total = counts.reduce((sum, { rows }) => sum + rows, 0);
    return [{ message: `${words(counted(total, 'row'))}, starting with row ${counts[0].first + 1}.` }];
  };
  return [
    ...told('passedOver', (rows) => `Gave no prediction to ${rows} of empty cells, units or headings`),
    ...told('scored', (rows) => `Scored ${rows} with nothing known in any of the model's columns`),
  ];
}
