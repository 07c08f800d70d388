import type { Departure } from '$shared/what-if';
import { gather, type Column } from '../../table/table';

/** What some rows show of one column. */
export interface Experience {
  least: number;
  greatest: number;
  missing: boolean;
  /** By level: 1 where a row has it. */
  seen: Uint8Array;
}

/** `room` has a place for each of the rows. */
export function experienceOf({ blocks, levels }: Column, rows: Int32Array, room: Float64Array): Experience {
  const cells = gather(blocks, rows, room);
  const seen = new Uint8Array(levels.length);
  let least = Infinity;
  let greatest = -Infinity;
  let missing = false;
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell < least) least = cell;
    if (cell > greatest) greatest = cell;
    if (cell !== cell) missing = true;
    else if (seen.length > 0) seen[cell] = 1;
  }
  return { least, greatest, missing, seen };
}

export function departureOf(known: Experience, cell: number): Departure['kind'] | null {
  if (Number.isNaN(cell)) return known.missing ? null : 'missing';
  if (known.seen.length > 0) return known.seen[cell] ? null : 'level';
  return cell < known.least ? 'below' : cell > known.greatest ? 'above' : null;
}
