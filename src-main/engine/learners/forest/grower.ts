import type { Address } from '../../kernels/arena';
import {
  BETTER,
  COARSE_BINS,
  ENTRY_BYTES,
  FIRST_RIGHT,
  forestKernels,
  GAIN,
  LAST_LEFT,
  MEAN,
  ONE_BIN,
  scratchFor,
  WEIGHT,
  type ForestKernels,
} from '../../kernels/forest';
import type { Random } from '../../random';
import type { TaskContext } from '../../run';
import { addBinSplit, addBinSubsetSplit, fitsByte, type Bins } from '../../trees/binning';
import { Sampler, type Sample, type Sampling } from '../../validation/resample';
import { LEFT, MISSING, RIGHT, TreesBuilder, type Link } from '../../trees/tree';

/** What all trees of a forest grow from. */
export interface Soil {
  memory: WebAssembly.Memory;
  /** The codes have two bytes for each row of each column. The scratch has a part for each seat. */
  at: { codes: Address; scratch: Address };
  bins: Bins;
  /** Those that may be split. */
  columns: Int32Array;
  /** By row. */
  target: Float64Array;
  runningWeights: Float64Array | null;
  /** Absent for a bootstrap. */
  sampling?: Sampling;
  classes: number;
  columnsPerSplit: number;
  minSplit: number;
  maxDepth: number;
}

/** Nodes this large look for a cancel request. */
const SLOW_ROWS = 20_000;

/**
 * Grows the trees of a forest, depth first.
 *
 * Numbers come in thousands of fine bins, but a node searches only 255 coarse ones, spread over the range that its
 * ancestors have left open. So a column that is split again and again, as longitude is, gains resolution at no cost.
 */
export class Grower {
  readonly builder = new TreesBuilder();
  /** By column. */
  readonly gains: Float64Array;

  private random!: Random;
  private readonly kernels: ForestKernels;
  /** The drawn rows in ascending order, seen two ways. A node is a stretch of them. */
  private readonly entries: Int32Array;
  private readonly entryNumbers: Float64Array;
  private readonly firstEntry: Address;
  private readonly report: Float64Array;
  private readonly wayOfBin: Uint8Array;
  private readonly classWeights: Int32Array;
  private sampler?: Sampler;

  private readonly columns: Int32Array;
  /** By column: the range of fine bins that is open in the present node, and whether all its rows share one. */
  private readonly lowest: Int32Array;
  private readonly highest: Int32Array;
  private readonly constant: Uint8Array;
  private readonly foundConstant: number[] = [];

  private readonly leafValues: Float64Array;
  private readonly pureLeaves: Link[];

  constructor(
    private readonly soil: Soil,
    seat: number,
    private readonly context: TaskContext,
  ) {
    const { memory, target, classes, bins } = soil;
    const { at, bytes } = scratchFor(target.length, classes);
    const own = soil.at.scratch + seat * bytes;
    new Uint8Array(memory.buffer, own, at.items).fill(0);
    new Uint32Array(memory.buffer, own + at.addresses).set(Object.values(at).map((offset) => own + offset));
    this.kernels = forestKernels(memory);
    this.kernels.useScratch(own + at.addresses);
    this.firstEntry = own + at.entries;
    this.entries = new Int32Array(memory.buffer, this.firstEntry, 4 * (target.length + 1));
    this.entryNumbers = new Float64Array(memory.buffer, this.firstEntry, 2 * (target.length + 1));
    this.report = new Float64Array(memory.buffer, own + at.report, FIRST_RIGHT + 1);
    this.wayOfBin = new Uint8Array(memory.buffer, own + at.wayOfBin, COARSE_BINS);
    this.classWeights = new Int32Array(memory.buffer, own + at.classWeights, classes);

    const columns = bins.count.length;
    this.gains = new Float64Array(columns);
    this.columns = new Int32Array(soil.columns.length);
    this.lowest = new Int32Array(columns).fill(1);
    this.highest = bins.count.map((count) => count - 1);
    this.constant = new Uint8Array(columns);
    this.leafValues = new Float64Array(classes || 1);
    this.pureLeaves = Array.from({ length: classes }, (_, pure) =>
      this.builder.addLeaf(this.leafValues.map((_, k) => +(k === pure))),
    );
  }

  /** The counts of a given `sample` must add up to less than 2^31. */
  addTree(random: Random, sample = this.draw(random)): void {
    this.random = random;
    this.columns.set(this.soil.columns);
    this.builder.addRoot(this.grow(0, this.enter(sample), 0));
  }

  private draw(random: Random): Sample {
    const { target, runningWeights, sampling } = this.soil;
    return (this.sampler ??= new Sampler(target.length, runningWeights, sampling)).draw(random);
  }

