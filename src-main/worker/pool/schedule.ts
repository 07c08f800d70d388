import pLimit, { type LimitFunction } from 'p-limit';
import type { Schedule } from '../../engine/validation/cross-validate';
import type { Setup } from '../../engine/validation/study';
import type { Job } from './job';

/** Each fit holds a few bytes for every cell of the table, so on a large one fewer are under way at once. */
const CELLS_AT_ONCE = 4e8;
const CELL_BYTES = 12;

export function fitsAtOnce({ learning }: Setup, job: Job): LimitFunction {
  const cells = learning.rows.length * learning.features.length;
  const { threads, memory } = job.strand();
  const room = Math.min(CELLS_AT_ONCE, memory / CELL_BYTES);
  return pLimit(Math.max(1, Math.min(threads + 1, Math.floor(room / cells))));
}

/** Each fit has that `weight` in the progress of that `part` of the job. */
export function scheduleOn(job: Job, limit: LimitFunction, weight: number, part = 0): Schedule {
  return (work) => {
    const strand = job.strand(weight, part);
    return limit(() => work(strand, () => strand.seconds)).finally(() => strand.finish());
  };
}
