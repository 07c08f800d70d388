import { sharedArray } from '../memory';
import type { Random } from '../random';
import type { Dataset } from '../table/dataset';
import { gather } from '../table/table';

/** By place in `rows`: the weight up to and including that row. Null where all rows count the same. */
export function runningWeightsOf({ weights, rows }: Pick<Dataset, 'weights' | 'rows'>): Float64Array | null {
  if (!weights) return null;
  const running = gather(weights, rows, sharedArray('f64', rows.length));
  for (let place = 1; place < running.length; place++) running[place] += running[place - 1];
  return running;
}

function placeAt(running: Float64Array, weight: number): number {
  let place = 0;
  for (let size = running.length; size > 1; size -= size >> 1)
    place += (size >> 1) & -(running[place + (size >> 1) - 1] <= weight);
  return place;
}

/** Draws as many rows as there are, with replacement and in proportion to their weights, and counts each one's draws. */
export function drawBootstrap(draws: Int32Array, runningWeights: Float64Array | null, random: Random): void {
  const rows = draws.length;
  draws.fill(0);
  for (let draw = 0; draw < rows; draw++) {
    draws[runningWeights ? placeAt(runningWeights, random.next() * runningWeights[rows - 1]) : random.below(rows)]++;
  }
}