  /** A row that is drawn twice is one entry of weight 2. Returns the number of entries. */
  private enter({ places, counts }: Sample): number {
    const { entries, entryNumbers } = this;
    const { target, classes } = this.soil;
    for (let entry = 0; entry < places.length; entry++) {
      const row = places[entry];
      entries[4 * entry] = row;
      entries[4 * entry + 1] = counts[row];
      if (classes > 2) entries[4 * entry + 2] = target[row];
      else entryNumbers[2 * entry + 1] = target[row];
    }
    return places.length;
  }

  private grow(start: number, end: number, depth: number): Link {
    const { soil, kernels, foundConstant } = this;
    const first = this.firstEntry + ENTRY_BYTES * start;
    // Two classes are the numbers 0 and 1.
    const sums =
      soil.classes > 2
        ? kernels.loadClasses(first, end - start, soil.classes)
        : kernels.loadNumbers(first, end - start);
    if (sums === 0 || this.report[WEIGHT] < soil.minSplit || depth >= soil.maxDepth)
      return this.leaf(start, sums === 0);
    const constantAbove = foundConstant.length;
    const column = this.bestColumn(end - start, sums);
    const link = column < 0 ? this.leaf(start, false) : this.split(column, start, end, depth);
    while (foundConstant.length > constantAbove) this.constant[foundConstant.pop()!] = 0;
    return link;
  }

  private leaf(start: number, pure: boolean): Link {
    const { leafValues, report } = this;
    const { classes } = this.soil;
    if (pure && classes > 0) return this.pureLeaves[classes > 2 ? this.entries[4 * start + 2] : report[MEAN] | 0];
    if (classes > 2) for (let k = 0; k < classes; k++) leafValues[k] = this.classWeights[k] / report[WEIGHT];
    else {
      leafValues[0] = 1 - report[MEAN];
      leafValues[leafValues.length - 1] = report[MEAN];
    }
    return this.builder.addLeaf(leafValues);
  }

  /** The best of a few random columns. If none of them can be split the node stays a leaf (-1), which curbs overfitting. */
  private bestColumn(rows: number, sums: number): number {
    const { columns, random, constant } = this;
    const { at, bins, target, columnsPerSplit } = this.soil;
    let best = -1;
    for (let tried = 0; tried < columnsPerSplit && tried < columns.length; tried++) {
      const column = random.draw(columns, tried);
      if (constant[column]) continue;
      if (rows > SLOW_ROWS) this.context.advance(0);
      const shift = this.coarseness(column);
      const offset = (1 << shift) - this.lowest[column];
      const binCount = shift < 0 ? bins.count[column] : COARSE_BINS;
      // With many classes, levels are ordered by their share of a random one.
      const sortSlot = bins.levels[column] && 1 + random.below(sums);
      const outcome = this.kernels.tryColumn(at.codes + 2 * target.length * column, shift, offset, binCount, sortSlot);
      if (outcome === BETTER) best = column;
      else if (outcome === ONE_BIN && shift <= 0) {
        constant[column] = 1;
        this.foundConstant.push(column);
      }
    }
    return best;
  }

  /** How many times neighbouring fine bins are paired up, so that the open range fits; -1 for a column without fine bins. */
  private coarseness(column: number): number {
    if (fitsByte(this.soil.bins, column)) return -1;
    const span = this.highest[column] - this.lowest[column];
    const shift = Math.max(0, 24 - Math.clz32(span));
    return shift + +(span >> shift === COARSE_BINS - 1);
  }

  private split(column: number, start: number, end: number, depth: number): Link {
    const { builder, lowest, highest, report, wayOfBin } = this;
    const { bins } = this.soil;
    const ordered = bins.levels[column] === 0;
    if (!ordered) wayOfBin.fill(MISSING, 1, bins.count[column]);
    const middle = start + this.kernels.divide();
    this.gains[column] += report[GAIN];
    const missingWay = wayOfBin[0];
    // Where missing cells alone go left, the tree says it the other way round: every value is under the threshold.
    const mirrored = ordered && report[LAST_LEFT] === 0;
    const cut = mirrored ? bins.count[column] - 1 : this.middleOfGap(column);
    const link = ordered ? addBinSplit(builder, bins, column, cut) : addBinSubsetSplit(builder, bins, column, wayOfBin);

    const low = lowest[column];
    const high = highest[column];
    if (!mirrored) highest[column] = cut;
    const left = this.grow(start, middle, depth + 1);
    highest[column] = high;
    if (!mirrored) lowest[column] = cut + 1;
    const right = this.grow(middle, end, depth + 1);
    lowest[column] = low;
    builder.link(link, LEFT, mirrored ? right : left);
    builder.link(link, RIGHT, right);
    builder.link(link, MISSING, missingWay === LEFT ? left : right);
    return link;
  }

  /** The fine bin halfway between the two sides of the split that was just made. */
  private middleOfGap(column: number): number {
    const twice = (this.report[LAST_LEFT] + this.report[FIRST_RIGHT] - 1) | 0;
    const shift = this.coarseness(column);
    return shift < 0 ? twice >> 1 : this.lowest[column] - 1 + ((twice << shift) >> 1);
  }
}
