import { instantiator, type Address } from './arena';
import bytes from './neighbours.as.ts?wasm';

/**
 * Both calls leave in `list` the slots whose distance from `query` is within `limit`, each as an i32 and then that
 * distance, and return their number. A distance is a sum of squared gaps or of absolute ones. The list needs one spare
 * entry after it and 64 spare bytes before it.
 */
export interface NeighbourKernels {
  /**
   * Measures slots `start` to `end`. A block holds 16 slots: their first pairs of
   * i16, their second pairs and so on, and last their squared lengths. The query too is followed by its squared length.
   */
  scanBlocks(
    squared: boolean,
    blocks: Address,
    pairs: number,
    start: number,
    end: number,
    query: Address,
    limit: number,
    list: Address,
  ): number;
  /** Measures the `count` slots now in the list. Each has `line` bytes of u8 or i16, a multiple of 32. */
  siftRows(
    squared: boolean,
    bytes: boolean,
    cells: Address,
    line: number,
    query: Address,
    limit: number,
    list: Address,
    count: number,
  ): number;
}

export const neighbourKernels = instantiator<NeighbourKernels>(bytes);
