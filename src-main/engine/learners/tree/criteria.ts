import { meanOf } from './loss';

/** Gains that differ by less than this share are tied, so that rounding does not decide between equal splits. */
export const TIE = 1e-11;

/** The state of a search along one column. */
export class Scan {
  /** The sums and the number of the rows that have a value. */
  readonly whole: Float64Array;
  rows = 0;
  /** The gain to beat. A scan that does so sets `gain`, and `last` to the entry before its cut. */
  bar = 0.5;
  gain = 0.5;
  last = -1;

  constructor(
    width: number,
    readonly minLeaf: number,
  ) {
    this.whole = new Float64Array(width);
  }
}

/** A measure of impurity. A set of rows is described to it by `width` sums. */
export interface Criterion {
  readonly width: number;
  /** Called first at each node. */
  enter(members: Int32Array): void;
  /** Adds `sign` times the entries' sums to `sums`. */
  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void;
  /** The fall in impurity when some of the scan's rows are parted from the rest. */
  gain(part: Float64Array, partRows: number, scan: Scan): number;
  /** Tries a cut after each value of a stretch. On a new best the bar becomes its gain times `margin`. */
  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void;
}

/** Squared error, times `scale`. On two classes coded 0 and 1, twice the squared error is the Gini impurity. */
export class Variance implements Criterion {
  readonly width = 1;
  /** Sums are taken about the node's mean, or a target far from zero would lose its digits. */
  private centre = 0.5;

  constructor(
    private readonly outcomes: Float64Array,
    private readonly scale: number,
  ) {}

  enter(members: Int32Array): void {
    this.centre = meanOf(this.outcomes, members);
  }

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { outcomes, centre } = this;
    let sum = 0;
    for (let i = start; i < end; i++) sum += outcomes[entries[i] >> 1] - centre;
    sums[0] += sign * sum;
  }

  gain(part: Float64Array, partRows: number, { whole, rows }: Scan): number {
    return (this.scale * rows * (part[0] - (partRows * whole[0]) / rows) ** 2) / (partRows * (rows - partRows));
  }

  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    const { outcomes } = this;
    const { rows, minLeaf } = scan;
    const mean = this.centre + scan.whole[0] / rows;
    const unit = this.scale * rows;
    const stop = Math.min(end, start + rows - minLeaf);
    let bar = scan.bar / unit;
    let excess = 0;
    for (let i = start, taken = 1; i < stop; i++, taken++) {
      excess += outcomes[entries[i] >> 1] - mean;
      // The gain is tested first, and without dividing, because it nearly always fails.
      if (excess * excess <= bar * taken * (rows - taken)) continue;
      if (taken < minLeaf || (i + 1 < end && !(entries[i + 1] & 1))) continue;
      const share = (excess * excess) / taken / (rows - taken);
      bar = share * margin;
      scan.gain = share * unit;
      scan.last = i;
    }
  }
}

/** Gini impurity for any number of classes. The sums are the rows of each class. */
export class Gini implements Criterion {
  private readonly labels: Uint16Array;
  private readonly taken: Int32Array;

  constructor(
    outcomes: Float64Array,
    readonly width: number,
  ) {
    this.labels = new Uint16Array(outcomes);
    this.taken = new Int32Array(width);
  }

  enter(): void {}

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { labels } = this;
    for (let i = start; i < end; i++) sums[labels[entries[i] >> 1]] += sign;
  }

  gain(part: Float64Array, partRows: number, { whole, rows }: Scan): number {
    let squares = 0;
    for (let k = 0; k < part.length; k++) squares += (part[k] * rows - partRows * whole[k]) ** 2;
    return squares / rows / partRows / (rows - partRows);
  }

  /** Keeps Σ taken², and Σ taken × whole, over the classes, so that a step does not cost more with more of them. */
  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    const { labels, taken: counts } = this;
    const { whole, rows, minLeaf } = scan;
    if (end - start < minLeaf) return;
    let wholeSquares = 0;
    for (let k = 0; k < counts.length; k++) {
      counts[k] = 0;
      wholeSquares += whole[k] * whole[k];
    }
    const stop = Math.min(end, start + rows - minLeaf);
    let bar = scan.bar * rows;
    let squares = 0;
    let products = 0;
    for (let i = start, taken = 1; i < stop; i++, taken++) {
      const label = labels[entries[i] >> 1];
      squares += 2 * counts[label]++ + 1;
      products += whole[label];
      const spread = (squares * rows - 2 * products * taken) * rows + wholeSquares * taken * taken;
      if (spread <= bar * taken * (rows - taken)) continue;
      if (taken < minLeaf || (i + 1 < end && !(entries[i + 1] & 1))) continue;
      const scaled = spread / taken / (rows - taken);
      bar = scaled * margin;
      scan.gain = scaled / rows;
      scan.last = i;
    }
  }
}
