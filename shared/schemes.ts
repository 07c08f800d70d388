import { counted, formatNumber } from './format';
import type { ColumnType } from './table';

/** How the learning rows are split, again and again, into rows to learn from and rows to judge on. */
export type Scheme =
  | { kind: 'folds' }
  | { kind: 'repeated'; repeats: number }
  /** Monte-Carlo: each split holds out `share` of the rows, drawn afresh. */
  | { kind: 'random'; repeats: number; share: number }
  /** Each half learns once and judges once. */
  | { kind: 'halves'; repeats: number }
  | { kind: 'groups'; column: string }
  /** The rows make one period more than there are folds. Each but the first is predicted from those before it. */
  | { kind: 'time'; column: string };

/** Where the schemes that need no column start. */
export const INITIAL_SCHEMES = {
  folds: { kind: 'folds' },
  repeated: { kind: 'repeated', repeats: 3 },
  random: { kind: 'random', repeats: 20, share: 0.25 },
  halves: { kind: 'halves', repeats: 5 },
} as const satisfies Record<string, Scheme>;

/** A scheme with its number of splits in all, as a `Study` has them. */
export interface Splitting {
  scheme: Scheme;
  folds: number;
}

/** The column that says which rows stay together, in the schemes that have one. */
export const columnOf = (scheme: Scheme): string | undefined => ('column' in scheme ? scheme.column : undefined);

export const ordersRows = (type: ColumnType): boolean => type === 'date' || type === 'numeric' || type === 'ordinal';

/** The number of splits, given a design's number of folds. */
export function splitCount(scheme: Scheme, folds: number): number {
  if (scheme.kind === 'random') return scheme.repeats;
  if (scheme.kind === 'halves') return 2 * scheme.repeats;
  return scheme.kind === 'repeated' ? folds * scheme.repeats : folds;
}

/** How many splits in a row come from one deal of the rows, and so hold out no row twice. */
export const splitsPerDeal = ({ scheme, folds }: Splitting): number =>
  'repeats' in scheme ? folds / scheme.repeats : folds;

/** Reads after "in" or "by". */
export function schemeInWords(splitting: Splitting): string {
  const { scheme, folds } = splitting;
  switch (scheme.kind) {
    case 'folds':
      return `${folds}-fold cross-validation`;
    case 'repeated':
      return `${counted(scheme.repeats, 'repeat')} of ${splitsPerDeal(splitting)}-fold cross-validation`;
    case 'random':
      return `${folds} random splits with ${formatNumber(100 * scheme.share)}% held out`;
    case 'halves':
      return `${counted(scheme.repeats, 'repeat')} of half-and-half cross-validation`;
    case 'groups':
      return `${folds}-fold cross-validation grouped by ${scheme.column}`;
    case 'time':
      return `${folds} splits in order of ${scheme.column}`;
  }
}
