// The input's own cells, spelled as the starts of the output's lines. Delimited text is shared among the threads.
import { defineTask } from '../../engine/run';
import type { Batch, Sheet } from '../columns/sheet';
import { inPieces, readLines, type Piece, type PieceWork } from '../csv/pieces';
import { RowReader } from '../csv/rows';
import type { Importing } from '../import/columns';
import { lineStart, type Format } from './format';

/** Where the format is not cut into pieces, about so many characters are handed on at a time. */
const GATHERED = 1 << 20;

/** One text passes between threads far quicker than many. */
export interface Lines {
  text: string;
  /** Where each starts in the text, and then where the last ends. */
  starts: Uint32Array;
}

function joined(lines: string[]): Lines {
  const starts = new Uint32Array(lines.length + 1);
  for (let line = 0; line < lines.length; line++) starts[line + 1] = starts[line] + lines[line].length;
  return { text: lines.join(''), starts };
}

export function someLines({ text, starts }: Lines, from: number, to: number): Lines {
  return {
    text: text.slice(starts[from], starts[to]),
    starts: starts.slice(from, to + 1).map((at) => at - starts[from]),
  };
}

/** Matches a whole line of cells that `encodeCell` leaves as they are, each bare or in quotes that it does not need. */
function plainLine(separator: string, columns: number): RegExp {
  const barred = `",;\\t\\n${separator}`;
  const content = `(?:[^\\s=+\\-@${barred}][^${barred}]*|-\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d\\d?)?)?`;
  const cell = `(?:${content}|"${content}")`;
  return new RegExp(`(?:${cell}[${separator}]){${columns - 1}}${cell}\\n`, 'y');
}

/** A short cut for `readLines` that makes no strings of a line's cells. It gives what `lineStart` would. */
function copier(text: string, reader: RowReader, format: Format, lines: string[]): (start: number) => number {
  const { dialect, header } = reader.layout;
  const { separator } = dialect;
  if (format.kind !== 'text' || header.length < 2 || !/^[,;\t|]$/.test(separator)) return (start) => start;
  const pattern = plainLine(separator, header.length);
  const hasQuotes = text.includes('"');
  return (start) => {
    if (!reader.isSteady) return start;
    for (pattern.lastIndex = start; pattern.test(text); start = pattern.lastIndex) {
      const spelled = text.slice(start, pattern.lastIndex - 1);
      const line = hasQuotes ? spelled.replaceAll('"', '') : spelled;
      const [first, second] = line.split(separator, 2);
      if (!reader.body.isOrdinary(first, second, 0)) break;
      lines.push(separator === format.separator ? line : line.replaceAll(separator, format.separator));
      reader.line++;
    }
    return start;
  };
}

const linesIn = ({ rows }: Batch, format: Format): string[] => rows.map((row) => lineStart(row, format));

export const lineStartsTask = defineTask('scoring.lineStarts', (piece: Piece & { format: Format }, context) => {
  const { text, layout, fileName, start, format } = piece;
  context.advance(0);
  const reader = new RowReader(layout, fileName, start);
  const lines: string[] = [];
  readLines(text, reader, copier(text, reader, format, lines), ({ rows }) => {
    for (const row of rows) lines.push(lineStart(row, format));
  });
  return { ...joined(lines), end: reader.position };
});

/** Of all the rows of a sheet, in order and some at a time. */
export async function* lineStartsOf(
  path: string,
  sheet: Sheet,
  format: Format,
  importing: Importing,
): AsyncGenerator<Lines> {
  if (sheet.layout) {
    const work: PieceWork<Lines> = {
      read: (piece) => importing.run.spawn(lineStartsTask, { ...piece, format }),
      finish: (batch) => joined(linesIn(batch, format)),
    };
    return yield* inPieces(path, sheet.layout, work, importing);
  }
  const lines: string[] = [];
  let length = 0;
  for await (const batch of sheet.batches(() => {})) {
    for (const line of linesIn(batch, format)) {
      lines.push(line);
      length += line.length + 1;
    }
    if (length < GATHERED) continue;
    yield joined(lines.splice(0));
    length = 0;
  }
  yield joined(lines);
}
