import { isPlain, spelledNumber } from '../columns/numbers';

/** An apostrophe keeps a spreadsheet from running text as a formula. Numbers and a lone sign need none. */
export function encodeCell(cell: string): string {
  if (isPlain(cell)) return cell;
  const text = /^\s*[=+\-@]\s*\S/.test(cell) && !spelledNumber(cell.trim()) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A tab where the file's name says so. */
export const separatorFor = (fileName: string): string => (/\.tsv(\.gz)?$/i.test(fileName) ? '\t' : ',');

export const encodeRow = (row: string[], separator: string): string => row.map(encodeCell).join(separator);
