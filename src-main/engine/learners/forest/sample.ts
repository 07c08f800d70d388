import { sequence, sharedCopy } from '../../memory';
import { Random } from '../../random';
import { defineTask } from '../../run';
import type { Dataset } from '../../table/dataset';
import { gather } from '../../table/table';
import { Sampler, type Sampling } from '../../validation/resample';

/** The learning rows that a diagnostic looks at. All arrays are by place in the sample. */
export interface Subsample {
  /** In the learning rows, ascending. */
  places: Int32Array;
  rows: Int32Array;
  target: Float64Array;
  weights: Float64Array;
  classes: number;
}

export const sampleTask = defineTask(
  'forest.sample',
  ({ data, most, seed }: { data: Dataset; most: number; seed: number }): Subsample => {
    const all = sequence(data.rows.length);
    const random = new Random(seed, 'diagnostics');
    for (let place = 0; all.length > most && place < most; place++) random.draw(all, place);
    const places = sharedCopy('i32', all.subarray(0, most)).sort();
    const rows = sharedCopy(
      'i32',
      places.map((place) => data.rows[place]),
    );
    const weights = data.weights ? gather(data.weights, rows) : new Float64Array(rows.length).fill(1);
    return {
      places,
      rows,
      target: sharedCopy('f64', gather(data.target, rows)),
      weights: sharedCopy('f64', weights),
      classes: data.classes,
    };
  },
);

/** All that is needed to draw each tree's rows again. */
export interface Bags {
  seed: number;
  rows: number;
  runningWeights: Float64Array | null;
  sampling?: Sampling;
}

export const treeRandom = (seed: number, tree: number): Random => new Random(seed, 'tree', tree);

/** Returns a function that lists the places in the sample of the rows that a tree was not grown on. */
export function leftOutBy(
  { seed, rows, runningWeights, sampling }: Bags,
  { places }: Subsample,
): (tree: number) => Int32Array {
  const sampler = new Sampler(rows, runningWeights, sampling);
  const leftOut = new Int32Array(places.length);
  return (tree) => {
    const { counts } = sampler.draw(treeRandom(seed, tree));
    let count = 0;
    for (let item = 0; item < places.length; item++) {
      leftOut[count] = item;
      count += +(counts[places[item]] === 0);
    }
    return leftOut.subarray(0, count);
  };
}

/** Whether the likeliest class of the `classes` numbers at `first` is wrong, or the squared miss of the one number there. */
export function lossOf(values: Float64Array, first: number, classes: number, actual: number): number {
  if (!classes) return (values[first] - actual) ** 2;
  let best = 0;
  for (let k = 1; k < classes; k++) if (values[first + k] > values[first + best]) best = k;
  return +(best !== actual);
}
