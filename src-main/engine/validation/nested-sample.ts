import { sharedCopy } from '../memory';
import { Random } from '../random';
import { defineTask } from '../run';
import type { Dataset } from '../table/dataset';
import { gather } from '../table/table';

type Population = Pick<Dataset, 'rows' | 'target' | 'classes' | 'grouping'>;

/** By place in `rows`: a number, under their count, that it shares only with the rest of its group. */
function unitsOf(rows: Int32Array, grouping: Dataset['grouping']): Int32Array {
  if (grouping?.by !== 'groups') return Int32Array.from(rows.keys());
  const units = new Map<number, number>();
  return Int32Array.from(gather(grouping.keys, rows), (key) => units.get(key) ?? units.set(key, units.size).size - 1);
}

/**
 * A share of the rows of each class, rounded up so that none is lost. Groups are drawn whole, each counting towards the
 * class of one of its rows. The order of drawing does not depend on the share, so a larger sample holds every smaller one.
 */
export function nestedSample(
  { rows, target, classes, grouping }: Population,
  share: number,
  random: Random,
): Int32Array {
  const unitOf = unitsOf(rows, grouping);
  const classOf = classes ? gather(target, rows) : null;
  const queues = Array.from({ length: classes || 1 }, (): number[] => []);
  const waiting = new Uint8Array(rows.length);
  for (const place of random.shuffle(Int32Array.from(rows.keys()))) {
    if (!waiting[unitOf[place]]) queues[classOf?.[place] ?? 0].push(unitOf[place]);
    waiting[unitOf[place]] = 1;
  }
  for (const queue of queues) for (const unit of queue.slice(0, Math.ceil(share * queue.length))) waiting[unit] = 0;
  return sharedCopy(
    'i32',
    rows.filter((_, place) => !waiting[unitOf[place]]),
  );
}

export const nestedSampleTask = defineTask(
  'nestedSample',
  ({ share, seed, split, ...data }: Population & { share: number; seed: number; split: number }) =>
    nestedSample(data, share, new Random(seed, 'learning curve', split)),
);
