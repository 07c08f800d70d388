import { instantiator, type Address } from './arena';
import type { LossKernels } from './boosting';
import bytes from './elastic-net.as.ts?wasm';
import lossBytes from './loss.as.ts?wasm';

/** Some columns of a tile, which holds columns of `rows` f32 each, a multiple of four. The u32 `list` is read in fours. */
type Columns = [tile: Address, rows: number, list: Address];

/** Rows of f64, `stride` bytes apart, whose cells are read in twos. */
type Matrix = [matrix: Address, stride: number, rows: number, length: number];

export interface NetKernels extends LossKernels {
  /** Writes the sum of the columns, each times its f32 factor. */
  combine(...args: [...Columns, factors: Address, count: number, out: Address]): void;
  /** Adds the columns' dot products with each of some adjacent `others` to rows of f64, `stride` bytes apart. */
  addProducts(
    ...args: [...Columns, count: number, others: Address, otherCount: number, out: Address, stride: number]
  ): void;
  weigh(values: Address, weights: Address, rows: number, out: Address): void;
  /** These find a weighted loss from the rows' gradients. No chance counts as below `least`. */
  squaredLoss(gradients: Address, weights: Address, rows: number): number;
  logLoss(gradients: Address, weights: Address, rows: number, outputs: number, least: number): number;
  /** Adds the rows, each times its factor, to `out`. */
  addRows(...args: [...Matrix, factors: Address, out: Address]): void;
  /** Adds each row's dot product with `vector` to that row's place in `out`. */
  addDots(...args: [...Matrix, vector: Address, out: Address]): void;
  /**
   * Minimises a penalised quadratic along each of `count` coordinates, of which the first bears no penalty, and returns
   * the sum of curvature × step². The Hessian is `block`, or its first cell times the identity if `stride` is 0, plus
   * u uᵀ for each even column u of `corrections` and minus that for each odd one. `slopes` follows the block's part of
   * the gradient, and `reach` the signed products of those columns with the whole step.
   */
  sweep(
    count: number,
    block: Address,
    stride: number,
    values: Address,
    slopes: Address,
    diagonal: Address,
    corrections: Address,
    correctionStride: number,
    rank: number,
    reach: Address,
    lasso: number,
    ridge: number,
  ): number;
}

export const netKernels = instantiator<NetKernels>(bytes, lossBytes);
