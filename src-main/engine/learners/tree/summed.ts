import type { Criterion, Group, Parting, Scan } from './criteria';

/** With three or more classes, every subset of up to this many levels is tried. */
const EXHAUSTIVE_LEVELS = 12;
const POWER_STEPS = 12;

export function total(sums: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < sums.length; k++) sum += sums[k];
  return sum;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k];
  return sum;
}

/** Each level's place along the first principal component of the levels' class shares, by power iteration. */
function principalScores(levels: Float64Array[], whole: Float64Array): number[] {
  const weights = levels.map(total);
  const wholeWeight = total(whole);
  const offsets = levels.map((sums, index) =>
    sums.map((sum, k) => (weights[index] > 0 ? sum / weights[index] - whole[k] / wholeWeight : 0)),
  );
  if (whole.length === 2) return offsets.map((offset) => offset[1]);
  const pulls = offsets.map((offset, index) => weights[index] * dot(offset, offset));
  let axis = offsets[pulls.reduce((best, pull, index) => (pull > pulls[best] ? index : best), 0)];
  for (let step = 0; step < POWER_STEPS; step++) {
    const next = new Float64Array(axis.length);
    const length = Math.sqrt(dot(axis, axis)) || 1;
    offsets.forEach((offset, index) => {
      const weight = (weights[index] * dot(offset, axis)) / length;
      for (let k = 0; k < next.length; k++) next[k] += weight * offset[k];
    });
    axis = next;
  }
  return offsets.map((offset) => dot(offset, axis));
}

/** A criterion to which a set of rows is described by `width` sums. */
export abstract class Summed implements Criterion {
  /** The sums of the rows that have a value in the open column. */
  protected readonly whole: Float64Array;
  private readonly node: Float64Array;
  private readonly part: Float64Array;

  constructor(
    width: number,
    private readonly ordered: boolean,
  ) {
    this.whole = new Float64Array(width);
    this.node = new Float64Array(width);
    this.part = new Float64Array(width);
  }

  /** Adds `sign` times the entries' sums to `sums`. */
  abstract tally(entries: Int32Array, start: number, end: number, sums: Float64Array, sign: number): void;

  /** The fall in impurity when some of the scan's rows are parted from the rest. */
  abstract gain(part: Float64Array, partRows: number, scan: Scan): number;

  enter(members: Int32Array): void {
    this.tally(members, 0, members.length, this.node.fill(0), 1);
  }

  open(entries: Int32Array, start: number, end: number): void {
    const { whole, node } = this;
    for (let k = 0; k < node.length; k++) whole[k] = node[k];
    this.tally(entries, start, end, whole, -1);
  }

  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void {
    const part = this.part.fill(0);
    scan.eachCut(entries, start, end, margin, (from, to) => {
      this.tally(entries, from, to, part, 1);
      return this.gain(part, to - start, scan);
    });
  }

  parting(entries: Int32Array, groups: Group[], scan: Scan): Parting {
    const part = this.part.fill(0);
    const unlisted = this.whole.slice();
    const sums = groups.map(({ start, end }) => {
      if (start === end) return unlisted;
      const own = new Float64Array(part.length);
      this.tally(entries, start, end, own, 1);
      for (let k = 0; k < own.length; k++) unlisted[k] -= own[k];
      return own;
    });
    scan.spend(64 * groups.length * part.length);
    return {
      ordered: this.ordered,
      exhaustive: EXHAUSTIVE_LEVELS,
      move(index, sign) {
        const own = sums[index];
        for (let k = 0; k < own.length; k++) part[k] += sign * own[k];
      },
      gain: (partRows) => this.gain(part, partRows, scan),
      scores: () => this.scores(sums, groups),
    };
  }

  /** As it stands, for sums that are the weight of each class. */
  protected scores(sums: Float64Array[], _groups: Group[]): number[] {
    return principalScores(sums, this.whole);
  }
}
