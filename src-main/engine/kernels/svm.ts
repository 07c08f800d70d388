import { roundUp } from '$shared/numbers';
import { instantiator, type Address } from './arena';
import descent from './descent.as.ts?wasm';
import radial from './radial.as.ts?wasm';

/**
 * A point is `width` f32 coordinates and then their sum of squares. A panel holds eight points, coordinate by coordinate.
 * `centres` and `rows` are lists of addresses, filled up to a multiple of four; a row has an f32 for each point of the panels.
 */
export interface RadialKernels {
  /** Fills in each point's sum of squares, and returns the largest. */
  squareLengths(points: Address, count: number, width: number): number;
  toPanels(points: Address, count: number, width: number, panels: Address): void;
  /** Packs each four centres into `quartetBytes`. Unless `direct`, it leaves out the coordinates in which all four are zero. */
  toQuartets(centres: Address, count: number, width: number, quartets: Address, direct: boolean): void;
  /**
   * Writes 2^(-rate × squared distance) from each centre to the points `from` (a multiple of 8) … `to`. Distances come from
   * inner products, or more slowly and without cancellation from `direct` differences.
   */
  radialRows(
    quartets: Address,
    rows: Address,
    count: number,
    panels: Address,
    width: number,
    from: number,
    to: number,
    rate: number,
    direct: boolean,
  ): void;
  /** Adds the rows, each times its f64 amount, to f64 sums. */
  addRows(rows: Address, amounts: Address, count: number, sums: Address, from: number, to: number): void;
  /**
   * Sequential minimal optimisation among `count` members, a multiple of four up to 1,024. Each has its place in the rows, its
   * row, a box (f64 coefficient, lower and upper bound) and an f32 residual. `scratch` takes count × (count + 2) f32.
   */
  optimisePairs(
    members: Address,
    rows: Address,
    count: number,
    boxes: Address,
    residuals: Address,
    scratch: Address,
    epsilon: number,
    tolerance: number,
    steps: number,
  ): void;
}

export const radialKernels = instantiator<RadialKernels>(radial);

/** Places, in f64, in a row's record. Its f32 coordinates follow, filled up with zeros to a multiple of four. */
export const RECORD = { beta: 0, low: 1, high: 2, target: 3, length: 4, residual: 5, point: 6 };
/** Places, in f64, in the state of a descent: the machine, and what the last sweep found. */
export const STATE = { intercept: 0, gap: 1, loss: 2, worst: 3, weights: 6 };

/** A `list` holds the addresses of records, each of `bytes`. */
export interface DescentKernels {
  /** Adds a multiple of the record's point to the weights. */
  addPoint(record: Address, bytes: number, state: Address, amount: number): void;
  shuffle(list: Address, count: number, seed: number): void;
  /**
   * Measures each record in turn and, if `moving`, gives it its best coefficient; the intercept moves by `stiffness` times
   * the change. Drops from the list those that rest at a bound with more than `slack` to spare, and returns how many are left.
   */
  sweep(
    list: Address,
    count: number,
    bytes: number,
    state: Address,
    epsilon: number,
    stiffness: number,
    slack: number,
    moving: boolean,
  ): number;
}

export const descentKernels = instantiator<DescentKernels>(descent);

export const quartetBytes = (centres: number, width: number): number => 5 * roundUp(centres, 4) * (width + 1);

/** Beyond this, gamma times a squared length is so large that inner products would lose the kernel's fifth digit. */
const LONGEST_BY_PRODUCTS = 64;

/** The last two arguments of `radialRows`, for centres whose largest squared length is `longest`. */
export const radialForm = (gamma: number, longest: number): [rate: number, direct: boolean] => [
  gamma * Math.LOG2E,
  gamma * longest > LONGEST_BY_PRODUCTS,
];
