// Shared memory is freed once every thread that has seen it has collected its garbage. But V8 does not count it, so a
// thread that allocates little else never does, and the process grows with every model.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const STEP_BYTES = 2 ** 26;
/** A full collection takes a few milliseconds, and tasks may be shorter than that. */
const PAUSE_MILLISECONDS = 100;
const SAFE_SHARE = 0.75;

let lowest = process.memoryUsage.rss();
let collect: (() => void) | undefined;
let pausing = false;
let wanted = false;

function collectSoon(): void {
  wanted = pausing;
  if (pausing) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  pausing = true;
  setTimeout(() => {
    pausing = false;
    if (wanted) collectSoon();
  }, PAUSE_MILLISECONDS).unref();
}

/**
 * Each thread calls this between tasks. While the process holds less than `crowded` bytes a hint is enough: an ordinary
 * buffer does count, and one that is never touched costs nothing.
 */
export function promptCollection(crowded: number): void {
  const resident = process.memoryUsage.rss();
  if (resident > crowded) return collectSoon();
  lowest = Math.min(lowest, resident);
  if (resident - lowest < STEP_BYTES) return;
  lowest = resident;
  new ArrayBuffer(2 * STEP_BYTES);
}

/** Waits for every thread's collection, if `bytes` more would bring this process near the `budget` of them all. */
export async function reclaim(bytes: number, budget: number): Promise<void> {
  for (let round = 0; round < 2 && process.memoryUsage.rss() + bytes > SAFE_SHARE * budget; round++) {
    collectSoon();
    await new Promise((resolve) => setTimeout(resolve, 1.2 * PAUSE_MILLISECONDS));
  }
}
