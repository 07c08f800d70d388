import pLimit from 'p-limit';
import { tmpdir } from 'node:os';
import { InputError } from '$shared/errors';
import type { ImportOptions } from '$shared/table';
import { ranges, settle, type Run } from '../../engine/run';
import type { BlockSink } from '../../engine/table/sink';
import { DraftBuilder, type Drafting } from '../columns/builder';
import { DraftStore, recode, type Draft, type Findings } from '../columns/draft';
import type { FileContext, Plan } from '../columns/plan';
import type { Batch, Sheet } from '../columns/sheet';
import { CellSorter } from '../columns/tally';
import { WholeTally } from '../columns/whole-tally';
import { finishTask, type Finished, type Outcome } from './finish';

/** The share of the progress that the first pass over the file takes. Finishing the columns takes the rest. */
const FIRST_PASS = 0.75;
export const CELLS_IN_A_DRAFT = 1 << 19;
/** With more room than this for drafts, or for one column's texts, an import would only hold more memory. */
const MOST_ROOM = 2 ** 28;

/** How a table is to be read. */
export interface Importing {
  run: Run;
  sink?: BlockSink;
  /** For a format that is not cut into pieces, whose progress no task reports. */
  advance?: (share: number) => void;
  /** The length of the pieces of text that threads take. It never changes the result. */
  pieceLength?: number;
  limit?: ImportOptions['limit'];
}

const noRows = ({ fileName }: Sheet): InputError => new InputError(`${fileName} has a header but no rows.`);

/** One pass over a file. It is handed the drafts in order, and `markShown` is kept up to date. */
export interface Pass extends Drafting {
  /** Of the whole progress. */
  share: number;
  spare(): Uint8Array | undefined;
  take(drafted: { draft: Draft<Uint8Array>; findings: Findings }): void;
}

async function draftBatches(sheet: Sheet, pass: Pass, { advance }: Importing): Promise<void> {
  const size = Math.max(256, Math.ceil(CELLS_IN_A_DRAFT / Math.max(1, sheet.names.length)));
  let group: Batch = { rows: [], lines: [] };
  const flush = (): void => {
    const builder = new DraftBuilder(pass, group.rows.length);
    builder.add(group);
    pass.take(builder.finish(pass.spare()));
    group = { rows: [], lines: [] };
  };
  let done = 0;
  const progress = (fraction: number): void => {
    advance?.(pass.share * Math.max(0, fraction - done));
    done = Math.max(done, fraction);
  };
  for await (const { rows, lines } of sheet.batches(progress)) {
    rows.forEach((row, at) => {
      group.lines.push(lines[at]);
      if (group.rows.push(row) === size) flush();
    });
  }
  flush();
}

/** Adds a draft's findings to the tallies of the whole columns, and makes its codes stand for their entries. */
function merge(draft: Draft<Uint8Array>, found: Findings, tallies: WholeTally[]): void {
  let at = 0;
  tallies.forEach((tally, column) => {
    const { state } = tally;
    state.plainRows += found.plainRows[column];
    state.largest = Math.max(state.largest, found.largest[column]);
    state.markShown ||= found.markShown[column] === 1;
    if (found.entries[column] === 0) return;
    const places = new Int32Array(found.entries[column]);
    for (let i = 0; i < places.length; i++, at++)
      places[i] = tally.enter(found.texts[at], found.rows[at], found.firstLines[at]);
    recode(draft, column, places);
  });
}

/** How many columns have mostly different texts at the top of the file, and so will want room for many. */
function variedColumns({ topRows = [], decimal }: Sheet, plans: Plan[]): number {
  const rows = topRows.slice(0, 20);
  return plans.filter(({ place, asText }) => {
    const sorter = new CellSorter(decimal, asText, false);
    const texts = rows.map((row) => row[place] ?? '').filter((cell) => Number.isNaN(sorter.number(cell)));
    return new Set(texts).size > 0.75 * rows.length;
  }).length;
}

async function readOnce(
  sheet: Sheet,
  plans: Plan[],
  context: FileContext,
  importing: Importing,
  shares: { pass: number; column: number },
): Promise<{ rows: number; outcomes: Outcome[] }> {
  const { run, sink, limit } = importing;
  const folder = sink && 'folder' in sink.file ? sink.file.folder : tmpdir();
  const room = Math.min(MOST_ROOM, run.memory / 8);
  const store = new DraftStore(room, folder, run.memory / 2);
  const textRoom = (4 * room) / Math.max(4, variedColumns(sheet, plans));
  const tallies = plans.map((plan) => new WholeTally(plan, context.decimal, textRoom));
  let rows = 0;
  const pass: Pass = {
    plans,
    context,
    markShown: new Uint8Array(plans.length),
    share: shares.pass,
    spare: () => store.spares.pop(),
    take({ draft, findings }) {
      merge(draft, findings, tallies);
      pass.markShown = Uint8Array.from(tallies, ({ state }) => +state.markShown);
      if (draft.rows > 0) store.keep(draft);
      rows += draft.rows;
      if (limit && rows > limit.rows) throw new InputError(limit.refusal);
    },
  };
  try {
    await (sheet.draft ? sheet.draft(pass, importing) : draftBatches(sheet, pass, importing));
    if (rows === 0) throw noRows(sheet);
    const parts = ranges(plans.length, Math.min(4 * run.threads, (rows * plans.length) / CELLS_IN_A_DRAFT));
    const spawn = pLimit(run.threads);
    const outcomes = await settle(
      parts.map(([first, end]) => {
        const columns = plans.slice(first, end).map((plan, at) => ({ plan, tallied: tallies[first + at].state }));
        const input = { columns, first, drafts: store.drafts, context, sink };
        return spawn(() => run.spawn(finishTask, input, 'urgent', shares.column));
      }),
    );
    return { rows, outcomes: outcomes.flat() };
  } finally {
    store.close();
  }
}

/**
 * Reads the planned columns. Most take one pass over the file. Another is needed for one whose numbers turn out to be
 * text, and for numbers or dates in too many spellings to keep.
 */
export async function readColumns(
  sheet: Sheet,
  plans: Plan[],
  context: FileContext,
  importing: Importing,
): Promise<{ rows: number; columns: Finished[] }> {
  const shares = { pass: FIRST_PASS, column: (1 - FIRST_PASS) / plans.length };
  const { rows, outcomes } = await readOnce(sheet, plans, context, importing, shares);
  for (;;) {
    const open = outcomes.flatMap((outcome, at) => (outcome && 'again' in outcome ? [{ at, ...outcome }] : []));
    if (open.length === 0) break;
    const plans = open.map(({ again }) => again);
    const later = await readOnce(sheet, plans, context, importing, { ...shares, pass: 0 });
    if (later.rows !== rows) throw changedMeanwhile(sheet.fileName);
    open.forEach(({ at }, index) => (outcomes[at] = later.outcomes[index]));
  }
  return { rows, columns: outcomes.flatMap((outcome) => (outcome && 'column' in outcome ? [outcome] : [])) };
}

export const changedMeanwhile = (fileName: string): InputError =>
  new InputError(`${fileName} changed while it was being read. Try again once it is saved.`);
