import { InputError } from '$shared/errors';
import { counted, formatFixed } from '$shared/format';
import type { Notice } from '$shared/table';
import { narrowRows } from '../table/sample';
import { cellAt, type Column } from '../table/table';

/** Beyond these, sums of weights and of their squares could overflow or vanish. */
const LIGHTEST = 1e-100;
const HEAVIEST = 1e100;

/** Narrows `rows` to those whose weight is above zero. A weight that is negative or no number is refused. */
export function rowsThatCount(
  { name, type, levels, blocks }: Column,
  rows: Int32Array,
  which: string,
  notices: Notice[],
): Int32Array {
  const refusal = (rule: string, row: number, cell: string | number): InputError =>
    new InputError(`The weight "${name}" must ${rule}, but row ${formatFixed(row + 1, 0)} of ${which} has ${cell}.`);
  if (type !== 'numeric') {
    const words = levels.map((level) => Number.isNaN(Number(level)));
    const row = rows.find((own) => words[cellAt(blocks, own)]);
    if (row !== undefined) throw refusal('be a number', row, `"${levels[cellAt(blocks, row)]}"`);
    throw new InputError(`The weight "${name}" must be a column of numbers. Set the column's type, or choose another.`);
  }
  const counting = narrowRows(rows, (row) => {
    const weight = cellAt(blocks, row);
    if (weight < 0) throw refusal('not be negative', row, weight);
    if (weight > HEAVIEST || (weight > 0 && weight < LIGHTEST))
      throw refusal(`be 0, or from ${LIGHTEST} to ${HEAVIEST}`, row, weight);
    return weight > 0;
  });
  if (counting.length === 0) throw new InputError(`The weight "${name}" is zero or missing in every row of ${which}.`);
  if (counting.length < rows.length) {
    const message = `Left out ${counted(rows.length - counting.length, 'row')} of ${which} whose weight "${name}" is zero or missing.`;
    notices.push({ column: name, message });
  }
  return counting;
}
