const STEP_BYTES = 2 ** 26;

let lowest = process.memoryUsage.rss();

/**
 * Shared memory is freed once every thread that has seen it has collected its garbage. But V8 does not count it, so a
 * thread that allocates little else never does, and the process grows with every model. An ordinary buffer does count:
 * one that is never touched costs nothing, and prompts a collection. Each thread calls this between tasks.
 */
export function promptCollection(): void {
  const resident = process.memoryUsage.rss();
  lowest = Math.min(lowest, resident);
  if (resident - lowest < STEP_BYTES) return;
  lowest = resident;
  new ArrayBuffer(2 * STEP_BYTES);
}
