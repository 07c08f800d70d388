import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { ColumnType, ImportOptions } from '$shared/table';
import type { Sheet } from './sheet';
import { rowsOf, type Entry, type Tally } from './tally';
import { isMissingValue, listed, quoted } from './words';

/** What a column turned out to be. */
export interface Reading {
  type: ColumnType;
  levels: string[];
  /** The cell for each entry of the tally. */
  values: Float64Array;
  /** Sentences that follow the column's name. */
  notes: string[];
}

/** What the rest of the file, and the user, have to say about a column. */
export type Context = Pick<Sheet, 'fileName' | 'doubtful'> &
  Pick<ImportOptions, 'dateOrder'> & {
    /** The user has chosen the decimal mark, so it is no guess. */
    markChosen?: boolean;
    /** Plain numbers were stored as such, and say nothing of the decimal mark in those that were typed as text. */
    storedNumbers?: boolean;
  };

/** How well a column fits numbers, or dates. */
export interface Fit {
  rows: number;
  /** Entries that are neither values nor a way to say that one is missing. */
  strays: Entry[];
  /** Why the values should not be read as such, though they could be. */
  objection?: string;
  read(): Reading;
}

export const located = ({ text, firstLine }: Entry): string => `${quoted(text)} on line ${firstLine}`;

export const refusal = ({ name }: Tally, { fileName }: Context, cause: string): InputError =>
  new InputError(`${quoted(name)} in ${fileName} ${cause}`);

export const straysAmong = ({ entries }: Tally, spellings: unknown[]): Entry[] =>
  entries.filter(({ text }, code) => !spellings[code] && text !== '' && !isMissingValue(text));

/** Counts the cells that hold something and are missing all the same. */
export function missingNotes({ entries }: Tally, values: Float64Array): string[] {
  const lost = entries.filter(({ text }, code) => text !== '' && Number.isNaN(values[code]));
  if (lost.length === 0) return [];
  const texts = listed([...new Set(lost.map(({ text }) => text))], 5);
  return [`has ${counted(rowsOf(lost), 'cell')} read as missing: ${texts} (first on line ${lost[0].firstLine}).`];
}
