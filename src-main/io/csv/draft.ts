import type { Notice } from '$shared/table';
import { defineTask } from '../../engine/run';
import { DraftBuilder, type Drafting } from '../columns/builder';
import { isDoubtful } from '../columns/numbers';
import type { Importing, Pass } from '../import/columns';
import type { BodyLayout } from './body';
import { inPieces, readLines, type Piece, type PieceWork } from './pieces';
import { PlainLines } from './plain-lines';
import { RowReader } from './rows';

/** `markShown` is what was known of the columns when it was made. */
type Drafted = ReturnType<DraftBuilder['finish']> & Pick<Drafting, 'markShown'>;

/** V8 drops the compiled code of a class if a full collection finds none of its objects, as one between tasks would. */
const latest: PlainLines[] = [];

export const pieceTask = defineTask('readPiece', (piece: Piece & Drafting & { spare?: Uint8Array }, context) => {
  const { text, lines, layout, fileName, start } = piece;
  context.advance(0);
  const reader = new RowReader(layout, fileName, start);
  const mostRows = Math.min(lines, Math.ceil(text.length / layout.header.length) + 1);
  const builder = new DraftBuilder(piece, mostRows + start.body.held.length + 1);
  const plain = (latest[0] = new PlainLines(reader, builder, text));
  readLines(text, reader, plain.read.bind(plain), builder.add.bind(builder));
  context.advance(1);
  return { ...builder.finish(piece.spare), end: reader.position };
});

/** `1.234` is a plain number once its column has shown the decimal mark. */
function doubtedNeedlessly(
  { findings: { entries, texts }, markShown: guess }: Drafted,
  { markShown, plans }: Drafting,
): boolean {
  let end = 0;
  return plans.some((_, column) => {
    end += entries[column];
    return markShown[column] > guess[column] && texts.slice(end - entries[column], end).some(isDoubtful);
  });
}

/** Drafts all the rows of a text file, and returns an account of what was left out. */
export async function draftText(path: string, layout: BodyLayout, pass: Pass, importing: Importing): Promise<Notice[]> {
  let account: Notice[] = [];
  const work: PieceWork<Drafted> = {
    async read(piece, share, discarded) {
      const { plans, context, markShown } = pass;
      const input = { ...piece, plans, context, markShown, spare: discarded?.draft.bytes ?? pass.spare() };
      return { ...(await importing.run.spawn(pieceTask, input, 'urgent', pass.share * share)), markShown };
    },
    isOutdated: (drafted) => doubtedNeedlessly(drafted, pass),
    finish(batch, notices) {
      account = notices;
      const builder = new DraftBuilder(pass, batch.rows.length);
      builder.add(batch);
      return { ...builder.finish(), markShown: pass.markShown };
    },
  };
  for await (const drafted of inPieces(path, layout, work, importing)) pass.take(drafted);
  return account;
}
