import { instantiator, layOut, type Address } from './arena';
import bytes from './forest.as.ts?wasm';

/** An entry is a drawn row: its number and its weight as i32, then its target, as an f64 or as a class in an i32. */
export const ENTRY_BYTES = 16;
export const COARSE_BINS = 256;

/** Places in the report, an array of f64. The load calls set the first two, and `divide` the others. */
export const WEIGHT = 0;
export const MEAN = 1;
export const GAIN = 2;
export const LAST_LEFT = 3;
export const FIRST_RIGHT = 4;

/** What `tryColumn` returns. */
export const ONE_BIN = -1;
export const BETTER = 1;

export interface ForestKernels {
  /** Takes the address of a list of the addresses in `scratchFor`. `touched` and `cells` must start as zeros. */
  useScratch(addresses: Address): void;
  /** These two begin the search of a node. They return its number of sums, or 0 if all its targets are the same. */
  loadNumbers(entries: Address, count: number): number;
  loadClasses(entries: Address, count: number, classes: number): number;
  /**
   * Searches a column whose codes are bytes if `shift` is -1; otherwise they are u16, and a coarse bin is
   * (code + offset) >> shift. `sortSlot` is 0 for an ordered column, or else the sum (from 1) to order its levels by.
   */
  tryColumn(codes: Address, shift: number, offset: number, binCount: number, sortSlot: number): number;
  /** Makes the best split: sets `wayOfBin` for bin 0 and the bins in use, moves the left entries first and counts them. */
  divide(): number;
}

export const forestKernels = instantiator<ForestKernels>(bytes);

/** One thread's working memory. The kernel relies on this order. */
export function scratchFor(rows: number, classes: number): ReturnType<typeof layOut<string>> {
  const slotBytes = 4 * (classes + 5);
  return layOut({
    report: 5 * 8,
    wayOfBin: COARSE_BINS,
    touched: COARSE_BINS,
    running: 8 * (COARSE_BINS + 4),
    squares: 16 * (COARSE_BINS + 4),
    classWeights: slotBytes,
    slotOfClass: slotBytes,
    totals: slotBytes,
    cells: COARSE_BINS * slotBytes,
    items: 8 * rows,
    spare: ENTRY_BYTES * (rows + 1),
    trialBins: rows,
    bestBins: rows,
    trialOrder: COARSE_BINS + 4,
    bestOrder: COARSE_BINS + 4,
    entries: ENTRY_BYTES * (rows + 1),
    addresses: 128,
  });
}
