import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { plainNumber, spelledNumber } from '../columns/numbers';

const POINT = '.'.charCodeAt(0);

/** An apostrophe keeps a spreadsheet from running text as a formula. Numbers and a lone sign need none. */
function written(cell: string): string {
  if (!Number.isNaN(plainNumber(cell, POINT))) return cell;
  const text = /^\s*[=+\-@]\s*\S/.test(cell) && !spelledNumber(cell.trim()) ? `'${cell}` : cell;
  return /[",;\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Rows as the next part of a file: tab-separated or gzipped where its name says so. Gzipped parts can be joined. */
export async function encodeRows(rows: string[][], fileName: string): Promise<string | Uint8Array> {
  const separator = /\.tsv(\.gz)?$/i.test(fileName) ? '\t' : ',';
  const text = rows.map((row) => `${row.map(written).join(separator)}\n`).join('');
  return /\.gz$/i.test(fileName) ? promisify(gzip)(text) : text;
}
