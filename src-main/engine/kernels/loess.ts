import { instantiator, type Address } from './arena';
import bytes from './loess.as.ts?wasm';

/** The working memory of `sumMoments`. */
export const BLOCK_BYTES = 18 * 1024;
/** The numbers in a row of its sums. */
export const SUMS_WIDTH = 16;

/**
 * `points` is columns of `count` f64, `stride` bytes apart: one for each axis, then the targets, then the weights.
 * Distances are squared.
 */
export interface LoessKernels {
  /** May write one number past the end of `distances`. */
  measure(points: Address, stride: number, count: number, axes: number, centre: Address, distances: Address): void;
  /** The value that would be at `rank`, from 0, if they were sorted. `spare` is room for them all, and `five` for five. */
  ranked(values: Address, count: number, rank: number, spare: Address, five: Address): number;
  /**
   * Over the points nearer than `reach`, with tricube weights: a row of sums for each term, holding its products with
   * the target and then with each term up to itself. The terms are 1, the offsets in radii, and perhaps their products.
   */
  sumMoments(
    points: Address,
    stride: number,
    count: number,
    axes: number,
    terms: number,
    centre: Address,
    distances: Address,
    reach: number,
    block: Address,
    sums: Address,
  ): void;
}

export const loessKernels = instantiator<LoessKernels>(bytes);
