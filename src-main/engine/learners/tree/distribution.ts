/** Shares of a weight that differ by less than this are equal but for rounding. */
const ROUNDING = 1e-12;
const MOST_STEPS = 200;

/** A place between two ranks, with sums over the rows below it. */
class Cursor {
  at = 0;
  weight = 0.5;
  sum = 0.5;
  /** Only the difference between two cursors means anything. */
  squares = 0.5;
}

/**
 * The weight that a set of rows has at each of some ascending values, and its best centre under absolute or Huber loss.
 * Rows come and go in constant time. The centre moves little when one does, so cursors follow it instead of searching
 * afresh; they pass a block of √n ranks in one step, which bounds a long move.
 */
export class Distribution {
  weight = 0.5;
  private sum = 0.5;
  private readonly masses: Float64Array;
  /** Three to a block: its weight, sum and sum of squares. */
  private readonly blocks: Float64Array;
  private readonly bits: number;
  /** At the median; or, for Huber loss, at the ends of the window in which the loss is quadratic. */
  private readonly low = new Cursor();
  private readonly high = new Cursor();
  private middle = 0.5;

  /** A `delta` of 0 stands for absolute loss. */
  constructor(
    private readonly values: Float64Array,
    private readonly delta: number,
  ) {
    this.bits = (33 - Math.clz32(values.length)) >> 1;
    this.masses = new Float64Array(values.length);
    this.blocks = new Float64Array(3 * ((values.length >> this.bits) + 1));
    this.clear();
  }

  clear(): void {
    this.masses.fill(0);
    this.blocks.fill(0);
    this.weight = this.sum = this.middle = 0;
    for (const cursor of [this.low, this.high]) cursor.at = cursor.weight = cursor.sum = cursor.squares = 0;
  }

  /** The other must be over the same values. */
  copy(other: Distribution): void {
    this.masses.set(other.masses);
    this.blocks.set(other.blocks);
    ({ weight: this.weight, sum: this.sum, middle: this.middle } = other);
    Object.assign(this.low, other.low);
    Object.assign(this.high, other.high);
  }

  /** A negative weight takes a row out. */
  add(rank: number, weight: number): void {
    const { blocks, low, high } = this;
    const sum = weight * this.values[rank];
    const squares = sum * this.values[rank];
    const block = 3 * (rank >> this.bits);
    this.masses[rank] += weight;
    blocks[block] += weight;
    blocks[block + 1] += sum;
    blocks[block + 2] += squares;
    this.weight += weight;
    this.sum += sum;
    const belowLow = +(rank < low.at);
    const belowHigh = +(rank < high.at);
    low.weight += belowLow * weight;
    low.sum += belowLow * sum;
    high.weight += belowHigh * weight;
    high.sum += belowHigh * sum;
    high.squares += (belowHigh - belowLow) * squares;
  }

  /** The least loss about any centre. */
  risk(): number {
    const { low, high, delta, weight, sum } = this;
    if (delta === 0) return this.quantile(0.5 - ROUNDING) * (2 * low.weight - weight) + sum - 2 * low.sum;
    const centre = this.solve(this.middle);
    const inside = high.weight - low.weight;
    const squares = high.squares - low.squares - centre * (2 * (high.sum - low.sum) - centre * inside);
    const distances = centre * (low.weight + high.weight - weight) + sum - high.sum - low.sum;
    return squares / 2 + delta * (distances - (delta / 2) * (weight - inside));
  }

  /** The weighted median, or Huber's M-estimate. Where a whole interval is equally good, its middle. */
  centre(): number {
    const { low } = this;
    const { at, weight, sum, squares } = low;
    const median = this.quantile(0.5 - ROUNDING) / 2 + this.quantile(0.5 + ROUNDING) / 2;
    if (this.delta === 0) return median;
    // The cursor was only borrowed from the window.
    Object.assign(low, { at, weight, sum, squares });
    return this.solve(median);
  }

