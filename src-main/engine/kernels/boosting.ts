import { instantiator, type Address } from './arena';
import treeBytes from './boosting.as.ts?wasm';
import lossBytes from './loss.as.ts?wasm';

/** A panel holds 32 columns' bins row by row, so that a row is half a cache line. */
export const PANEL_COLUMNS = 32;
export const COLUMN_BINS = 256;
export const PAIR_BYTES = 8;
/** What `addRows` needs for its `block`. */
export const BLOCK_BYTES = 2048 * (PANEL_COLUMNS + PAIR_BYTES);

interface TreeKernels {
  /** Writes one column's bins down a panel. */
  copyToPanel(column: Address, panel: Address, rows: number): void;
  /** Adds the pairs of the listed rows, which ascend, to `sums`, which has COLUMN_BINS pairs for each column. */
  addRows(
    panel: Address,
    columns: number,
    pairs: Address,
    rows: Address,
    count: number,
    block: Address,
    sums: Address,
  ): void;
  /** Adds to or overwrites `to`, and zeroes `from`. Here and in `subtractSums`, `bins` is even. */
  moveSums(from: Address, to: Address, bins: number, add: boolean): void;
  subtractSums(from: Address, part: Address, bins: number): void;
  /**
   * Tries a cut after each of the first `cuts` cells of a node that has the given totals. Returns the first that has
   * the highest Σ gradient² / (curvature + ridge) over its two sides, each with `least` curvature or more, or -1 if none
   * passes `bar`. A `direction` of 1 or -1 allows only cuts whose step rises, or falls, to the right.
   * `running` receives the sums on the left of each cut, and needs four more places.
   */
  bestCut(
    cells: Address,
    cuts: number,
    gradient: number,
    curvature: number,
    least: number,
    ridge: number,
    direction: number,
    bar: number,
    running: Address,
  ): number;
  /** Moves the rows whose bin's way is 0 to the front, keeping their order, and counts them. */
  partition(rows: Address, count: number, column: Address, wayOfBin: Address, spare: Address): number;
  addToScores(scores: Address, rows: Address, count: number, amount: number): void;
}

/** A stretch of rows in each of four arrays of f32, which have room up to a multiple of four rows. */
export type Stretch = [scores: Address, target: Address, gradients: Address, curvatures: Address, rows: number];

export interface LossKernels {
  /** The gradient is the excess of score over target, times `slope`, kept between `low` and `high`. */
  clippedLoss(...args: [...Stretch, slope: number, low: number, high: number]): void;
  poissonLoss(...args: Stretch): void;
  logisticLoss(...args: Stretch): void;
  /** The classes' arrays lie `stride` bytes apart. */
  softmaxLoss(...args: [...Stretch, classes: number, stride: number]): void;
  multiply(values: Address, factors: Address, count: number): void;
  sumOfSizes(values: Address, count: number): number;
  roundToPairs(
    gradients: Address,
    curvatures: Address,
    pairs: Address,
    rows: number,
    gradientScale: number,
    curvatureScale: number,
  ): void;
}

export type BoostingKernels = TreeKernels & LossKernels;

export const boostingKernels = instantiator<BoostingKernels>(treeBytes, lossBytes);
