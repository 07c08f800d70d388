import { MEGABYTE, type Resources } from '$shared/resources';

/** Main and this process, and then each thread, before they hold any data. */
const PROCESS_BYTES = 170 * MEGABYTE;
const THREAD_BYTES = 30 * MEGABYTE;
const BUDGET_FOR_A_THREAD = 250 * MEGABYTE;

/** How the memory is shared out. What is left over is for lists of rows, kept results and garbage. */
export interface Budget {
  threads: number;
  /** A table of up to this size is held in memory. */
  table: number;
  /** For each set of columns that is made from the table or goes with it: shaped ones, a coded target, a test file. */
  derived: number;
  /** `Run.memory`. */
  work: number;
  /** Resident memory above which garbage is collected without delay. */
  crowded: number;
}

/** The shares do not depend on the threads that are asked for, so that results do not either. */
export function budgetOf({ memory, threads }: Pick<Resources, 'memory' | 'threads'>): Budget {
  const mostThreads = Math.floor(memory / BUDGET_FOR_A_THREAD);
  // One more thread serves urgent tasks.
  const free = memory - PROCESS_BYTES - THREAD_BYTES * (mostThreads + 1);
  return {
    threads: Math.min(threads, mostThreads),
    table: 0.25 * free,
    derived: 0.08 * free,
    work: 0.5 * free,
    crowded: 0.35 * memory,
  };
}
