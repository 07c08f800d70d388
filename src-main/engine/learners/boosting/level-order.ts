import { COLUMN_BINS } from '../../kernels/boosting';

/** Insertion alone is quicker for up to this many. */
const FEW = 16;

/** Sorts some of a column's bins by their keys. Ties keep their order. */
export class LevelOrder {
  readonly bins = new Uint8Array(COLUMN_BINS);
  /** By bin. */
  readonly keys = new Float64Array(COLUMN_BINS);
  readonly order = new Uint8Array(COLUMN_BINS);
  private readonly bucketOf = new Uint8Array(COLUMN_BINS);
  private readonly starts = new Uint16Array(COLUMN_BINS + 1);

  /** Writes the first `count` of `bins` to `order`. */
  sort(count: number): void {
    const { keys, order } = this;
    const unsorted = count > FEW ? this.deal(count) : this.bins;
    for (let next = 0; next < count; next++) {
      const bin = unsorted[next];
      const key = keys[bin];
      let place = next;
      for (; place > 0 && keys[order[place - 1]] > key; place--) order[place] = order[place - 1];
      order[place] = bin;
    }
  }

  /** Deals the bins into as many even stretches of the keys' range, which leaves each only a few places from its own. */
  private deal(count: number): Uint8Array {
    const { bins, keys, order, bucketOf, starts } = this;
    let lowest = Infinity;
    let highest = -Infinity;
    for (let place = 0; place < count; place++) {
      const key = keys[bins[place]];
      if (key < lowest) lowest = key;
      if (key > highest) highest = key;
    }
    const scale = (count - 1) / (highest - lowest);
    starts.fill(0, 0, count + 1);
    for (let place = 0; place < count; place++) {
      const bucket = ((keys[bins[place]] - lowest) * scale) | 0;
      bucketOf[place] = bucket;
      starts[bucket + 1]++;
    }
    for (let bucket = 1; bucket < count; bucket++) starts[bucket] += starts[bucket - 1];
    for (let place = 0; place < count; place++) order[starts[bucketOf[place]]++] = bins[place];
    return order;
  }
}
