import type { Index } from '../neighbours/index';
import type { Nearest } from '../neighbours/nearest';
import { distanceOf, inBatches, type Geometry } from '../neighbours/points';
import { search } from '../neighbours/search';
import type { TaskContext } from '../run';
import type { Feature } from '../table/dataset';

/** Predicts by a vote among the `k` learning rows that are nearest. */
export interface Knn extends Geometry {
  form: 'knn';
  outputs: number;
  classify: boolean;
  k: number;
  votes: 'equal' | 'distance';
  index: Index;
  /** By point: its number or class, and its weight where they differ. */
  target: Float64Array;
  weights?: Float64Array;
}

/** The more queries a search has at once, the more they share of what it reads. */
const BATCH_CELLS = 2e6;
/** Enough to decide a tied vote, and too little to show. */
const CASTING_VOTE = 1e-13;

/**
 * Writes at `out[at]` what the first `k` of `nearest` predict. By distance, those at distance 0 have all the say. Of classes
 * with equal votes, the one with the nearest member wins.
 */
export function vote(model: Knn, { points, distances }: Nearest, k: number, out: Float64Array, at: number): void {
  const { outputs, classify, target, weights, distance } = model;
  const byDistance = model.votes === 'distance';
  const least = distanceOf(distance, distances[0]);
  let total = 0;
  for (let i = at; i < at + outputs; i++) out[i] = 0;
  for (let place = 0; place < k; place++) {
    const point = points[place];
    let say = weights ? weights[point] : 1;
    if (byDistance && distances[place] > distances[0]) say *= least / distanceOf(distance, distances[place]);
    if (classify) out[at + target[point]] += say;
    else out[at] += say * target[point];
    total += say;
  }
  for (let i = at; i < at + outputs; i++) out[i] /= total;
  if (!classify) return;
  let winner = at + target[points[0]];
  for (let place = 1; place < k; place++)
    if (out[at + target[points[place]]] > out[winner] + CASTING_VOTE) winner = at + target[points[place]];
  for (let i = at; i < at + outputs; i++) {
    if (i === winner || out[i] < out[winner] - 4 * CASTING_VOTE) continue;
    out[i] -= CASTING_VOTE;
    out[winner] += CASTING_VOTE;
  }
}

/** Calls `found` for each place in `rows`, in any order. */
export function searchRows(
  model: Knn,
  features: Feature[],
  rows: Int32Array,
  k: number,
  found: (place: number, nearest: Nearest) => void,
  context?: TaskContext,
): void {
  inBatches(model, features, rows, BATCH_CELLS, (queries, first) =>
    search(model.index, queries, k, (query, nearest) => found(first + query, nearest), context),
  );
}

export function predictKnn(
  model: Knn,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array,
  context?: TaskContext,
): void {
  searchRows(
    model,
    features,
    rows,
    model.k,
    (place, nearest) => vote(model, nearest, nearest.k, out, place * model.outputs),
    context,
  );
}
