// Text is cut at line ends into pieces, which threads read side by side. What a piece means can hang on those above it,
// say through an open quote. So it is read on the guess that they end plainly, and read again if they turn out not to.
import pLimit from 'p-limit';
import { isDeepStrictEqual } from 'node:util';
import type { Notice } from '$shared/table';
import { defineTask } from '../../engine/run';
import { DraftBuilder, type Drafting } from '../columns/builder';
import type { Findings } from '../columns/draft';
import { isDoubtful } from '../columns/numbers';
import type { Importing, Pass } from '../import/columns';
import { steadied, type BodyLayout } from './body';
import { PlainLines } from './plain-lines';
import { countLines } from './records';
import { RowReader, type Position } from './rows';
import { textChunks } from './text';

/** The rows of so much text are made at a time, few enough to be young garbage. */
const STRETCH = 1 << 15;

/** Each piece has a cost for each column, so those of a wide table are longer. */
const pieceLengthFor = (columns: number): number => Math.min(2 ** 22, Math.max(2 ** 20, 2048 * columns));

interface Piece extends Drafting {
  text: string;
  lines: number;
  layout: BodyLayout;
  start: Required<Position>;
  spare?: Uint8Array;
}

/** V8 drops the compiled code of a class if a full collection finds none of its objects, as one between tasks would. */
const latest: PlainLines[] = [];

export const pieceTask = defineTask('readPiece', (piece: Piece, context) => {
  const { text, lines, layout, start } = piece;
  context.advance(0);
  const reader = new RowReader(layout, piece.context.fileName, start);
  const mostRows = Math.min(lines, Math.ceil(text.length / layout.header.length) + 1);
  const builder = new DraftBuilder(piece, mostRows + start.body.held.length + 1);
  const plain = (latest[0] = new PlainLines(reader, builder, text));
  for (let at = 0, stretch = 0; at < text.length;) {
    const from = plain.read(at);
    if (from === text.length) break;
    // Where the short cut gets nowhere, it is tried less and less often.
    stretch = from > at ? 0 : Math.max(reader.position.rest.length, Math.min(STRETCH, 2 * stretch + 64));
    at = text.indexOf('\n', Math.min(text.length - 1, from + stretch)) + 1;
    builder.add(reader.read(text.slice(from, at)));
  }
  context.advance(1);
  return { ...builder.finish(piece.spare), end: reader.position };
});

/** `1.234` is a plain number once its column has shown the decimal mark. */
function doubtedNeedlessly({ entries, texts }: Findings, guess: Drafting, { markShown, plans }: Drafting): boolean {
  let end = 0;
  return plans.some((_, column) => {
    end += entries[column];
    return markShown[column] > guess.markShown[column] && texts.slice(end - entries[column], end).some(isDoubtful);
  });
}

/** Drafts all the rows of a text file, and returns an account of what was left out. */
export async function draftText(
  path: string,
  layout: BodyLayout,
  pass: Pass,
  { run, pieceLength = pieceLengthFor(layout.header.length) }: Importing,
): Promise<Notice[]> {
  const { plans, context } = pass;
  const inTurn = pLimit(run.threads);
  let position = new RowReader(layout, context.fileName).position;
  const pieceAt = (text: string, lines: number, start: Piece['start']): Piece => {
    return { text, lines, start, layout, plans, context, markShown: pass.markShown, spare: pass.spare() };
  };
  const read = (piece: Piece, share: number): Promise<Awaited<ReturnType<typeof pieceTask.run>>> =>
    inTurn(() => run.spawn(pieceTask, piece, 'urgent', share));

  const ahead: { guess: Piece; result: Promise<Awaited<ReturnType<typeof read>> | null> }[] = [];
  async function takeNext(): Promise<void> {
    const { guess, result } = ahead.shift()!;
    let drafted = await result;
    if (!drafted || !isDeepStrictEqual(guess.start, position) || doubtedNeedlessly(drafted.findings, guess, pass)) {
      const spare = drafted?.draft.bytes ?? guess.spare;
      drafted = await read({ ...guess, start: position, markShown: pass.markShown, spare }, 0);
    }
    position = drafted.end;
    pass.take(drafted);
  }

  let [line, fetched, spawned] = [1, 0, 0];
  try {
    for await (const text of textChunks(path, layout.dialect.encoding, (at) => (fetched = at), pieceLength)) {
      const guess = pieceAt(text, countLines(text), { line, rest: '', body: steadied(position.body) });
      // A failure may come of a wrong guess. A true one comes again, and in the order of the file.
      ahead.push({ guess, result: read(guess, pass.share * (fetched - spawned)).catch(() => null) });
      [line, spawned] = [line + guess.lines, fetched];
      if (ahead.length > run.threads + 1) await takeNext();
    }
    while (ahead.length > 0) await takeNext();
  } finally {
    await Promise.all(ahead.map(({ result }) => result));
  }
  const { batch, notices } = new RowReader(layout, context.fileName, position).finish();
  const builder = new DraftBuilder(pass, batch.rows.length);
  builder.add(batch);
  pass.take(builder.finish());
  return notices;
}
