import type { TaskContext } from '../run';
import { distanceBetween, type Index, type TreeIndex } from './index';
import { Nearest } from './nearest';
import { SketchWalk } from './sketch-walk';
import { Walk } from './walk';

class PointWalk extends Walk {
  private queries: Float64Array = new Float64Array();

  constructor(
    private readonly index: TreeIndex,
    nearest: Nearest,
  ) {
    super(index.tree, index.width, index.squared, nearest);
  }

  load(queries: Float64Array): void {
    this.queries = queries;
  }

  locate(query: number): void {
    const { place, queries } = this;
    for (let i = 0; i < place.length; i++) place[i] = queries[query * place.length + i];
  }

  protected measure(start: number, end: number): void {
    const { nearest, place, squared } = this;
    const { points, width } = this.index;
    for (let slot = start; slot < end; slot++) {
      const distance = distanceBetween(squared, width, points, slot * width, place, 0);
      if (distance <= nearest.limit) nearest.offer(this.tree.order[slot], distance);
    }
    this.limit = nearest.limit;
  }
}

/**
 * Finds the `k` nearest points to each of some row-major queries, or all the points if they are fewer. `found` gets the
 * queries in any order, and may change what it is given but not keep it.
 */
export function search(
  index: Index,
  queries: Float64Array,
  k: number,
  found: (query: number, nearest: Nearest) => void,
  context?: TaskContext,
): void {
  const nearest = new Nearest(Math.min(k, index.tree.order.length));
  const walk = index.kind === 'tree' ? new PointWalk(index, nearest) : new SketchWalk(index, nearest);
  const count = queries.length / index.width;
  walk.load(queries);
  // In the order of their leaves, each query finds in the cache most of what the last one read.
  const turns = new Float64Array(count).map((_, query) => {
    walk.locate(query);
    return walk.home() * count + query;
  });
  for (const turn of turns.sort()) {
    const query = (turn % count) | 0;
    walk.find(query);
    found(query, nearest);
    context?.advance(0);
  }
}