  /** The lowest value that has this share of the weight at or under it. Leaves `low` just before it. */
  private quantile(share: number): number {
    const { low, masses, blocks, bits } = this;
    const wanted = share * this.weight;
    const size = 1 << bits;
    while (low.at > 0 && low.weight >= wanted) {
      if ((low.at & (size - 1)) === 0 && low.weight - blocks[3 * ((low.at >> bits) - 1)] >= wanted) this.leap(low, -1);
      else this.step(low, -1);
    }
    while (low.at < masses.length - 1 && low.weight + masses[low.at] < wanted) {
      const whole = (low.at & (size - 1)) === 0 && low.at + size < masses.length;
      if (whole && low.weight + blocks[3 * (low.at >> bits)] < wanted) this.leap(low, 1);
      else this.step(low, 1);
    }
    return this.values[low.at];
  }

  /**
   * Finds where the misses, each clipped to ± delta, add up to nothing. Their sum is linear for as long as the window
   * holds the same rows, so a Newton step that moves no cursor is exact. One that leaves the bracket becomes a bisection.
   */
  private solve(centre: number): number {
    const { low, high, delta, values, weight } = this;
    let least = values[0];
    let most = values[values.length - 1];
    this.frame(centre);
    for (let turn = 0; turn < MOST_STEPS; turn++) {
      const inside = high.weight - low.weight;
      const excess = weight - high.weight - low.weight;
      const empty = inside <= ROUNDING * weight;
      const balanced = Math.abs(excess) <= ROUNDING * weight;
      if (empty && balanced) break;
      const pull = (balanced ? 0 : delta * excess) + (empty ? 0 : high.sum - low.sum - centre * inside);
      if (pull > 0) least = centre;
      else most = centre;
      const newton = empty ? NaN : centre + pull / inside;
      if (newton === centre) break;
      const trusted = newton > least && newton < most;
      const next = trusted ? newton : least / 2 + most / 2;
      if (next === centre) break;
      const moved = this.frame((centre = next));
      if (trusted && !moved) break;
    }
    return centre;
  }

  /** Puts the window round a centre, and tells whether it now holds other ranks. */
  private frame(centre: number): boolean {
    const { low, high, delta } = this;
    const lowBefore = low.at;
    const highBefore = high.at;
    this.seek(low, centre - delta);
    if (low.at > high.at) this.seek(high, centre - delta);
    // An outlier's square would swamp those of a later window, so after a jump they are added up anew.
    if (Math.abs(centre - this.middle) > 2 * delta) {
      high.at = low.at;
      high.weight = low.weight;
      high.sum = low.sum;
      high.squares = low.squares = 0;
    }
    this.seek(high, centre + delta);
    this.middle = centre;
    return low.at !== lowBefore || high.at !== highBefore;
  }

  /** Leaves the values under `limit` below the cursor. */
  private seek(cursor: Cursor, limit: number): void {
    const { values } = this;
    const size = 1 << this.bits;
    while (cursor.at > 0 && values[cursor.at - 1] >= limit) {
      if ((cursor.at & (size - 1)) === 0 && values[cursor.at - size] >= limit) this.leap(cursor, -1);
      else this.step(cursor, -1);
    }
    while (cursor.at < values.length && values[cursor.at] < limit) {
      const whole = (cursor.at & (size - 1)) === 0 && cursor.at + size <= values.length;
      if (whole && values[cursor.at + size - 1] < limit) this.leap(cursor, 1);
      else this.step(cursor, 1);
    }
  }

  private step(cursor: Cursor, direction: number): void {
    const rank = direction > 0 ? cursor.at++ : --cursor.at;
    const weight = direction * this.masses[rank];
    const value = this.values[rank];
    cursor.weight += weight;
    cursor.sum += weight * value;
    cursor.squares += weight * value * value;
  }

  private leap(cursor: Cursor, direction: number): void {
    const { blocks, bits } = this;
    const block = 3 * ((cursor.at >> bits) - +(direction < 0));
    cursor.at += direction << bits;
    cursor.weight += direction * blocks[block];
    cursor.sum += direction * blocks[block + 1];
    cursor.squares += direction * blocks[block + 2];
  }
}
