import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import type { ColumnChoice, ColumnInfo, Notice, TablePreview, TableSource, TableSummary } from '$shared/table';
import type { Run } from '../../engine/run';
import { withAlikeLevels } from '../../engine/shaping/alike';
import type { BlockSink } from '../../engine/table/sink';
import type { Table } from '../../engine/table/table';
import { findColumns, foldName } from '../columns/names';
import type { FileContext, Plan } from '../columns/plan';
import type { Progress, Sheet } from '../columns/sheet';
import { clean, quoted } from '../columns/words';
import { fingerprintOf } from '../fingerprint';
import { openSheet } from '../formats';
import { changedMeanwhile, readColumns, type Importing } from './columns';

const PREVIEW_ROWS = 100;
const PREVIEW_CELLS = 50_000;

/** A file is read more than once, and the readings have to agree. */
export async function checkUnchanged(path: string, fingerprint: string): Promise<void> {
  if ((await fingerprintOf(path)) !== fingerprint) throw changedMeanwhile(basename(path));
}

/** Neither the result nor a complaint about the content holds if the file was being written meanwhile. */
async function whileUnchanged<T>(path: string, read: (fingerprint: string) => Promise<T>): Promise<T> {
  const fingerprint = await fingerprintOf(path);
  const result = await read(fingerprint).catch(async (error: unknown) => {
    if (error instanceof InputError) await checkUnchanged(path, fingerprint);
    throw error;
  });
  await checkUnchanged(path, fingerprint);
  return result;
}

/** `expected` are names that its header should hold. */
export async function previewTable(source: TableSource, expected = source.options.only): Promise<TablePreview> {
  const sheet = await openSheet(source, expected);
  const wanted = Math.min(PREVIEW_ROWS, Math.max(5, Math.floor(PREVIEW_CELLS / sheet.names.length)));
  let rows: string[][] = [];
  try {
    for await (const batch of sheet.batches(() => {})) {
      rows = rows.concat(batch.rows);
      if (rows.length >= wanted) break;
    }
  } catch (error) {
    // The preview is what the user corrects the options by. Reading the table reports the broken row.
    if (!(error instanceof InputError)) throw error;
    rows = sheet.topRows ?? rows;
  }
  const { origin, dialect, names } = sheet;
  return {
    origin,
    dialect,
    names,
    rows: rows.slice(0, wanted).map((row) => names.map((_, place) => clean(row[place] ?? ''))),
  };
}

/** A choice outlives its column when the file or its header changes, and must not stop the file from opening. */
function matchChoices(
  sheet: Sheet,
  given: ColumnChoice[] = [],
): { choices: Map<number, ColumnChoice>; unused: Notice[] } {
  const present = new Set(sheet.names.map(foldName));
  const used = given.filter(({ name }) => present.has(foldName(name)));
  const places = findColumns(
    used.map(({ name }) => name),
    sheet.names,
    sheet.fileName,
  );
  return {
    choices: new Map<number, ColumnChoice>([
      ...(sheet.declared ?? []),
      ...places.map((place, index) => [place, used[index]] as const),
    ]),
    unused: given
      .filter((choice) => !used.includes(choice))
      .map(({ name }) => ({ message: `A type was chosen for ${quoted(name)}, but there is no such column.` })),
  };
}

/** Does every task on this thread. */
function onThisThread(progress: Progress, memory: number): Importing {
  let done = 0;
  const advance = (share: number): void => progress(Math.min(1, (done += share)));
  const run: Run = {
    threads: 1,
    memory,
    spawn: async (task, input, _, part = 1) =>
      task.run(input, { advance: (share) => advance(share * part), othersWaiting: () => false, memory }),
  };
  return { run, advance };
}

const contextOf = ({ fileName, origin, doubtful, decimal }: Sheet, { options }: TableSource): FileContext => ({
  fileName,
  doubtful,
  decimal,
  storedNumbers: origin.format === 'xlsx',
  dateOrder: options.dateOrder,
  markChosen: options.decimal !== undefined,
});

/** Reads a whole table. The threads of `importing.run` parse text, and finish the columns. */
export const importTable = (source: TableSource, importing: Importing): ReturnType<typeof wholeTable> =>
  whileUnchanged(source.path, (fingerprint) => wholeTable(source, importing, fingerprint));

async function wholeTable(
  source: TableSource,
  importing: Importing,
  fingerprint: string,
): Promise<{ table: Table; summary: TableSummary }> {
  const { only } = source.options;
  const sheet = await openSheet(source, only);
  const { choices, unused } = matchChoices(sheet, source.options.columns);
  const places = only ? findColumns(only, sheet.names, sheet.fileName) : [...sheet.names.keys()];
  const plans = places.map((place, index): Plan => {
    const choice = choices.get(place);
    return {
      place,
      name: only?.[index] ?? sheet.names[place],
      choice,
      asText: (choice?.type ?? 'numeric') !== 'numeric',
      optional: sheet.unnamed.has(place),
    };
  });
  const { rows, columns } = await readColumns(sheet, plans, contextOf(sheet, source), importing);
  const { origin, dialect } = sheet;
  const notices = [...sheet.notices(), ...unused, ...columns.flatMap(({ notices }) => notices)];
  const table = { rows, columns: columns.map(({ column }) => column) };
  const summary = { rows, columns: columns.map(({ summary }) => summary!), origin, dialect, notices, fingerprint };
  return { table, summary: withAlikeLevels(table, summary) };
}

/** `importTable` on this thread alone. */
export const readTable = (
  source: TableSource,
  progress: Progress,
  sink?: BlockSink,
  memory = Infinity,
): ReturnType<typeof importTable> => importTable(source, { ...onThisThread(progress, memory), sink });

/** Reads just `columns`, in that order and with those types and levels. New levels follow the known ones. */
export const importTableLike = (
  source: TableSource,
  like: ColumnInfo[],
  importing: Importing,
): ReturnType<typeof tableLike> => whileUnchanged(source.path, () => tableLike(source, like, importing));

async function tableLike(
  source: TableSource,
  like: ColumnInfo[],
  importing: Importing,
): Promise<{ table: Table; notices: Notice[] }> {
  const names = like.map(({ name }) => name);
  const sheet = await openSheet(source, names);
  const places = findColumns(names, sheet.names, sheet.fileName);
  const plans = like.map(({ name, type, levels }, index): Plan => {
    return { place: places[index], name, known: { name, type, levels }, asText: type !== 'numeric' };
  });
  const { limit } = source.options;
  const { rows, columns } = await readColumns(sheet, plans, contextOf(sheet, source), { ...importing, limit });
  return {
    table: { rows, columns: columns.map(({ column }) => column) },
    notices: [...sheet.notices(), ...columns.flatMap(({ notices }) => notices)],
  };
}

/** `importTableLike` on this thread alone. */
export const readTableLike = (
  source: TableSource,
  like: ColumnInfo[],
  progress: Progress,
  sink?: BlockSink,
  memory = Infinity,
): ReturnType<typeof importTableLike> => importTableLike(source, like, { ...onThisThread(progress, memory), sink });
