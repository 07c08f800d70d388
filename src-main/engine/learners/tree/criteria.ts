/** Gains that differ by less than this share are tied, so that rounding does not decide between equal splits. */
export const TIE = 1e-11;

/** The state of a search along one column. */
export class Scan {
  /** The number of rows that have a value. */
  rows = 0;
  /** The gain to beat. A scan that does so sets `gain`, and `last` to the entry before its cut. */
  bar = 0.5;
  gain = 0.5;
  last = -1;

  constructor(
    readonly minLeaf: number,
    /** Accounts for work on so many entries. */
    readonly spend: (entries: number) => void,
  ) {}

  /**
   * The plain scan of a stretch. `take` moves some more entries to the outer part, and returns the gain of that cut,
   * which need be exact only if it is over `bar`.
   */
  eachCut(
    entries: Int32Array,
    start: number,
    end: number,
    margin: number,
    take: (from: number, to: number, bar: number) => number,
  ): void {
    const stop = Math.min(end, start + this.rows - this.minLeaf);
    let { bar } = this;
    for (let from = start, to = start + this.minLeaf; to <= stop; to++) {
      if (to < end && !(entries[to] & 1)) continue;
      const gain = take(from, to, bar);
      this.spend(to - from);
      from = to;
      if (!(gain > bar)) continue;
      bar = gain * margin;
      this.gain = gain;
      this.last = to - 1;
    }
  }
}

/** The rows of a node that have one value. Those with the column's commonest value have no entries: `start` is `end`. */
export interface Group {
  value: number;
  rows: number;
  start: number;
  end: number;
}

/** Groups that are moved one at a time into a part, which starts empty, or back out of it. */
export interface Parting {
  /** Whether the best subset is known to be a run of the groups in order of their scores. */
  ordered: boolean;
  /** If not, the most groups of which every subset is worth trying. */
  exhaustive: number;
  move(index: number, sign: 1 | -1): void;
  /** The fall in impurity when the part is divided from the rest. */
  gain(partRows: number): number;
  /** Groups with similar scores have similar targets. Asked for while the part is empty. */
  scores(): number[];
}

/** A measure of impurity. */
export interface Criterion {
  /** Called first at each node. */
  enter(members: Int32Array): void;
  /** Called first for each column, with the entries that have no value in it. */
  open(entries: Int32Array, start: number, end: number): void;
  /** Tries a cut after each value of a stretch. On a new best the bar becomes its gain times `margin`. */
  scan(entries: Int32Array, start: number, end: number, scan: Scan, margin: number): void;
  parting(entries: Int32Array, groups: Group[], scan: Scan): Parting;
}
