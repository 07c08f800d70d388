import pLimit from 'p-limit';
import { InputError } from '$shared/errors';
import { formatNumber } from '$shared/format';
import type { Run } from '../../run';

/** Roughly the most bytes that a fit to so many rows holds at once, its model included. It never falls as either grows. */
export type Need = (rows: number, threads: number) => number;

/** Samples are sized for this many threads, whatever their real number, which so cannot change the model. */
const PLANNED_THREADS = 2;
/** A model of a smaller sample is not worth having. */
const FEWEST_ROWS = 100;

/** The largest whole number from `least` to `most` that passes, or `least` if none does. */
function largest(least: number, most: number, passes: (count: number) => boolean): number {
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (passes(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

/** How many of the rows a sample may have. */
export function rowsWithin(need: Need, rows: number, memory: number): number {
  const fewest = Math.min(rows, FEWEST_ROWS);
  if (need(fewest, 1) > memory) throw tooLittle(need(fewest, 1), memory);
  return largest(fewest, rows, (count) => need(count, PLANNED_THREADS) <= memory);
}

function tooLittle(bytes: number, memory: number): InputError {
  const megabytes = (count: number): string => `${formatNumber(count / 1e6, 2)} MB`;
  return new InputError(
    `Even on a small sample this model needs about ${megabytes(bytes)}, and the memory budget leaves ${megabytes(memory)} for a fit. Raise the budget, or use fewer columns or a smaller model.`,
  );
}

/** The run on as many of its threads as there is room for. */
export function narrowed(run: Run, need: Need, rows: number, memory: number): Run {
  const threads = largest(1, run.threads, (count) => need(rows, count) <= memory);
  if (threads === run.threads) return run;
  const limit = pLimit(threads);
  return {
    ...run,
    threads,
    // A spare task only helps another, which must not queue behind it.
    spawn: (task, input, priority, part) =>
      priority === 'spare'
        ? run.spawn(task, input, priority, part)
        : limit(() => run.spawn(task, input, priority, part)),
  };
}
