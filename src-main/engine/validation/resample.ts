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

/** How the rows of an ensemble's member are drawn. */
export interface Sampling {
  size: number;
  replace: boolean;
}

export interface Sample {
  /** The places in `rows` that were drawn, ascending, each once. */
  places: Int32Array;
  /** By place in `rows`: how much it counts, and 0 where it was not drawn. */
  counts: Int32Array;
}

/** A sample is sorted, rather than read off the counts, where the rows are this many times more. */
const SPARSE = 16;

/** Draws samples, each at a cost that depends on its size alone. A sample lasts until the next is drawn. */
export class Sampler {
  private readonly counts: Int32Array;
  private readonly places: Int32Array;
  private listed = 0;

  /** Without `sampling` it draws bootstraps. Rows are drawn in proportion to their weights. */
  constructor(
    rows: number,
    private readonly runningWeights: Float64Array | null,
    private readonly sampling: Sampling = { size: rows, replace: true },
  ) {
    this.counts = new Int32Array(rows);
    this.places = new Int32Array(sampling.size + 1);
  }

  draw(random: Random): Sample {
    const { counts, places } = this;
    const { size, replace } = this.sampling;
    this.forget(this.listed);
    if (replace) this.drawWithReplacement(random);
    else this.drawWithoutReplacement(random);
    this.listed = size * SPARSE < counts.length ? this.listBySorting() : this.listByCounts();
    return { places: places.subarray(0, this.listed), counts };
  }

  private listBySorting(): number {
    const { places } = this;
    let listed = 0;
    for (const place of places.subarray(0, this.sampling.size).sort())
      if (!listed || place !== places[listed - 1]) places[listed++] = place;
    return listed;
  }

  private listByCounts(): number {
    const { counts, places } = this;
    let listed = 0;
    for (let place = 0; place < counts.length; place++) {
      places[listed] = place;
      listed += -counts[place] >>> 31;
    }
    return listed;
  }

  private forget(listed: number): void {
    const { counts, places } = this;
    for (let i = 0; i < listed; i++) counts[places[i]] = 0;
  }

  private drawWithReplacement(random: Random): void {
    const { counts, places, runningWeights: running } = this;
    const rows = counts.length;
    for (let i = 0, { size } = this.sampling; i < size; i++)
      counts[(places[i] = running ? placeAt(running, random.next() * running[rows - 1]) : random.below(rows))]++;
  }

  /**
   * Floyd's algorithm. With weights it draws from as many equal slices of the total weight as there are rows, so a
   * heavy row can count more than once, as it would if it were written out several times.
   */
  private drawWithoutReplacement(random: Random): void {
    const { counts, places, runningWeights: running } = this;
    const { size } = this.sampling;
    const rows = counts.length;
    for (let i = 0, last = rows - size; i < size; i++, last++) {
      const slice = random.below(last + 1);
      counts[(places[i] = counts[slice] ? last : slice)] = 1;
    }
    if (!running) return;
    this.forget(size);
    for (let i = 0; i < size; i++)
      counts[(places[i] = placeAt(running, ((places[i] + random.next()) / rows) * running[rows - 1]))]++;
  }
}
