import type { ColumnChoice, ColumnInfo } from '$shared/table';
import type { Context } from './reading';
import type { Sheet } from './sheet';
import type { Tally } from './tally';

export type FileContext = Context & Pick<Sheet, 'decimal'>;

/** How to read one column in one pass over a file. */
export interface Plan {
  place: number;
  name: string;
  /** Numbers keep their spelling. */
  asText: boolean;
  choice?: ColumnChoice;
  /** The same column in another file. */
  known?: ColumnInfo;
  /** It is left out if it holds nothing. */
  optional?: boolean;
  /** What an earlier pass found of numbers or dates in too many spellings to keep. The witnesses settle how each is read. */
  settled?: { type: 'numeric' | 'date'; witnesses: Tally; notes: string[] };
}
