import { ALIKE, LEAF, type KdTree } from './index';
import type { Nearest } from './nearest';

/** A bound is summed in another order than the distance that it bounds, and so may be a rounding above it. */
const SAFETY = 1 - 1e-12;

/** Visits the leaves of a k-d tree, nearest side first, passing over those that lie beyond `limit` (Arya and Mount, 1993). */
export abstract class Walk {
  /** The query, and the furthest that a point may lie from it, both in the units of the tree. */
  protected readonly place: Float64Array;
  protected limit = Infinity;
  /** The distance from the query to the present node. As an argument, it would be boxed at every call. */
  private bound = Infinity;
  /** By column: what it adds to that distance. */
  private readonly costs: Float64Array;

  constructor(
    protected readonly tree: KdTree,
    width: number,
    protected readonly squared: boolean,
    protected readonly nearest: Nearest,
  ) {
    this.place = new Float64Array(width);
    this.costs = new Float64Array(width);
  }

  /** Takes the queries of a batch. */
  abstract load(queries: Float64Array): void;
  /** Sets `place` to that of one of them. */
  abstract locate(query: number): void;
  /** Offers to `nearest` the points in some slots that could get in, and lowers `limit`. */
  protected abstract measure(start: number, end: number): void;

  /** The leaf that `place` lies in. */
  home(): number {
    const { columns, rights, edges } = this.tree;
    let node = 0;
    while (columns[node] >= 0) node = this.place[columns[node]] > edges[2 * node] ? rights[node] : node + 1;
    return node;
  }

  find(query: number): void {
    this.locate(query);
    this.nearest.clear();
    this.limit = Infinity;
    this.bound = 0;
    this.visit(0, 0, this.tree.order.length);
    this.nearest.sort();
  }

  private visit(node: number, start: number, end: number): void {
    const { tree, costs, bound } = this;
    const column = tree.columns[node];
    if (column === LEAF) return this.measure(start, end);
    if (column === ALIKE) return this.measure(start, Math.min(end, start + this.nearest.k));
    const pastLeft = this.place[column] - tree.edges[2 * node];
    const shortOfRight = tree.edges[2 * node + 1] - this.place[column];
    const before = costs[column];
    for (let turn = 0, left = pastLeft < shortOfRight; turn < 2; turn++, left = !left) {
      const gap = left ? pastLeft : shortOfRight;
      const cost = gap > 0 ? Math.max(before, this.squared ? gap * gap : gap) : before;
      const further = bound + (cost - before);
      if (further * SAFETY > this.limit) break;
      costs[column] = cost;
      this.bound = further;
      if (left) this.visit(node + 1, start, tree.middles[node]);
      else this.visit(tree.rights[node], tree.middles[node], end);
    }
    costs[column] = before;
  }
}
