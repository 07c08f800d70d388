import { InputError } from '$shared/errors';
import { UNKEPT, type ColumnInfo } from '$shared/table';
import { BLOCK_ROWS, readBlock, type Table } from '../table/table';

/** A column as steps see it. */
export interface Field extends ColumnInfo {
  /** Levels that the learning table did not have, and that so have no place in an order. */
  unseen?: Set<string>;
}

export const isIncomplete = ({ levels }: Field): boolean => levels.at(-1) === UNKEPT;

/** Texts that were not kept would all pass for the same one. */
export function checkComplete(fields: Field[]): void {
  const name = fields.find(isIncomplete)?.name;
  if (name !== undefined)
    throw new InputError(
      `"${name}" has more different texts than fit in memory, so it cannot be used in a step or to split the rows.`,
    );
}

/** Some rows of a table. A column's cells are fetched when they are asked for, and are not to be changed. */
export interface Frame {
  rows: number;
  cells(name: string): Float64Array;
}

export type Compute = (frame: Frame) => Float64Array;

export const blockCount = ({ rows }: Table): number => Math.ceil(rows / BLOCK_ROWS);

export function frameOf({ rows, columns }: Table, block: number): Frame {
  const size = Math.min(BLOCK_ROWS, rows - block * BLOCK_ROWS);
  const known = new Map<string, Float64Array>();
  const read = (name: string): Float64Array =>
    readBlock(columns.find((column) => column.name === name)!.blocks, block, new Float64Array(size));
  return { rows: size, cells: (name) => known.get(name) ?? known.set(name, read(name)).get(name)! };
}

/** Replaces each level's code by its entry in `values`. */
export function lookUp(codes: Float64Array, values: ArrayLike<number>): Float64Array {
  const cells = new Float64Array(codes.length);
  for (let i = 0; i < cells.length; i++) cells[i] = codes[i] === codes[i] ? values[codes[i]] : NaN;
  return cells;
}

/** The place in `levels` of each of the names; NaN for one that is not there. */
export function placesIn(levels: string[], names: (string | null)[]): Float64Array {
  const places = new Map<string | null, number>(levels.map((level, place) => [level, place]));
  return Float64Array.from(names, (name) => places.get(name) ?? NaN);
}

/** The one that has just that name, or else the only one that has it in another letter case. */
export function named<Named extends { name: string }>(all: Named[], name: string): Named | undefined {
  const exact = all.find((own) => own.name === name);
  if (exact) return exact;
  const alike = all.filter((own) => own.name.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** Milliseconds in UTC of a date that is typed as 2024-01-31, perhaps with a time; NaN for any other text. */
export function typedDate(text: string): number {
  const [, day, time = '00:00'] = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?$/.exec(text) ?? [];
  const date = new Date(`${day}T${time}Z`);
  return date.toJSON()?.slice(0, 10) === day ? date.getTime() : NaN;
}
