import type { Group, Scan } from './criteria';
import { meanOf } from './loss';
import { Summed } from './summed';

// The criteria of the default settings, where all rows count the same. Each has a scan of its own, for speed.

/** Squared error, times `scale`. On two classes coded 0 and 1, twice the squared error is the Gini impurity. */
export class Variance extends Summed {
  /** Sums are taken about the node's mean, or a target far from zero would lose its digits. */
  private centre = 0.5;

  constructor(
    private readonly outcomes: Float64Array,
    private readonly scale: number,
  ) {
    super(1, true);
  }

  override enter(members: Int32Array): void {
    this.centre = meanOf(this.outcomes, null, members);
    super.enter(members);
  }

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { outcomes, centre } = this;
    let sum = 0;
    for (let i = start; i < end; i++) sum += outcomes[entries[i] >> 1] - centre;
    sums[0] += sign * sum;
  }

  gain(part: Float64Array, partRows: number, { rows }: Scan): number {
    const { whole } = this;
    return (this.scale * rows * (part[0] - (partRows * whole[0]) / rows) ** 2) / (partRows * (rows - partRows));
  }

  protected override scores(sums: Float64Array[], groups: Group[]): number[] {
    return sums.map((own, index) => own[0] / groups[index].rows);
  }

  override scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    const { outcomes } = this;
    const { rows, minLeaf } = scan;
    const mean = this.centre + this.whole[0] / rows;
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
export class Gini extends Summed {
  private readonly labels: Uint16Array;
  private readonly taken: Int32Array;

  constructor(outcomes: Float64Array, width: number) {
    super(width, false);
    this.labels = new Uint16Array(outcomes);
    this.taken = new Int32Array(width);
  }

  tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void {
    const { labels } = this;
    for (let i = start; i < end; i++) sums[labels[entries[i] >> 1]] += sign;
  }

  gain(part: Float64Array, partRows: number, { rows }: Scan): number {
    const { whole } = this;
    let squares = 0;
    for (let k = 0; k < part.length; k++) squares += (part[k] * rows - partRows * whole[k]) ** 2;
    return squares / rows / partRows / (rows - partRows);
  }

  /** Keeps Σ taken², and Σ taken × whole, over the classes, so that a step does not cost more with more of them. */
  override scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    const { labels, whole, taken: counts } = this;
    const { rows, minLeaf } = scan;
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
