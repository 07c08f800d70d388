import { sharedArray } from '../memory';

/** The ways out of a split. */
export const LEFT = 0;
export const RIGHT = 1;
export const MISSING = 2;

/** A split's number, or `~n` for the leaf whose numbers start at `values[n]`. */
export type Link = number;

export const SPLIT_WORDS = 4;

/**
 * Any number of trees in flat, shared arrays: the one layout that every tree method is scored and saved in.
 * A split has a link for each way out. In an ensemble the three lead to two children: the link for missing cells repeats
 * one of the others or, in a split on missing cells alone, LEFT and RIGHT are the same. In a CART tree it may lead to a
 * surrogate, which is just another split whose links lead to the same children.
 */
export interface Trees {
  roots: Int32Array;
  /** For each split: 2 × its feature, plus 1 if it splits by levels; then its links LEFT, RIGHT and MISSING. */
  splits: Int32Array;
  /** For each split: the threshold, at or under which a cell goes left, or where its levels start in `ways`. */
  cuts: Float64Array;
  /** Two bits for each level: the way that it goes. A level that the node never saw goes the MISSING way. */
  ways: Int32Array;
  values: Float64Array;
}

/** A word of `Trees.ways` whose sixteen levels all go the MISSING way. */
export const ALL_MISSING = 0xaaaaaaaa | 0;

/** Reads `Trees.ways`, for the split whose levels start at `first`. */
export const wayOfLevel = (ways: Int32Array, first: number, level: number): number =>
  (ways[first + (level >> 4)] >> ((level & 15) << 1)) & 3;

function withRoom<T extends Int32Array | Float64Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const larger = new (array.constructor as new (length: number) => T)(2 * length);
  larger.set(array);
  return larger;
}

export class TreesBuilder {
  private readonly roots: Link[] = [];
  private splits = new Int32Array(256);
  private cuts = new Float64Array(64);
  private ways = new Int32Array(64);
  private values = new Float64Array(64);
  private splitCount = 0;
  private wayCount = 0;
  private valueCount = 0;
  private latestWays = 0;

  addRoot(root: Link): void {
    this.roots.push(root);
  }

  /** A leaf may be linked to from many places. */
  addLeaf(values: ArrayLike<number>): Link {
    const start = this.valueCount;
    this.values = withRoom(this.values, (this.valueCount += values.length));
    for (let i = 0; i < values.length; i++) this.values[start + i] = values[i];
    return ~start;
  }

  addThresholdSplit(feature: number, threshold: number): Link {
    return this.addSplit(2 * feature, threshold);
  }

  /** `ways` holds LEFT, RIGHT or MISSING for every level of the feature. */
  addLevelSplit(feature: number, ways: ArrayLike<number>): Link {
    const split = this.addBlankLevelSplit(feature, ways.length);
    for (let level = 0; level < ways.length; level++) this.sendLevel(level, ways[level]);
    return split;
  }

  /** Every level goes the MISSING way until it is sent another. A small node has seen few of many. */
  addBlankLevelSplit(feature: number, levels: number): Link {
    const start = (this.latestWays = this.wayCount);
    this.ways = withRoom(this.ways, (this.wayCount += (levels + 15) >> 4));
    for (let word = start; word < this.wayCount; word++) this.ways[word] = ALL_MISSING;
    if (levels & 15) this.ways[this.wayCount - 1] >>>= (-levels & 15) << 1;
    return this.addSplit(2 * feature + 1, start);
  }

  /** At the latest split by levels, and once for a level. */
  sendLevel(level: number, way: number): void {
    this.ways[this.latestWays + (level >> 4)] ^= (way ^ MISSING) << ((level & 15) << 1);
  }

  /** Every split needs all three of its links. */
  link(split: Link, way: number, to: Link): void {
    this.splits[SPLIT_WORDS * split + 1 + way] = to;
  }

  /** Returns a function that takes back all that is added from now on. */
  mark(): () => void {
    const { splitCount, wayCount, valueCount } = this;
    const rootCount = this.roots.length;
    return () => {
      this.roots.length = rootCount;
      Object.assign(this, { splitCount, wayCount, valueCount });
    };
  }

  finish(): Trees {
    const trees = {
      roots: sharedArray('i32', this.roots.length),
      splits: sharedArray('i32', SPLIT_WORDS * this.splitCount),
      cuts: sharedArray('f64', this.splitCount),
      ways: sharedArray('i32', this.wayCount),
      values: sharedArray('f64', this.valueCount),
    };
    trees.roots.set(this.roots);
    for (const part of ['splits', 'cuts', 'ways', 'values'] as const)
      trees[part].set(this[part].subarray(0, trees[part].length));
    return trees;
  }

  private addSplit(question: number, cut: number): Link {
    const split = this.splitCount++;
    this.splits = withRoom(this.splits, SPLIT_WORDS * this.splitCount);
    this.cuts = withRoom(this.cuts, this.splitCount);
    this.splits[SPLIT_WORDS * split] = question;
    this.cuts[split] = cut;
    return split;
  }
}
