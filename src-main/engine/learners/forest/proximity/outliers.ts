import { sumOf } from '$shared/numbers';
import { defineTask } from '../../../run';
import type { Subsample } from '../sample';
import type { Leaves } from './leaves';

/** Makes the median and the mean absolute deviation estimates of a normal standard deviation. */
const NORMAL = { median: 1.4826, mean: 1.2533 };

/** For some of the sample's rows: the sum of squared proximities to the rows of its class, itself among them. */
export const closenessTask = defineTask(
  'forest.closeness',
  (
    { leaves, sample, items }: { leaves: Leaves; sample: Subsample; items: [number, number] },
    context,
  ): Float64Array => {
    const { rows, trees, order, starts, ends } = leaves;
    const { classes, target } = sample;
    const meetings = new Int32Array(rows);
    return new Float64Array(items[1] - items[0]).map((_, place) => {
      const item = items[0] + place;
      for (let offset = 0; offset < trees * rows; offset += rows) {
        const end = offset + ends[offset + item];
        for (let at = offset + starts[offset + item]; at < end; at++) meetings[order[at]]++;
      }
      let sum = 0;
      for (let other = 0; other < rows; other++)
        if (meetings[other] > 0 && (!classes || target[other] === target[item])) sum += meetings[other] ** 2;
      meetings.fill(0);
      context.advance(1 / rows);
      return sum / trees ** 2;
    });
  },
);

function median(values: Float64Array): number {
  const sorted = values.toSorted();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Breiman's score: one over closeness, less its median within the class, over the median absolute deviation there. */
export function outlierScores(closeness: number[], { classes, target }: Subsample): Float64Array {
  const groups = Array.from({ length: classes || 1 }, (): number[] => []);
  closeness.forEach((_, item) => groups[classes ? target[item] : 0].push(item));
  const scores = new Float64Array(closeness.length);
  for (const items of groups) {
    const raw = Float64Array.from(items, (item) => 1 / closeness[item]);
    const middle = median(raw);
    const deviations = raw.map((value) => Math.abs(value - middle));
    // Where most rows of a class are exactly alike, the median deviation is zero.
    const spread = NORMAL.median * median(deviations) || (NORMAL.mean * sumOf(deviations)) / items.length;
    items.forEach((item, place) => (scores[item] = spread ? (raw[place] - middle) / spread : 0));
  }
  return scores;
}
