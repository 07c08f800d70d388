import type { Random } from '../../random';
import type { TaskContext } from '../../run';
import { addBinSplit, addBinSubsetSplit, type Bins } from '../../trees/binning';
import { LEFT, MISSING, RIGHT, TreesBuilder, type Link } from '../../trees/tree';
import { Histogram, HISTOGRAM_BINS } from './histogram';

export interface Soil {
  bins: Bins;
  /** Column by column, then by row. */
  codes: Uint16Array;
  /** Those that may be split. */
  columns: Int32Array;
  /** By row. */
  target: Float64Array;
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
  /** By row: how often the bootstrap drew it. */
  private readonly weights: Float32Array;
  /** A node is a stretch of these, in ascending order. */
  private readonly rows: Int32Array;
  private readonly rightRows: Int32Array;
  private readonly histogram: Histogram;
  /** By place in the node: the coarse bin in the column that is being tried, and in the best one so far. */
  private trialBins: Uint8Array;
  private bestBins: Uint8Array;
  private readonly wayOfBin = new Uint8Array(HISTOGRAM_BINS);
  /** The best split's last coarse bin on the left and first on the right, and the way of its missing cells. */
  private lastLeft = 0;
  private firstRight = 0;
  private missingWay = LEFT;

  private readonly columns: Int32Array;
  /** By column: the range of fine bins that is open in the present node, and whether all its rows share one. */
  private readonly lowest: Int32Array;
  private readonly highest: Int32Array;
  private readonly constant: Uint8Array;
  private readonly foundConstant: number[] = [];

  private readonly classWeights: Float64Array;
  private readonly slotOfClass: Uint16Array;
  private readonly pureLeaves: Link[];
  /** Sums are taken about this value, to keep their precision. */
  private centre = 0;

  constructor(
    private readonly soil: Soil,
    private readonly context: TaskContext,
  ) {
    const { target, classes, bins } = soil;
    const columns = bins.count.length;
    this.gains = new Float64Array(columns);
    this.weights = new Float32Array(target.length);
    this.rows = new Int32Array(target.length);
    this.rightRows = new Int32Array(target.length);
    this.histogram = new Histogram(target.length, classes);
    this.trialBins = new Uint8Array(target.length);
    this.bestBins = new Uint8Array(target.length);
    this.columns = new Int32Array(soil.columns.length);
    this.lowest = new Int32Array(columns).fill(1);
    this.highest = bins.count.map((count) => count - 1);
    this.constant = new Uint8Array(columns);
    this.classWeights = new Float64Array(Math.max(1, classes));
    this.slotOfClass = new Uint16Array(classes);
    this.pureLeaves = Array.from({ length: classes }, (_, pure) =>
      this.builder.addLeaf(this.classWeights.map((_, k) => +(k === pure))),
    );
  }

  addTree(random: Random): void {
    const { weights, rows, columns } = this;
    this.random = random;
    columns.set(this.soil.columns);
    weights.fill(0);
    for (let draw = 0; draw < weights.length; draw++) weights[random.below(weights.length)]++;
    let drawn = 0;
    for (let row = 0; row < weights.length; row++) {
      rows[drawn] = row;
      drawn += +(weights[row] > 0);
    }
    this.builder.addRoot(this.grow(0, drawn, 0));
  }

