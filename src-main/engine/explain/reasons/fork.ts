import { exitsOf } from '../../members/splits';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, wayOfLevel, type Link, type Trees } from '../../trees/tree';

/** One tree of a sum, with the counts of its grove. */
export interface CoveredTree {
  trees: Trees;
  covers: Uint16Array;
  root: Link;
  /** The score that its leaves' first number belongs to. */
  firstScore: number;
  /** Trees that vote have one leaf for each class, which makes some of their splits look like surrogates. They have none. */
  sharesLeaves: boolean;
}

const NONE: Link[] = [];

export const columnOf = ({ splits }: Trees, split: Link): number => splits[SPLIT_WORDS * split] >> 1;

export const linkOf = ({ splits }: Trees, split: Link, way: number): Link => splits[SPLIT_WORDS * split + 1 + way];

export function wayOf({ splits, cuts, ways }: Trees, split: Link, cell: number): number {
  if (cell !== cell) return MISSING;
  return splits[SPLIT_WORDS * split] & 1 ? wayOfLevel(ways, cuts[split], cell) : +(cell > cuts[split]);
}

/** A split together with its surrogates, as one question whose children all differ. It is read again and again in place. */
export class Fork {
  count = 0;
  readonly children = new Int32Array(3);
  /** Of the background rows that came here. Where none did, they are equal. */
  readonly shares = new Float64Array(3);
  surrogates = NONE;

  read({ trees, covers, sharesLeaves }: CoveredTree, split: Link): this {
    const { children, shares } = this;
    const left = linkOf(trees, split, LEFT);
    const right = linkOf(trees, split, RIGHT);
    const missing = linkOf(trees, split, MISSING);
    const apart = missing !== left && missing !== right;
    this.surrogates = apart && !sharesLeaves ? exitsOf(trees, split).surrogates : NONE;
    children[0] = left;
    this.count = 1;
    if (right !== left) children[this.count++] = right;
    if (apart && this.surrogates.length === 0) children[this.count++] = missing;

    shares[0] = shares[1] = shares[2] = 0;
    this.tally(trees, covers, split);
    for (let place = 0; place < this.surrogates.length; place++) this.tally(trees, covers, this.surrogates[place]);
    const total = shares[0] + shares[1] + shares[2];
    for (let child = 0; child < this.count; child++) shares[child] = total ? shares[child] / total : 1 / this.count;
    return this;
  }

  /** -1 for a link to a surrogate. */
  placeOf(link: Link): number {
    for (let child = 0; child < this.count; child++) if (this.children[child] === link) return child;
    return -1;
  }

  /** The split or surrogate that answers for a row: the first whose cell it has, or else the split. */
  answering(trees: Trees, split: Link, cellOf: (column: number) => number): Link {
    return [split, ...this.surrogates].find((asked) => !Number.isNaN(cellOf(columnOf(trees, asked)))) ?? split;
  }

  /** The place of the child that a row goes to. */
  choose(trees: Trees, split: Link, cellOf: (column: number) => number): number {
    for (let link = split; ;) {
      link = linkOf(trees, link, wayOf(trees, link, cellOf(columnOf(trees, link))));
      if (this.placeOf(link) >= 0) return this.placeOf(link);
    }
  }

  private tally(trees: Trees, covers: Uint16Array, split: Link): void {
    for (let way = LEFT; way <= MISSING; way++) {
      const rows = covers[3 * split + way];
      const child = rows > 0 ? this.placeOf(linkOf(trees, split, way)) : -1;
      if (child >= 0) this.shares[child] += rows;
    }
  }
}
