import type { TreeSum } from '../../model/model';
import type { Link } from '../../trees/tree';
import { columnOf, Fork, type CoveredTree } from './fork';

export const coveredTrees = ({ groves, leafWidth, base, link, scale }: TreeSum, covers: Uint16Array[]): CoveredTree[] =>
  groves.flatMap((trees, grove) =>
    Array.from(trees.roots, (root, tree) => ({
      trees,
      covers: covers[grove],
      root,
      firstScore: (tree * leafWidth) % base.length,
      sharesLeaves: link !== 'identity' || scale !== 1,
    })),
  );

export interface Outline {
  /** Of each number in a leaf, over the background rows. */
  means: Float64Array;
  depth: number;
  /** At least the number of different columns on any one path. */
  columns: number;
  hasSurrogates: boolean;
}

export class Surveyor {
  private readonly forks: Fork[] = [];
  /** By column: how often the path has asked about it. */
  private readonly asked: Int32Array;
  private tree!: CoveredTree;
  private outline!: Outline;

  constructor(
    columns: number,
    private readonly leafWidth: number,
  ) {
    this.asked = new Int32Array(columns);
  }

  survey(tree: CoveredTree): Outline {
    this.tree = tree;
    this.outline = { means: new Float64Array(this.leafWidth), depth: 0, columns: 0, hasSurrogates: false };
    this.visit(tree.root, 1, 0, 0);
    if (this.outline.hasSurrogates) this.outline.columns = Math.min(this.outline.depth, this.asked.length);
    return this.outline;
  }

  private visit(link: Link, share: number, depth: number, columns: number): void {
    const { outline, asked } = this;
    const { trees } = this.tree;
    if (link < 0) {
      if (depth > outline.depth) outline.depth = depth;
      if (columns > outline.columns) outline.columns = columns;
      for (let k = 0; share > 0 && k < this.leafWidth; k++) outline.means[k] += share * trees.values[~link + k];
      return;
    }
    const fork = (this.forks[depth] ??= new Fork()).read(this.tree, link);
    if (fork.surrogates.length > 0) outline.hasSurrogates = true;
    const column = columnOf(trees, link);
    const added = +(asked[column]++ === 0);
    for (let child = 0; child < fork.count; child++)
      this.visit(fork.children[child], share * fork.shares[child], depth + 1, columns + added);
    asked[column]--;
  }
}
