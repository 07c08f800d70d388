// Which rows count, and the coding of their target. A table may be far larger than memory, so the only thing made by
// the row is one list of rows, which is narrowed in place.
import { InputError } from '$shared/errors';
import { counted } from '$shared/format';
import type { Notice } from '$shared/table';
import { sequence } from '../memory';
import { distinctValues } from '../table/distinct';
import { narrowRows } from '../table/sample';
import { keepBlock, type BlockSink } from '../table/sink';
import { BLOCK_ROWS, cellAt, gather, readBlock, type Block, type Column, type Table } from '../table/table';
import { rowsThatCount } from './weights';

/** Different values are counted no further. */
export const COUNTED_VALUES = 100_000;

/** The rows that have a target, which is the first column, and count for something. */
export function labelledRows(
  { rows, columns: [{ name, blocks }] }: Table,
  weight: Column | undefined,
  which: string,
  notices: Notice[],
): Int32Array {
  const known = narrowRows(sequence(rows), (row) => !Number.isNaN(cellAt(blocks, row)));
  if (known.length === 0) throw new InputError(`The target "${name}" has no values in ${which}.`);
  if (known.length < rows) {
    const message = `Left out ${counted(rows - known.length, 'row')} of ${which} with no value for "${name}".`;
    notices.push({ column: name, message });
  }
  return weight ? rowsThatCount(weight, known, which, notices) : known;
}

/** Narrows `known` to the rows that have a group or time. */
export function placedRows(known: Int32Array, { name, blocks }: Column, notices: Notice[]): Int32Array {
  const rows = narrowRows(known, (row) => !Number.isNaN(cellAt(blocks, row)));
  if (rows.length === 0)
    throw new InputError(`"${name}" has no value in any row with a target, so it cannot split them.`);
  if (rows.length < known.length) {
    const message = `Left out ${counted(known.length - rows.length, 'row')} of the table with no value for "${name}", which splits the rows.`;
    notices.push({ column: name, message });
  }
  return rows;
}

/** The different values that the rows have, ascending, and their counts. It stops once it has seen more than `most`. */
export function tallyValues(
  blocks: Block[],
  rows: Int32Array,
  most = COUNTED_VALUES,
): { values: number[]; counts: Int32Array } {
  const tally = new Map<number, number>();
  const room = new Float64Array(Math.min(rows.length, BLOCK_ROWS));
  for (let start = 0; start < rows.length && tally.size <= most; start += BLOCK_ROWS) {
    const part = rows.subarray(start, start + BLOCK_ROWS);
    const { values, counts } = distinctValues(gather(blocks, part, room.subarray(0, part.length)));
    values.forEach((value, place) => tally.set(value, (tally.get(value) ?? 0) + counts[place]));
  }
  const values = [...tally.keys()].sort((a, b) => a - b);
  return { values, counts: Int32Array.from(values, (value) => tally.get(value)!) };
}

/** Turns cells into places in `values`, which gains those of the rows that it lacks. Any other cell is missing. */
export function classCodes(blocks: Block[], rows: Int32Array, values: number[], sink?: BlockSink): Block[] {
  const known = new Set(values);
  for (const value of tallyValues(blocks, rows).values) if (!known.has(value)) values.push(value);
  const codes = new Map(values.map((value, code) => [value, code]));
  const room = new Float64Array(blocks[0].length);
  return blocks.map((_, index) => {
    const cells = readBlock(blocks, index, room);
    for (let i = 0; i < cells.length; i++) cells[i] = codes.get(cells[i]) ?? NaN;
    return keepBlock(cells, sink);
  });
}
