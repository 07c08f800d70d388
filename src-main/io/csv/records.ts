import Papa, { type ParseResult } from 'papaparse';
import type { Batch } from '../columns/sheet';

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** People type `a, "b, c"`, but papaparse sees a quote only at the very start of a cell. */
function withoutSpaceBeforeQuotes(text: string, separator: string): string {
  if (separator === ' ' || !text.includes(' "')) return text;
  const escaped = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(new RegExp(`(?<=^|[${escaped}\\n]) *("[^"]*(?:""[^"]*)*"?)`, 'g'), '$1');
}

interface Parsed extends Batch {
  /** The start of a row whose quotes are still open at the end of the text, and its line. */
  rest: string;
  nextLine: number;
  /** The line of the first quote that is closed in the middle of a cell. */
  badQuoteLine: number | null;
}

/** Splits whole lines, the first of them line `firstLine` of the file, into cells. */
export function parseRecords(wholeLines: string, separator: string, firstLine: number): Parsed {
  const text = withoutSpaceBeforeQuotes(wholeLines, separator);
  const parser = new Papa.Parser({ delimiter: separator, newline: '\n' });
  const { data: rows, errors, meta }: ParseResult<string[]> = parser.parse(text, 0, true);
  const oneLineEach = !text.includes('"') || countLines(text) === rows.length;
  let nextLine = firstLine;
  const lines = rows.map((row) => {
    const line = nextLine;
    nextLine += oneLineEach ? 1 : 1 + countLines(row.join(''));
    return line;
  });
  const badQuoteLine = errors.length > 0 ? firstLine + countLines(text.slice(0, errors[0].index)) : null;
  return { rows, lines, rest: text.slice(meta.cursor), nextLine, badQuoteLine };
}
