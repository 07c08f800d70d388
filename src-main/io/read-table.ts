import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import type { ColumnChoice, ColumnInfo, Notice, TablePreview, TableSource, TableSummary } from '$shared/table';
import { summariseColumn } from '../engine/table/summary';
import type { Column, Table } from '../engine/table/table';
import { ColumnBuilder } from './columns/builder';
import { infer, noticesOf, readAs, readLike } from './columns/interpret';
import { findColumns, foldName } from './columns/names';
import type { Reading } from './columns/reading';
import type { Progress, Sheet } from './columns/sheet';
import { Tally } from './columns/tally';
import { clean, quoted } from './columns/words';
import { inputFile } from './files';
import { openSheet } from './formats';

const PREVIEW_ROWS = 100;
const PREVIEW_CELLS = 50_000;

/** The part of a longer piece of work that runs from `start` to `end`. */
export const stage =
  (progress: Progress, start: number, end: number): Progress =>
  (fraction) =>
    progress(start + fraction * (end - start));

export async function fingerprintOf(path: string): Promise<string> {
  const { size, mtimeMs } = await inputFile(path);
  return `${size}-${mtimeMs}`;
}

/** A file is read more than once, and the readings have to agree. */
export async function checkUnchanged(path: string, fingerprint: string): Promise<void> {
  if ((await fingerprintOf(path)) !== fingerprint)
    throw new InputError(`${basename(path)} changed while it was being read. Try again once it is saved.`);
}

export async function previewTable(source: TableSource): Promise<TablePreview> {
  const sheet = await openSheet(source);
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
  return { origin, dialect, names, rows: rows.slice(0, wanted).map((row) => names.map((_, place) => clean(row[place] ?? ''))) };
}

const builderFor = (sheet: Sheet, place: number, asText: boolean): ColumnBuilder =>
  new ColumnBuilder(place, new Tally(sheet.names[place], sheet.decimal, asText));

export const noRows = ({ fileName }: Sheet): InputError => new InputError(`${fileName} has a header but no rows.`);

/** Reads the file into the builders and returns the number of rows. */
async function fill(sheet: Sheet, builders: ColumnBuilder[], progress: Progress): Promise<number> {
  let rows = 0;
  for await (const batch of sheet.batches(progress)) {
    for (const builder of builders) builder.add(batch);
    rows += batch.rows.length;
  }
  if (rows === 0) throw noRows(sheet);
  return rows;
}

const toColumn = (name: string, builder: ColumnBuilder, { type, levels, values }: Reading): Column => ({
  name,
  type,
  levels,
  blocks: builder.finish(values),
});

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
    choices: new Map([...(sheet.declared ?? []), ...places.map((place, index) => [place, used[index]] as const)]),
    unused: given
      .filter((choice) => !used.includes(choice))
      .map(({ name }) => ({ message: `A type was chosen for ${quoted(name)}, but there is no such column.` })),
  };
}

export async function readTable(
  source: TableSource,
  progress: Progress,
): Promise<{ table: Table; summary: TableSummary }> {
  const fingerprint = await fingerprintOf(source.path);
  const sheet = await openSheet(source);
  const context = { ...sheet, dateOrder: source.options.dateOrder };
  const { choices, unused } = matchChoices(sheet, source.options.columns);
  const builders = sheet.names.map((_, place) =>
    builderFor(sheet, place, (choices.get(place)?.type ?? 'numeric') !== 'numeric'),
  );
  const rows = await fill(sheet, builders, stage(progress, 0, 0.8));

  const interpret = ({ place, tally }: ColumnBuilder): Reading | null => {
    progress(0.8);
    const choice = choices.get(place);
    return choice ? readAs(choice, tally, context) : infer(tally, context);
  };
  const readings = builders.map(interpret);
  const again = builders.filter(({ place }) => !readings[place]).map(({ place }) => builderFor(sheet, place, true));
  for (const builder of again) builders[builder.place] = builder;
  if (again.length > 0) await fill(sheet, again, stage(progress, 0.8, 0.9));
  await checkUnchanged(source.path, fingerprint);

  const table: Table = { rows, columns: [] };
  const notices = [...sheet.notices(), ...unused];
  const summary: TableSummary = { rows, columns: [], origin: sheet.origin, dialect: sheet.dialect, notices, fingerprint };
  for (const { place, tally } of builders) {
    progress(0.9 + (0.1 * place) / builders.length);
    const blank = tally.plainRows === 0 && tally.entries.every(({ text }) => text === '');
    if (blank && sheet.unnamed.has(place)) continue;
    const reading = readings[place] ?? infer(tally, context)!;
    const column = toColumn(tally.name, builders[place], reading);
    table.columns.push(column);
    summary.columns.push(summariseColumn(column));
    notices.push(...noticesOf(column.name, reading));
  }
  return { table, summary };
}

/** Opens a file that should have the given columns, and finds them in it. */
export async function openLike(
  source: TableSource,
  columns: ColumnInfo[],
): Promise<{ sheet: Sheet; places: number[]; tallies: Tally[]; interpret: () => Reading[] }> {
  const names = columns.map(({ name }) => name);
  const sheet = await openSheet(source, names);
  const places = findColumns(names, sheet.names, sheet.fileName);
  const tallies = columns.map(({ name, type }) => new Tally(name, sheet.decimal, type !== 'numeric'));
  const context = { ...sheet, dateOrder: source.options.dateOrder };
  const interpret = (): Reading[] => columns.map((column, index) => readLike(column, tallies[index], context));
  return { sheet, places, tallies, interpret };
}

/** Reads just `columns`, in that order and with those types and levels. New levels follow the known ones. */
export async function readTableLike(
  source: TableSource,
  columns: ColumnInfo[],
  progress: Progress,
): Promise<{ table: Table; notices: Notice[] }> {
  const { sheet, places, tallies, interpret } = await openLike(source, columns);
  const builders = tallies.map((tally, index) => new ColumnBuilder(places[index], tally));
  const rows = await fill(sheet, builders, progress);
  const readings = interpret();
  const notices = [...sheet.notices(), ...columns.flatMap(({ name }, index) => noticesOf(name, readings[index]))];
  return {
    table: { rows, columns: columns.map(({ name }, index) => toColumn(name, builders[index], readings[index])) },
    notices,
  };
}
