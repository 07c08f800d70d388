import { basename } from 'node:path';
import { InputError } from '$shared/errors';
import type { Origin, TableSource } from '$shared/table';
import { nameColumns } from '../columns/names';
import type { Declared, Sheet } from '../columns/sheet';
import { checkColumns } from '../import/limits';

/** A batch holds about this many cells. */
export const rowsPerBatch = (columns: number): number => Math.ceil(2 ** 15 / columns);

/** Reads back as the same number. A huge one gets an exponent, or its digits would be taken for a code. */
export const numberText = (value: number): string =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);

/** In UTC, and without the parts of the time that are zero. */
export function dateText(milliseconds: number): string {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) return 'NaT';
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ');
}

/** Hours, minutes and seconds. A duration may have more than 24 hours. */
export function timeText(milliseconds: number): string {
  const size = Math.abs(Math.round(milliseconds));
  const hours = String(Math.floor(size / 3_600_000)).padStart(2, '0');
  return `${milliseconds < 0 ? '-' : ''}${hours}${new Date(size % 3_600_000)
    .toISOString()
    .slice(13)
    .replace(/(\.000)?Z/, '')}`;
}

/** For `catch`: a library that cannot parse a file has no kinder way to say so than any error at all. */
export const damaged =
  (fileName: string, format: string) =>
  (error: unknown): never => {
    if (error instanceof InputError) throw error;
    const cause = error instanceof Error ? error.message.slice(0, 100) : String(error);
    throw new InputError(`${fileName} is a damaged or incomplete ${format} (${cause}).`);
  };

/** Without a type, a column's cells decide it: whole numbers may turn out to be too long for anything but codes. */
export type Field = Pick<Declared, 'name' | 'order'> & Partial<Pick<Declared, 'type'>>;

/** The sheet of a format that states its columns, and whose reader spells numbers and dates in one way. */
export function typedSheet(
  format: Origin['format'],
  { path, options: { decimal } }: TableSource,
  fields: Field[],
  batches: Sheet['batches'],
  messages: () => string[],
): Sheet {
  const fileName = basename(path);
  checkColumns(fields.length, fileName);
  const { names, unnamed, notices } = nameColumns(fields.map(({ name }) => name));
  const declared = new Map<number, Declared>();
  fields.forEach(({ type, order }, place) => {
    if (type) declared.set(place, { name: names[place], type, order, declared: true });
  });
  return {
    fileName,
    origin: { format },
    names,
    unnamed,
    declared,
    decimal: '.',
    doubtful: { '.': '.', ',': decimal ?? null },
    batches,
    notices: () => [...messages().map((message) => ({ message })), ...notices],
  };
}
