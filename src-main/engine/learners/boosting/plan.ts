import { BLOCK_BYTES, COLUMN_BINS, PAIR_BYTES, PANEL_COLUMNS } from '../../kernels/boosting';
import { layOut, type Address } from '../../kernels/arena';
import type { Bins } from '../../trees/binning';
import type { LossChoice } from './losses';

/** Rows are dealt to shards in stripes, so that every shard gets its share of a node even if the table is sorted. */
export const STRIPE_ROWS = 2048;
const SHARD_ROWS = 4 * STRIPE_ROWS;

/** The numbers in the best split of one column; see `Cut`. */
export const CUT_NUMBERS = 5;

export interface Shape {
  /** The learning rows come first. Those after them are only scored, to tell when to stop. */
  rows: number;
  learningRows: number;
  /** Trees in a step: one, or one for each of more than two classes. */
  scores: number;
  columns: number;
  columnsPerStep: number;
  leaves: number;
  threads: number;
}

export interface Growth {
  subsample: number;
  minLeaf: number;
  ridge: number;
  /** By feature: 1 or -1 where the prediction may only rise, or fall, with it; otherwise 0. */
  directions: number[];
  loss: LossChoice;
  weighted: boolean;
}

/** All that a thread needs to take part in one run of boosting. */
export interface Plan {
  memory: WebAssembly.Memory;
  layout: Layout;
  bins: Bins;
  growth: Growth;
  board: Int32Array;
}

/** What each thread keeps to itself. */
export const SCRATCH = layOut({
  sums: PANEL_COLUMNS * COLUMN_BINS * PAIR_BYTES,
  block: BLOCK_BYTES,
  ordered: COLUMN_BINS * PAIR_BYTES,
  running: (COLUMN_BINS + 4) * PAIR_BYTES,
});

export interface Layout extends Shape {
  at: Record<Part, Address>;
  stripes: number;
  panels: number;
  shards: number;
  /** Room for one shard's rows, and for one score's. */
  shardRows: number;
  paddedRows: number;
  histogramBytes: number;
  bytes: number;
}

type Part =
  | 'scratch'
  | 'locks'
  | 'codes'
  | 'panels'
  | 'target'
  | 'weights'
  | 'scores'
  | 'gradients'
  | 'curvatures'
  | 'pairs'
  | 'sizes'
  | 'scales'
  | 'lists'
  | 'spare'
  | 'bounds'
  | 'chosen'
  | 'offsets'
  | 'histograms'
  | 'totals'
  | 'cuts'
  | 'wayOfBin'
  | 'leafValues';

/** Where everything lies in the shared memory. */
export function layoutOf(shape: Shape): Layout {
  const { rows, scores, columns, columnsPerStep, leaves, threads } = shape;
  const stripes = Math.ceil(rows / STRIPE_ROWS);
  const shards = Math.max(1, Math.min(threads, Math.floor(rows / SHARD_ROWS)));
  const shardRows = Math.ceil(stripes / shards) * STRIPE_ROWS;
  // The odd cache line keeps one row of many classes from falling into a single cache set.
  const paddedRows = stripes * STRIPE_ROWS + 16;
  const panels = Math.ceil(columnsPerStep / PANEL_COLUMNS);
  const histogramBytes = columnsPerStep * COLUMN_BINS * PAIR_BYTES;
  const parts = layOut<Part>({
    scratch: threads * SCRATCH.bytes,
    locks: 8 * panels,
    codes: columns * rows,
    panels: panels * PANEL_COLUMNS * rows,
    target: 4 * paddedRows,
    weights: 4 * paddedRows,
    scores: 4 * scores * paddedRows,
    gradients: 4 * scores * paddedRows,
    curvatures: 4 * scores * paddedRows,
    pairs: PAIR_BYTES * paddedRows,
    sizes: 16 * scores * stripes,
    scales: 24,
    lists: 4 * 2 * shards * shardRows,
    spare: 4 * shards * shardRows,
    bounds: 4 * 2 * 2 * shards * leaves,
    chosen: 4 * columnsPerStep,
    offsets: 4 * (columnsPerStep + 1),
    histograms: leaves * histogramBytes,
    totals: 8 * leaves,
    cuts: 8 * CUT_NUMBERS * 2 * columnsPerStep,
    wayOfBin: COLUMN_BINS,
    leafValues: 4 * leaves,
  });
  return { ...shape, ...parts, stripes, panels, shards, shardRows, paddedRows, histogramBytes };
}