  private grow(start: number, end: number, depth: number): Link {
    const { soil, builder, histogram, lowest, highest, foundConstant } = this;
    const mixed = soil.classes ? this.loadClasses(start, end) : this.loadNumbers(start, end);
    if (!mixed || histogram.total[0] < soil.minSplit || depth >= soil.maxDepth) return this.leaf(start, mixed);

    const constantAbove = foundConstant.length;
    const column = this.bestColumn(start, end);
    let link: Link;
    if (column < 0) link = this.leaf(start, mixed);
    else {
      // One sum stands for two classes' indicators, and so has half their gain.
      this.gains[column] += histogram.gain * (soil.classes && histogram.width === 2 ? 2 : 1);
      const { missingWay } = this;
      const low = lowest[column];
      const high = highest[column];
      const ordered = soil.bins.levels[column] === 0;
      // The threshold goes in the middle of the gap between the two sides.
      const cut = Math.min(high, low - 1 + (((this.lastLeft + this.firstRight - 1) << this.coarseness(column)) >> 1));
      link = ordered
        ? addBinSplit(builder, soil.bins, column, cut)
        : addBinSubsetSplit(builder, soil.bins, column, this.wayOfBin);
      const middle = ordered ? this.partitionByCut(start, end) : this.partitionByWay(start, end);
      if (ordered) highest[column] = cut;
      const left = this.grow(start, middle, depth + 1);
      highest[column] = high;
      if (ordered) lowest[column] = Math.min(high, cut + 1);
      const right = this.grow(middle, end, depth + 1);
      lowest[column] = low;
      builder.link(link, LEFT, left);
      builder.link(link, RIGHT, right);
      builder.link(link, MISSING, missingWay === LEFT ? left : right);
    }
    while (foundConstant.length > constantAbove) this.constant[foundConstant.pop()!] = 0;
    return link;
  }

  /** These two hand the node's rows to the histogram, and tell whether their targets differ. */
  private loadNumbers(start: number, end: number): boolean {
    const { rows, histogram } = this;
    const { target } = this.soil;
    const { weights, slots, amounts, total } = histogram;
    const centre = (this.centre = target[rows[start]]);
    let weight = 0;
    let sum = 0;
    let spread = 0;
    for (let i = 0; i < end - start; i++) {
      const row = rows[start + i];
      const offset = target[row] - centre;
      weight += weights[i] = this.weights[row];
      sum += amounts[i] = weights[i] * offset;
      spread += Math.abs(offset);
      slots[i] = 1;
    }
    total[0] = weight;
    total[1] = sum;
    return spread > 0;
  }

  private loadClasses(start: number, end: number): boolean {
    const { rows, histogram, classWeights, slotOfClass } = this;
    const { target, classes } = this.soil;
    const { weights, slots, amounts, total } = histogram;
    for (let k = 0; k < classes; k++) classWeights[k] = 0;
    for (let i = 0; i < end - start; i++) {
      const row = rows[start + i];
      const k = target[row] | 0;
      slots[i] = k;
      classWeights[k] += weights[i] = this.weights[row];
    }
    // Only the classes that are present get a sum, and of two only the first.
    let present = 0;
    total[0] = 0;
    for (let k = 0; k < classes; k++) {
      if (classWeights[k] === 0) continue;
      slotOfClass[k] = ++present;
      total[0] += total[present] = classWeights[k];
    }
    if (present === 1) return false;
    const sums = present === 2 ? 1 : present;
    histogram.width = sums + 1;
    for (let i = 0; i < end - start; i++) {
      const slot = slotOfClass[slots[i]];
      const counted = +(slot <= sums);
      slots[i] = slot - 1 + counted;
      amounts[i] = weights[i] * counted;
    }
    return true;
  }

  private leaf(start: number, mixed: boolean): Link {
    const { classWeights, soil } = this;
    const { total } = this.histogram;
    if (soil.classes === 0) classWeights[0] = this.centre + total[1] / total[0];
    else if (mixed) for (let k = 0; k < soil.classes; k++) classWeights[k] /= total[0];
    else return this.pureLeaves[soil.target[this.rows[start]]];
    return this.builder.addLeaf(classWeights);
  }

  /** The best of a few random columns. If none of them can be split the node stays a leaf (-1), which curbs overfitting. */
  private bestColumn(start: number, end: number): number {
    const { columns, histogram, random } = this;
    let best = -1;
    histogram.gain = 0;
    for (let tried = 0; tried < Math.min(columns.length, this.soil.columnsPerSplit); tried++) {
      const column = random.draw(columns, tried);
      if (this.constant[column]) continue;
      if (end - start > SLOW_ROWS) this.context.advance(0);
      if (!this.tryColumn(column, start, end)) continue;
      best = column;
      const spare = this.bestBins;
      this.bestBins = this.trialBins;
      this.trialBins = spare;
    }
    return best;
  }

