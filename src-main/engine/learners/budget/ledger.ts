import { dropIdleMemories } from '../../kernels/arena';

/** A fit that takes this share of the memory leaves no room for what others have left behind, nor they for its. */
const LARGE_SHARE = 0.5;

let reclaim: ((bytes: number) => Promise<void>) | undefined;

/** Takes what waits until the garbage of earlier fits leaves room for that many bytes. */
export const reclaimBy = (own: typeof reclaim): void => void (reclaim = own);

let held = 0;
const waiting: (() => void)[] = [];

/** Starts a fit once those under way leave room for it. Fits start in turn, so small ones cannot starve a large one. */
export async function whenRoom<T>(bytes: number, memory: number, fit: () => Promise<T>): Promise<T> {
  await new Promise<void>((start) => {
    const attempt = (): void => {
      if (held > 0 && held + bytes > memory) return;
      held += bytes;
      waiting.shift();
      start();
      waiting[0]?.();
    };
    if (waiting.push(attempt) === 1) attempt();
  });
  const large = bytes > LARGE_SHARE * memory;
  try {
    if (large) dropIdleMemories();
    await reclaim?.(bytes);
    return await fit();
  } finally {
    if (large) dropIdleMemories();
    held -= bytes;
    waiting[0]?.();
  }
}
