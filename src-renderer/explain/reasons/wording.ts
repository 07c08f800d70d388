import { formatDate, formatNumber, formatValue } from '$shared/format';
import { scaleName, type Basis, type Cell } from '$shared/reasons';
import type { Study } from '$shared/results';
import type { ColumnType } from '$shared/table';

/** How the numbers of one answer are named and written. */
export interface Wording {
  /** "probability of bad", "predicted price". */
  subject: string;
  amount(value: number): string;
  /** With its sign. */
  change(value: number): string;
  size(value: number): string;
}

export const signed = (value: number, size: string): string => `${value < 0 ? '−' : '+'}${size}`;

export function wordingOf(
  basis: Pick<Basis, 'output' | 'scoreScale' | 'onScores'>,
  { classes, target }: Study,
): Wording {
  const scale = scaleName(basis, classes.length > 0);
  const isShare = scale === 'probability';
  const number = (value: number): string => formatNumber(isShare ? Number((100 * value).toFixed(2)) : value, 3);
  const size = (value: number): string => `${number(Math.abs(value))}${isShare ? ' pts' : ''}`;
  return {
    subject: scale === 'prediction' ? `predicted ${target}` : `${scale} of ${classes.at(basis.output) ?? target}`,
    amount: (value) => (isShare ? `${number(value)}%` : formatNumber(value)),
    change: (value) => signed(value, size(value)),
    size,
  };
}

export function cellText(cell: Cell, type: ColumnType): string {
  if (cell === null) return 'missing';
  return typeof cell === 'string' ? cell : type === 'date' ? formatDate(cell) : formatValue(cell);
}
