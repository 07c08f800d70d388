import { formatNumber } from '$shared/format';
import type { Drawing, Point } from '../charts/style';
import type { SpreadsheetRows } from '../components/spreadsheet';
import type { Overlaid } from './series';

/** One of the overlaid charts. */
export interface Figure {
  title: string;
  /** How to read it. */
  reading: string;
  drawing: Drawing;
  rows: () => SpreadsheetRows;
}

export type Drawn<Curves> = Overlaid & { curves: Curves };

export const percent = (share: number): string => `${formatNumber(100 * share, 3)}%`;

export const level = (y: number, from: number, to: number): Point[] => [from, to].map((x) => ({ x, y }));

/** "0.2 to 0.3", or "0.2". */
export const span = (from: number, to: number, format: (value: number) => string = formatNumber): string =>
  from === to ? format(from) : `${format(from)} to ${format(to)}`;
