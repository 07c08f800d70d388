import { counted } from '$shared/format';
import type { ColumnChoice, ColumnInfo, Notice } from '$shared/table';
import { fitDates } from './date-column';
import { readLevels, readLevelsLike } from './level-column';
import { fitNumbers } from './number-column';
import { located, refusal, type Context, type Fit, type Reading } from './reading';
import type { Declared } from './sheet';
import { rowsOf, type Tally } from './tally';
import { isMissingMark, quoted } from './words';

/** Stray words are slips, and so missing values, while they are this rare and of this few kinds. */
const STRAY_SHARE = 0.05;
const STRAY_KINDS = 10;

function fits({ rows, strays, objection }: Fit): boolean {
  const strayRows = rowsOf(strays);
  const rare = strayRows <= STRAY_SHARE * (rows + strayRows) || (strayRows === 1 && rows >= 3);
  return rows > 0 && rare && strays.length <= STRAY_KINDS && !objection;
}

/** Explains why a column that is mostly numbers or dates was not read as such. */
function nearMiss({ rows, strays, objection }: Fit, kind: string): string[] {
  if (rows <= rowsOf(strays)) return [];
  if (objection) return [objection];
  const others = `${counted(rowsOf(strays), 'cell')} of other text, such as ${located(strays[0])}`;
  return [`is not read as ${kind}, because it has ${others}. Set the column's type to make them missing.`];
}

/** Works out a column's type. Null where it is not numeric and so has to be tallied again, with its numbers as text. */
export function infer(tally: Tally, context: Context): Reading | null {
  const numbers = fitNumbers(tally, context);
  const empty = tally.plainRows === 0 && tally.entries.every(({ text }) => text === '' || isMissingMark(text));
  if (fits(numbers) || empty) return numbers.read();
  if (tally.plainRows > 0) return null;
  const dates = fitDates(tally, context, false);
  if (fits(dates)) return dates.read();
  const reading = readLevels(tally);
  return { ...reading, notes: [...nearMiss(numbers, 'numbers'), ...nearMiss(dates, 'dates'), ...reading.notes] };
}

const fitAs = (type: 'numeric' | 'date', tally: Tally, context: Context): Fit =>
  type === 'numeric' ? fitNumbers(tally, context) : fitDates(tally, context, true);

/** Reads a column as the user chose. Whatever does not fit is missing, and counted. */
export function readAs(choice: ColumnChoice | Declared, tally: Tally, context: Context): Reading {
  const { type, order, keep }: ColumnChoice = choice;
  if (type === 'numeric' || type === 'date') return fitAs(type, tally, context).read();
  if ('declared' in choice) return readLevels(tally, type === 'text' ? undefined : type, order);
  return readLevels(tally, type, type === 'ordinal' ? order : [], keep);
}

/** Reads a column as the same one in another file was read. */
export function readLike(known: ColumnInfo, tally: Tally, context: Context): Reading {
  if (known.type !== 'numeric' && known.type !== 'date') return readLevelsLike(tally, known);
  const { rows, strays, read } = fitAs(known.type, tally, context);
  if (rowsOf(strays) <= Math.max(rows, 2)) return read();
  const kind = known.type === 'date' ? 'dates' : 'numbers';
  throw refusal(tally, context, `should hold ${kind}, but mostly holds other text, such as ${located(strays[0])}.`);
}

export const noticesOf = (column: string, { notes }: Pick<Reading, 'notes'>): Notice[] =>
  notes.map((note) => ({ column, message: `${quoted(column)} ${note}` }));
