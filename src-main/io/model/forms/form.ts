import { z } from 'zod';
import type { ColumnInfo } from '$shared/table';
import type { Predictor } from '../../../engine/model/model';

/** What a predictor has to fit. */
export interface Surroundings {
  columns: ColumnInfo[];
  /** The classes, or 1. */
  outputs: number;
  /** Checks a predictor inside this one. */
  flawWithin: (inner: Predictor) => string | null;
}

/** How one form of predictor is checked when it is read. Scoring itself checks nothing. */
export interface Form<P> {
  /** All but `form` and `costs`. */
  fields: { [Key in Exclude<keyof P, 'form' | 'costs'>]: z.ZodType<P[Key]> };
  /** What would make scoring hang, or read outside its arrays, as the end of a sentence; null for a sound one. */
  flaw(predictor: P, surroundings: Surroundings): string | null;
}

export const count = z.int().min(0);

export const typed = <T>(Kind: abstract new (...args: never[]) => T): z.ZodType<T> =>
  z.custom<T>((value) => value instanceof Kind);

export const i32 = typed<Int32Array>(Int32Array);
export const f64 = typed<Float64Array>(Float64Array);
