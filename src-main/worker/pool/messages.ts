import type { Failure } from '$shared/errors';
import type { Budget } from '../budget';

/** Progress is counted in these parts of a whole, so that threads can add to it atomically. */
export const PROGRESS_PARTS = 2 ** 30;

/** Shared cells, each an array of one, since a busy thread hears no messages. */
export interface Signals {
  cancelled: Int32Array;
  progress: Int32Array;
  /** Multiplies the shares of progress that the task reports. */
  part: number;
}

export interface Assignment extends Signals {
  task: string;
  input: unknown;
}

export type Outcome = { output: unknown; seconds: number } | { failure: Failure };

export interface ThreadData {
  budget: Budget;
  /** How many tasks are queueing. */
  waiting: Int32Array;
}
