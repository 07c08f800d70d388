import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { InputError } from '$shared/errors';
import type { AddedCell } from '$shared/scoring';
import type { Sheet } from '../columns/sheet';
import { encodeCell, encodeRow, separatorFor } from '../csv/write';
import { cellXml } from '../xlsx/cells';
import { isCode, typedCell, type Marks } from '../xlsx/typed-cell';
import { workbook } from '../xlsx/workbook';

/** How the scored file is written, as plain data for the threads. */
export type Format =
  | { kind: 'text'; separator: string; gzipped: boolean }
  /** `codes` says of each input column whether even its numbers stay text, as they do beside `007`. */
  | { kind: 'sheet'; marks: Marks; codes: boolean[] };

const AS_PROGRAMS_WRITE: Marks = { decimal: '.', doubtful: { '.': '.', ',': null } };

/** The name decides. `top` are the input's first rows. */
export function formatFor(outPath: string, { decimal, doubtful, names }: Sheet, top: string[][]): Format {
  if (/\.(xls|xls[mb]|ods|parquet|pq|arff|json|zip|coppice|model|xlsx\.gz)$/i.test(outPath))
    throw new InputError(`Predictions cannot be written as ${extname(outPath)}. End the name in .csv, .tsv or .xlsx.`);
  if (!/\.xlsx$/i.test(outPath))
    return { kind: 'text', separator: separatorFor(outPath), gzipped: /\.gz$/i.test(outPath) };
  const codes = names.map((_, place) => top.some((row) => isCode(row[place])));
  return { kind: 'sheet', marks: { decimal, doubtful }, codes };
}

/** The start of a row's line: the input's own cells. */
export function lineStart(row: string[], format: Format): string {
  if (format.kind === 'text') return encodeRow(row, format.separator);
  const cells = row.map((cell, place) => cellXml(format.codes[place] ? cell : typedCell(cell, format.marks)));
  return `<row>${cells.join('')}`;
}

/** The texts of the cells in the start of a line, near enough to tell words from numbers. It is slow. */
export function cellsIn(start: string, format: Format): string[] {
  if (format.kind === 'sheet')
    return start
      .split(/(?=<c[ />])/)
      .slice(1)
      .map((cell) => cell.replace(/<[^>]*>/g, ''));
  const [cells = []] = Papa.parse<string[]>(start, { delimiter: format.separator }).data;
  return cells.map((cell) => cell.replace(/^'/, ''));
}

export function lineEnd(cells: AddedCell[], format: Format): string {
  let text = '';
  for (const cell of cells) {
    if (format.kind === 'text') text += format.separator + (typeof cell === 'string' ? encodeCell(cell) : (cell ?? ''));
    else text += cellXml(typeof cell === 'string' ? typedCell(cell, AS_PROGRAMS_WRITE) : cell);
  }
  return text + (format.kind === 'text' ? '\n' : '</row>');
}

/** Whole lines as the next part of the file. Gzipped parts can be joined. */
export const partOfFile = (lines: string, format: Format): Uint8Array =>
  format.kind === 'text' && format.gzipped ? gzipSync(lines) : Buffer.from(lines);

export async function* wholeFile(
  header: string[],
  rows: AsyncIterable<Uint8Array>,
  format: Format,
): AsyncGenerator<Uint8Array> {
  if (format.kind === 'sheet') return yield* workbook([{ name: 'Predictions', header, rows }]);
  yield partOfFile(`${encodeRow(header, format.separator)}\n`, format);
  yield* rows;
}
