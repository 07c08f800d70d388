import { instantiator, type Address } from './arena';
import bytes from './scoring.as.ts?wasm';

/**
 * A list holds rows as u32 offsets into arrays of f64. The `part` calls write the rows that go left to the front of `to`
 * and the others to its back, and return how many went left.
 */
export interface ScoringKernels {
  partAbove(from: Address, to: Address, count: number, column: Address, cut: number): number;
  partAboveOrMissing(from: Address, to: Address, count: number, column: Address, cut: number): number;
  /** Each cell starts with its level as an i32, -1 if missing. `rightWays` has a bit for each way that goes right. */
  partLevels(from: Address, to: Address, count: number, column: Address, ways: Address, rightWays: number): number;
  addToRows(rows: Address, count: number, scores: Address, amount: number): void;
}

export const scoringKernels = instantiator<ScoringKernels>(bytes);
