/** What a task may ask of the thread that runs it. */
export interface TaskContext {
  /** Adds `share` of the whole fit to its progress, and throws `Cancelled` if the job was. Call it at least every 100 ms. */
  advance(share: number): void;
  /** Whether other tasks are queueing for a thread. */
  othersWaiting(): boolean;
  /** As `Run.memory`: for the whole job, and not for this task alone. */
  memory: number;
}

/**
 * Work for a pool thread. Input and output are cloned on the way, except for shared memory, so bulky ones belong in
 * `sharedArray`s. A task is found by its name, and so has to be in the list in `tasks.ts`.
 */
export interface ThreadTask<Input, Output> {
  name: string;
  run(input: Input, context: TaskContext): Output | Promise<Output>;
}

export type AnyTask = ThreadTask<never, unknown>;

export const defineTask = <Input, Output>(
  name: string,
  run: ThreadTask<Input, Output>['run'],
): ThreadTask<Input, Output> => ({ name, run });

/** An `urgent` task is one that the user is waiting on, and never queues behind training. A `spare` one starts only when no other waits. */
export type Priority = 'urgent' | 'normal' | 'spare';

/** How the dispatching thread gets work done. It does none itself, so that it can always answer the window. */
export interface Run {
  threads: number;
  /** The bytes that one job's working data may take, on all threads together. The table and its row lists come on top. */
  memory: number;
  /** The shares that the task reports are multiplied by `part`, which is 1 unless given. */
  spawn<Input, Output>(
    task: ThreadTask<Input, Output>,
    input: Input,
    priority?: Priority,
    part?: number,
  ): Promise<Output>;
}

/** For a fit that is only a share of the whole. */
export const partOf = (run: Run, share: number): Run => ({
  threads: run.threads,
  memory: run.memory,
  spawn: (task, input, priority, part = 1) => run.spawn(task, input, priority, part * share),
});

/** Cuts 0 … count into at most `parts` even [start, end) ranges. */
export function ranges(count: number, parts: number): [number, number][] {
  const made = Math.min(count, Math.ceil(parts));
  return Array.from({ length: made }, (_, part) => [
    Math.floor((part * count) / made),
    Math.floor(((part + 1) * count) / made),
  ]);
}

/** `Promise.all`, but a failure is reported only once all have ended, so that none still writes to memory that is then reused. */
export async function settle<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Does `count` pieces of work, one at a time in each of some lanes. The results are in the order of the pieces. */
export async function inLanes<T>(
  count: number,
  lanes: number,
  work: (piece: number, lane: number) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  let taken = 0;
  await settle(
    Array.from({ length: lanes }, async (_, lane) => {
      for (let piece; (piece = taken++) < count;) results[piece] = await work(piece, lane);
    }),
  );
  return results;
}
