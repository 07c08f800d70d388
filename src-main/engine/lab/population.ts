import type { Random } from '../random';
import type { Dataset } from '../table/dataset';
import type { Places } from './fit';

export interface Drawn {
  data: Dataset;
  /** Its first column and its target. */
  x: Float64Array;
  y: Float64Array;
}

/** Where samples come from, and what their fits are judged against. */
export interface Population {
  judged: Places;
  /** By judged row: the true function, or else the target. */
  actual: Float64Array;
  weights?: Float64Array;
  draw(rows: number, random: Random): Drawn;
}