  /** How many times neighbouring fine bins are paired up, so that the open range fits the histogram. */
  private coarseness(column: number): number {
    const span = this.highest[column] - this.lowest[column];
    const shift = Math.max(0, 24 - Math.clz32(span));
    return shift + +(span >> shift === HISTOGRAM_BINS - 1);
  }

  private tryColumn(column: number, start: number, end: number): boolean {
    const { histogram, rows, trialBins } = this;
    const { codes, bins } = this.soil;
    const first = column * rows.length;
    const shift = this.coarseness(column);
    const offset = (1 << shift) - this.lowest[column];
    // A loop that only fetches lets its cache misses overlap. The last factor keeps missing cells in bin 0.
    const firstCode = codes[first + rows[start]];
    let differs = 0;
    for (let i = start; i < end; i++) {
      const code = codes[first + rows[i]];
      differs |= code ^ firstCode;
      trialBins[i - start] = ((code + offset) >> shift) & (-code >> 31);
    }
    if (differs === 0) {
      this.constant[column] = 1;
      this.foundConstant.push(column);
      return false;
    }
    histogram.fill(trialBins, end - start, ((this.highest[column] + offset) >> shift) + 1);
    const better = bins.levels[column] ? this.trySubsets() : this.tryThresholds();
    histogram.clear();
    return better;
  }

  /** Where a node has no missing cells, those that come later follow most of its rows. */
  private heavierWay(): number {
    return 2 * this.histogram.leftWeight >= this.histogram.total[0] ? LEFT : RIGHT;
  }

  private tryThresholds(): boolean {
    const { histogram } = this;
    const { order, used } = histogram;
    const hasMissing = order[0] === 0;
    const missingLeft = histogram.tryCuts(0, used - 1);
    const missingRight = hasMissing && histogram.tryCuts(1, used - 1);
    if (!missingLeft && !missingRight) return false;
    this.lastLeft = order[histogram.lastLeft];
    this.firstRight = order[histogram.lastLeft + 1];
    this.missingWay = !hasMissing ? this.heavierWay() : missingRight ? RIGHT : LEFT;
    if (this.lastLeft === 0) {
      // Missing cells against all others: those go left, whatever their value.
      this.lastLeft = this.firstRight = HISTOGRAM_BINS;
      this.missingWay = RIGHT;
    }
    return true;
  }

  private trySubsets(): boolean {
    const { histogram, wayOfBin } = this;
    const { order, used } = histogram;
    // With many classes, levels are ordered by their share of a random one.
    histogram.sortByMean(1 + this.random.below(histogram.width - 1));
    if (!histogram.tryCuts(0, used - 1)) return false;
    wayOfBin.fill(MISSING);
    for (let i = 0; i < used; i++) wayOfBin[order[i]] = +(i > histogram.lastLeft);
    this.missingWay = wayOfBin[0] === MISSING ? this.heavierWay() : wayOfBin[0];
    return true;
  }

  private partitionByCut(start: number, end: number): number {
    const { bestBins, lastLeft, missingWay } = this;
    for (let i = 0; i < end - start; i++) bestBins[i] = bestBins[i] === 0 ? missingWay : +(bestBins[i] > lastLeft);
    return this.partition(start, end);
  }

  private partitionByWay(start: number, end: number): number {
    const { bestBins, wayOfBin } = this;
    for (let i = 0; i < end - start; i++) bestBins[i] = wayOfBin[bestBins[i]];
    return this.partition(start, end);
  }

  /** Moves the rows that go left to the front, keeping their order, with no branch to mispredict. */
  private partition(start: number, end: number): number {
    const { rows, rightRows, bestBins: ways } = this;
    let left = start;
    let right = 0;
    for (let i = start; i < end; i++) {
      rightRows[right] = rows[left] = rows[i];
      right += ways[i - start];
      left += 1 - ways[i - start];
    }
    for (let i = 0; i < right; i++) rows[left + i] = rightRows[i];
    return left;
  }
}
