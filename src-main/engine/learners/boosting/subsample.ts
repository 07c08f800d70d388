import { scramble } from '../../random';

export const drawLimit = (share: number): number => Math.ceil(share * 2 ** 24) | 0;

/** 1 if the row is in a step's subsample, else 0. It is a hash, so any thread can ask about any row, in any order. */
export const isDrawn = (row: number, seed: number, limit: number): number =>
  ((scramble(seed ^ Math.imul(row, 0x9e3779b1)) >>> 8) - limit) >>> 31;
