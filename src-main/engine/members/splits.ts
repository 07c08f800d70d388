import { HAS_A_VALUE, type QuestionView, type Side, type SplitView } from '$shared/tree-view';
import type { Feature } from '../table/dataset';
import { gather } from '../table/table';
import { LEFT, MISSING, RIGHT, SPLIT_WORDS, wayOfLevel, type Link, type Trees } from '../trees/tree';

/** Where rows stand in a tree. They are `answered` once those that take the split's own third way have left. */
export interface Position {
  link: Link;
  answered?: boolean;
}

export interface Parting {
  split: Omit<SplitView, 'children'>;
  next: [Position, Position];
  /** By place in the rows that were parted. */
  sides: Uint8Array;
}

const linksOf = ({ splits }: Trees, split: Link): Int32Array =>
  splits.subarray(SPLIT_WORDS * split + 1, SPLIT_WORDS * (split + 1));

/** The MISSING link leads through any surrogates to one of the two children, or else to a third. */
export function exitsOf(trees: Trees, split: Link): { children: Link[]; surrogates: Link[]; majority: Side } {
  const [left, right, first] = linksOf(trees, split);
  const surrogates: Link[] = [];
  let link = first;
  while (link !== left && link !== right) {
    const [low, high, next] = link < 0 ? [] : linksOf(trees, link);
    if (!(low === left && high === right) && !(low === right && high === left))
      return { children: [left, right, first], surrogates: [], majority: 0 };
    surrogates.push(link);
    link = next;
  }
  return { children: [left, right], surrogates, majority: link === left ? 0 : 1 };
}

/** Reads the splits of the common layout back as the two-way questions that a tree is shown with. */
export class SplitReader {
  constructor(
    private readonly trees: Trees,
    private readonly features: Feature[],
  ) {}

  /** Of all that lies under a link, as it would be shown. */
  leavesUnder(root: Link): number {
    let leaves = 0;
    const waiting = [root];
    for (let link = waiting.pop(); link !== undefined; link = waiting.pop()) {
      const children = link < 0 ? [] : exitsOf(this.trees, link).children;
      if (link < 0) leaves++;
      // A split that only sets the missing cells apart has one child for all the others.
      waiting.push(...(children.length > 2 ? new Set(children) : children));
    }
    return leaves;
  }

  part({ link, answered }: Position, rows: Int32Array): Parting {
    const { children, surrogates, majority } = exitsOf(this.trees, link);
    const { column, cells, ways } = this.ask(link, rows);
    const missing = cells.reduce((count, cell) => count + +Number.isNaN(cell), 0);
    if (children.length > 2 && !answered) {
      const sides = ways.map((way) => +(way === MISSING));
      const question = this.questionOf(column, cells, sides, Number.MAX_VALUE);
      const split = { question, missing, surrogates: [], majority: 1 as const };
      return { split, sides, next: [{ link, answered: true }, { link: children[MISSING] }] };
    }
    const sides = ways.slice();
    const standIns = surrogates.map((surrogate) => {
      const asked = this.ask(surrogate, rows);
      const mirrored = linksOf(this.trees, surrogate)[LEFT] !== children[LEFT];
      const own = asked.ways.map((way) => (way !== MISSING && mirrored ? 1 - way : way));
      const agreeing = own.reduce((count, way, place) => count + +(way !== MISSING && way === ways[place]), 0);
      sides.forEach((side, place) => side === MISSING && (sides[place] = own[place]));
      const question = this.questionOf(asked.column, asked.cells, own, this.trees.cuts[surrogate]);
      return { question, agreement: agreeing / (rows.length - missing || 1) };
    });
    sides.forEach((side, place) => side === MISSING && (sides[place] = majority));
    const question = this.questionOf(column, cells, surrogates.length > 0 ? ways : sides, this.trees.cuts[link]);
    const split = { question, missing, surrogates: standIns, majority };
    return { split, sides, next: [{ link: children[LEFT] }, { link: children[RIGHT] }] };
  }

  private ask(split: Link, rows: Int32Array): { column: number; cells: Float64Array; ways: Uint8Array } {
    const { splits, cuts, ways: levelWays } = this.trees;
    const [question, cut] = [splits[SPLIT_WORDS * split], cuts[split]];
    const cells = gather(this.features[question >> 1].blocks, rows);
    const ways = new Uint8Array(rows.length);
    for (let place = 0; place < rows.length; place++) {
      const cell = cells[place];
      if (Number.isNaN(cell)) ways[place] = MISSING;
      else ways[place] = question & 1 ? wayOfLevel(levelWays, cut, cell) : +(cell > cut);
    }
    return { column: question >> 1, cells, ways };
  }

  /** Worded from the cells that go to each side, so that it names only levels that are there. */
  private questionOf(column: number, cells: Float64Array, sides: Uint8Array, cut: number): QuestionView {
    if (this.features[column].levels > 0) {
      const counts = [new Map<number, number>(), new Map<number, number>()];
      cells.forEach((cell, place) => {
        const side = counts[sides[place]];
        if (cell >= 0) side?.set(cell, (side.get(cell) ?? 0) + 1);
      });
      const [left, right] = counts.map((side) => [...side].sort((a, b) => b[1] - a[1]).map(([level]) => level));
      return { column, levels: [left, right] };
    }
    let [low, high, lowSide] = [-Infinity, Infinity, 0];
    for (let place = 0; place < cells.length; place++) {
      const cell = cells[place];
      if (cell <= cut && cell > low) [low, lowSide] = [cell, sides[place]];
      else if (cell > cut && cell < high) high = cell;
    }
    if (low > -Infinity && high < Infinity)
      return { column, threshold: cut, gap: [low, high], lowSide: lowSide as Side };
    // All values go one way, so the split only parts them from the missing cells.
    const side = sides[cells.findIndex((cell) => !Number.isNaN(cell))] ?? 0;
    return { column, threshold: HAS_A_VALUE, gap: [0, 0], lowSide: side as Side };
  }
}
