import { instantiator, type Address } from './arena';
import bytes from './shapley.as.ts?wasm';

/** The case of a row that has obeyed every question about a column so far. */
export const STAYS = 32;
export const TABLE_BYTES = 96;
export const NODE_BYTES = 32;

/**
 * The points of the quadrature come in pairs. A node has, by pair and then by row, its reach (the chance of getting there)
 * and its worth (the sum, over the leaves below, of reach × value). `ways` and `cases` have a byte for each row.
 */
export interface ShapleyKernels {
  /** Writes the child that each cell goes to, given the child of each way. */
  askThreshold(
    cells: Address,
    count: number,
    cut: number,
    left: number,
    right: number,
    missing: number,
    ways: Address,
  ): void;
  /** Whether each row had strayed at an earlier question about this column, strays here, or stays. Zero if none stays. */
  follow(before: Address, ways: Address, way: number, cases: Address, count: number): number;
  /**
   * By pair and case: what a branch multiplies the reach by, and how much of its worth goes to its column. `share` of the
   * node's rows take it, and `before` is the product of the column's earlier shares. `rule` has t, its weight and 1/(t − 1).
   */
  tabulate(rule: Address, pairs: number, table: Address, before: number, share: number): void;
  /** Gives a root a reach of 1. */
  begin(count: number, pairs: number, node: Address): void;
  descend(cases: Address, count: number, pairs: number, table: Address, from: Address, to: Address): void;
  /** `sums` has two halves of the column's contribution for each row. */
  ascend(cases: Address, count: number, pairs: number, table: Address, from: Address, to: Address, sums: Address): void;
  /** Both at once, for a leaf under `node` that holds `value` times each row's gain. */
  arrive(
    cases: Address,
    count: number,
    pairs: number,
    table: Address,
    node: Address,
    sums: Address,
    gains: Address,
    value: number,
  ): void;
}

export const shapleyKernels = instantiator<ShapleyKernels>(bytes);
