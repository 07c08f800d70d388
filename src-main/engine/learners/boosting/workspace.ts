import type { Address } from '../../kernels/arena';
import { COLUMN_BINS, boostingKernels, PAIR_BYTES, type BoostingKernels } from '../../kernels/boosting';
import type { Bins } from '../../trees/binning';
import { CUT_NUMBERS, SCRATCH, type Growth, type Layout, type Plan } from './plan';

/** One thread's view of the shared memory of a run of boosting. */
export class Workspace {
  readonly kernels: BoostingKernels;
  readonly layout: Layout;
  readonly at: Layout['at'];
  readonly bins: Bins;
  readonly growth: Growth;
  /** This thread's own places. */
  readonly scratch: typeof SCRATCH.at;

  /** The whole memory. A pair's curvature is at an even place, and its gradient after it. */
  readonly words: Int32Array;
  /** By row, and then by score for the last two. Weights have a mean of 1, and gradients are multiplied by them. */
  readonly target: Float32Array;
  readonly weights: Float32Array;
  readonly scores: Float32Array;
  readonly gradients: Float32Array;
  /** By stripe and score: the sums of the sizes of the gradients, and of the curvatures. */
  readonly sizes: Float64Array;
  /** What the present tree's gradients and curvatures are multiplied by before rounding; then Huber's present limit. */
  readonly scales: Float64Array;
  /** Two lists of rows for each shard: first those that the tree is grown on, then all shards' lists of the others. */
  readonly lists: Int32Array;
  /** By leaf and list: where the leaf's rows start and end in `lists`. */
  readonly bounds: Int32Array;
  /** The columns of this step, and the bin at which each starts in a histogram. */
  readonly chosen: Int32Array;
  readonly offsets: Int32Array;
  /** By panel: a lock on its part of the histogram being made, and how many shards have added to it. */
  readonly locks: Int32Array;
  /** By leaf: its total pair, and its step. */
  readonly totals: Int32Array;
  readonly leafValues: Float32Array;
  /** The best cut of each chosen column, for each of the two newest leaves. */
  readonly cuts: Float64Array;
  /** The split being made. */
  readonly wayOfBin: Uint8Array;

  constructor({ memory, layout, bins, growth }: Plan, seat: number) {
    const { buffer } = memory;
    const { at, paddedRows, scores, leaves, shards, columnsPerStep } = layout;
    this.kernels = boostingKernels(memory);
    this.layout = layout;
    this.at = at;
    this.bins = bins;
    this.growth = growth;
    const own = at.scratch + seat * SCRATCH.bytes;
    const { sums, block, ordered, running } = SCRATCH.at;
    this.scratch = { sums: own + sums, block: own + block, ordered: own + ordered, running: own + running };

    this.words = new Int32Array(buffer);
    this.target = new Float32Array(buffer, at.target, paddedRows);
    this.weights = new Float32Array(buffer, at.weights, paddedRows);
    this.scores = new Float32Array(buffer, at.scores, scores * paddedRows);
    this.gradients = new Float32Array(buffer, at.gradients, scores * paddedRows);
    this.sizes = new Float64Array(buffer, at.sizes, 2 * scores * layout.stripes);
    this.scales = new Float64Array(buffer, at.scales, 3);
    this.lists = new Int32Array(buffer, at.lists, 2 * shards * layout.shardRows);
    this.bounds = new Int32Array(buffer, at.bounds, 2 * 2 * shards * leaves);
    this.chosen = new Int32Array(buffer, at.chosen, columnsPerStep);
    this.offsets = new Int32Array(buffer, at.offsets, columnsPerStep + 1);
    this.locks = new Int32Array(buffer, at.locks, 2 * layout.panels);
    this.totals = new Int32Array(buffer, at.totals, 2 * leaves);
    this.leafValues = new Float32Array(buffer, at.leafValues, leaves);
    this.cuts = new Float64Array(buffer, at.cuts, CUT_NUMBERS * 2 * columnsPerStep);
    this.wayOfBin = new Uint8Array(buffer, at.wayOfBin, COLUMN_BINS);
  }

  /** The place in `bounds` of the start of a leaf's rows in one list; their end follows it. */
  boundOf(leaf: number, list: number): number {
    return 2 * (2 * this.layout.shards * leaf + list);
  }

  /** The rows of a leaf that the tree is grown on. */
  rowsIn(leaf: number): number {
    let rows = 0;
    for (let shard = 0; shard < this.layout.shards; shard++) {
      const bound = this.boundOf(leaf, shard);
      rows += this.bounds[bound + 1] - this.bounds[bound];
    }
    return rows;
  }

  /** Visits a leaf's rows: those that the tree is grown on, or the others. Their order depends on the number of shards. */
  eachRow(leaf: number, part: 'inside' | 'outside', visit: (row: number) => void): void {
    const { shards } = this.layout;
    for (let shard = 0; shard < shards; shard++) {
      const bound = this.boundOf(leaf, part === 'inside' ? shard : shards + shard);
      for (let i = this.bounds[bound], end = this.bounds[bound + 1]; i < end; i++) visit(this.lists[i]);
    }
  }

  /** Where the sums of the `place`th chosen column start in a histogram. */
  cellsOf(histogram: number, place: number): Address {
    return this.at.histograms + histogram * this.layout.histogramBytes + PAIR_BYTES * this.offsets[place];
  }
}
