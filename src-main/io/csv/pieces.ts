// Text is cut at line ends into pieces, which threads read side by side. What a piece means can hang on those above it,
// say through an open quote. So it is read on the guess that they end plainly, and read again if they turn out not to.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Notice } from '$shared/table';
import type { Batch } from '../columns/sheet';
import type { Importing } from '../import/columns';
import { steadied, type BodyLayout } from './body';
import { countLines } from './records';
import { RowReader, type Position } from './rows';
import { textChunks } from './text';

/** The rows of so much text are made at a time, few enough to be young garbage. */
const STRETCH = 1 << 15;

/** Each piece has a cost for each column, so those of a wide table are longer. */
const pieceLengthFor = (columns: number): number => Math.min(2 ** 22, Math.max(2 ** 20, 2048 * columns));

export interface Piece {
  text: string;
  lines: number;
  layout: BodyLayout;
  fileName: string;
  start: Required<Position>;
}

type Ended<Made> = Made & { end: Piece['start'] };

/** What is made of each piece. */
export interface PieceWork<Made> {
  /** `share` is of the file. `discarded` was made of the same text on a wrong guess. */
  read(piece: Piece, share: number, discarded?: Made): Promise<Ended<Made>>;
  /** Whether the pieces above have since shown something else that the reading should have known. */
  isOutdated?(made: Made): boolean;
  /** Is given the rows that were held back until the end, and an account of what was left out. */
  finish(batch: Batch, notices: Notice[]): Made;
}

/** `shortCut` takes lines from a place for as long as it can, and returns where it stopped. The others go to `take` as rows. */
export function readLines(
  text: string,
  reader: RowReader,
  shortCut: (start: number) => number,
  take: (batch: Batch) => void,
): void {
  for (let at = 0, stretch = 0; at < text.length;) {
    const from = shortCut(at);
    if (from === text.length) break;
    // Where the short cut gets nowhere, it is tried less and less often.
    stretch = from > at ? 0 : Math.max(reader.position.rest.length, Math.min(STRETCH, 2 * stretch + 64));
    at = text.indexOf('\n', Math.min(text.length - 1, from + stretch)) + 1;
    take(reader.read(text.slice(from, at)));
  }
}

/** What the work makes of all of a text file, in order. */
export async function* inPieces<Made>(
  path: string,
  layout: BodyLayout,
  work: PieceWork<Made>,
  { run, pieceLength = pieceLengthFor(layout.header.length) }: Importing,
): AsyncGenerator<Made> {
  const fileName = basename(path);
  const inTurn = pLimit(run.threads);
  let position = new RowReader(layout, fileName).position;

  const ahead: { guess: Piece; result: Promise<Ended<Made> | undefined> }[] = [];
  async function next(): Promise<Made> {
    const { guess, result } = ahead.shift()!;
    const guessed = await result;
    const made =
      guessed && isDeepStrictEqual(guess.start, position) && !work.isOutdated?.(guessed)
        ? guessed
        : await inTurn(() => work.read({ ...guess, start: position }, 0, guessed));
    position = made.end;
    return made;
  }

  let [line, fetched, spawned] = [1, 0, 0];
  try {
    for await (const text of textChunks(path, layout.dialect.encoding, (at) => (fetched = at), pieceLength)) {
      const start = { line, rest: '', body: steadied(position.body) };
      const [guess, share] = [{ text, lines: countLines(text), layout, fileName, start }, fetched - spawned];
      // A failure may come of a wrong guess. A true one comes again, and in the order of the file.
      ahead.push({ guess, result: inTurn(() => work.read(guess, share)).catch(() => undefined) });
      [line, spawned] = [line + guess.lines, fetched];
      if (ahead.length > run.threads + 1) yield await next();
    }
    while (ahead.length > 0) yield await next();
  } finally {
    await Promise.all(ahead.map(({ result }) => result));
  }
  const { batch, notices } = new RowReader(layout, fileName, position).finish();
  yield work.finish(batch, notices);
}
