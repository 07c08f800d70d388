export const HISTOGRAM_BINS = 256;

/** From this many rows on, looking at every bin is cheaper than noting which ones are touched. */
const DENSE_ROWS = 400;

/**
 * One column's sums over one node's rows, and the search for the best cut through them.
 *
 * A bin is `width` numbers: its weight, then its sums. There is one sum for a numeric target or two classes, and one
 * for each class otherwise. Gini impurity is the squared error of class indicators, so one formula serves both.
 */
export class Histogram {
  /** By place in the node: the row's weight, which of the sums it adds to (from 1), and how much. */
  readonly weights: Float64Array;
  readonly slots: Uint16Array;
  readonly amounts: Float64Array;
  /** The node as a whole, laid out like a bin. */
  readonly total: Float64Array;
  width = 2;

  /** The first `used` are the bins that hold rows, in the order that cuts are tried in. One more place is spare. */
  readonly order = new Int32Array(HISTOGRAM_BINS + 1);
  used = 0;

  /** The best cut since `gain` was zeroed: its fall in squared error, and the weight and last place in `order` on its left. */
  gain = 0;
  leftWeight = 0;
  lastLeft = 0;

  private readonly cells: Float64Array;
  private readonly left: Float64Array;
  private readonly keys = new Float64Array(HISTOGRAM_BINS);
  private readonly touched = new Int32Array(HISTOGRAM_BINS / 32);

  constructor(rows: number, classes: number) {
    const widest = Math.max(2, classes + 1);
    this.weights = new Float64Array(rows);
    this.slots = new Uint16Array(rows);
    this.amounts = new Float64Array(rows);
    this.total = new Float64Array(widest);
    this.left = new Float64Array(widest);
    this.cells = new Float64Array(HISTOGRAM_BINS * widest);
  }

  /** Adds the node's rows, whose bins are given, and lists the bins in use in ascending order. */
  fill(bins: Uint8Array, rows: number, binCount: number): void {
    const { cells, weights, slots, amounts, width, order, touched } = this;
    let used = 0;
    if (rows >= DENSE_ROWS || rows >= 2 * binCount) {
      for (let i = 0; i < rows; i++) {
        const cell = bins[i] * width;
        cells[cell] += weights[i];
        cells[cell + slots[i]] += amounts[i];
      }
      for (let bin = 0; bin < binCount; bin++) {
        order[used] = bin;
        used += +(cells[bin * width] > 0);
      }
    } else {
      let words = 0;
      for (let i = 0; i < rows; i++) {
        const bin = bins[i];
        cells[bin * width] += weights[i];
        cells[bin * width + slots[i]] += amounts[i];
        touched[bin >> 5] |= 1 << bin;
        words |= 1 << (bin >> 5);
      }
      for (; words !== 0; words &= words - 1) {
        const word = 31 - Math.clz32(words & -words);
        for (let bits = touched[word]; bits !== 0; bits &= bits - 1)
          order[used++] = 32 * word + 31 - Math.clz32(bits & -bits);
        touched[word] = 0;
      }
    }
    this.used = used;
  }

  /** Orders levels by the mean of one sum. With a single sum, the best subset is then a prefix (Fisher, 1958). */
  sortByMean(slot: number): void {
    const { cells, width, order, keys } = this;
    for (let i = 0; i < this.used; i++) {
      const bin = order[i];
      const key = cells[bin * width + slot] / cells[bin * width];
      let place = i;
      for (; place > 0 && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        order[place] = order[place - 1];
      }
      keys[place] = key;
      order[place] = bin;
    }
  }

  /** Tries a cut after each of `order[from…]` but the last, with the bins before `from` on the right. True if one is the best yet. */
  tryCuts(from: number, to: number): boolean {
    const before = this.gain;
    if (this.width === 2) this.tryOneSum(from, to);
    else this.tryManySums(from, to);
    return this.gain > before;
  }

  clear(): void {
    const { cells, width, order } = this;
    for (let i = 0; i < this.used; i++) {
      const cell = order[i] * width;
      cells[cell] = cells[cell + 1] = 0;
      for (let slot = 2; slot < width; slot++) cells[cell + slot] = 0;
    }
  }

  // The gain is Σ (left sum - its expected share)² × weight / (left weight × right weight); comparing needs no division.
  private tryOneSum(from: number, to: number): void {
    const { cells, order } = this;
    const weight = this.total[0];
    const mean = this.total[1] / weight;
    let bar = this.gain / weight;
    for (let i = from, leftWeight = 0, leftSum = 0; i < to; i++) {
      leftWeight += cells[2 * order[i]];
      leftSum += cells[2 * order[i] + 1];
      const excess = leftSum - mean * leftWeight;
      const balance = leftWeight * (weight - leftWeight);
      if (excess * excess > bar * balance) bar = this.keep((excess * excess) / balance, leftWeight, i);
    }
  }

  private tryManySums(from: number, to: number): void {
    const { cells, order, width, total, left } = this;
    const weight = total[0];
    let bar = this.gain / weight;
    for (let slot = 1; slot < width; slot++) left[slot] = 0;
    for (let i = from, leftWeight = 0; i < to; i++) {
      const cell = order[i] * width;
      leftWeight += cells[cell];
      const share = leftWeight / weight;
      let squares = 0;
      for (let slot = 1; slot < width; slot++) {
        const excess = (left[slot] += cells[cell + slot]) - share * total[slot];
        squares += excess * excess;
      }
      const balance = leftWeight * (weight - leftWeight);
      if (squares > bar * balance) bar = this.keep(squares / balance, leftWeight, i);
    }
  }

  private keep(bar: number, leftWeight: number, lastLeft: number): number {
    this.gain = bar * this.total[0];
    this.leftWeight = leftWeight;
    this.lastLeft = lastLeft;
    return bar;
  }
}
