import { homedir, totalmem } from 'node:os';
import { join, resolve } from 'node:path';
import { LEAST_MEMORY, parseBytes, type CachePlace, type Limits, type Resources } from '$shared/resources';
import { dropUnfinished } from '../../io/cache/folder';

const USUAL_SHARE = 0.5;
/** Under this budget, memory that is freed has to go back to the system at once, though that is slower. */
const TIGHT_BUDGET = 2e9;

/** A container's limit counts where it is lower than the machine's memory. */
export const usualMemory = (): number =>
  Math.max(LEAST_MEMORY, Math.floor(USUAL_SHARE * Math.min(totalmem(), process.constrainedMemory() || Infinity)));

/** Where the system keeps what can be made again, and so neither backs it up nor copies it between machines. */
function cacheFolder(): string {
  const { COPPICE_CACHE, COPPICE_USER_DATA, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (COPPICE_CACHE) return resolve(COPPICE_CACHE);
  if (COPPICE_USER_DATA) return resolve(COPPICE_USER_DATA, 'tables');
  if (process.platform === 'darwin') return join(homedir(), 'Library/Caches/Coppice/tables');
  const caches = (process.platform === 'win32' ? LOCALAPPDATA : XDG_CACHE_HOME) || join(homedir(), '.cache');
  return join(caches, 'Coppice/tables');
}

export const cachePlace = (): CachePlace => ({
  folder: cacheFolder(),
  mostBytes: parseBytes('COPPICE_CACHE_SIZE', process.env.COPPICE_CACHE_SIZE || '20GB'),
});

/** How every host starts the utility process, and clears up after it. */
export function launchOf(
  threads: number,
  { memory = usualMemory(), cache = true }: Limits = {},
): { args: string[]; env: NodeJS.ProcessEnv; clearUp: (pid?: number) => void } {
  const resources: Resources = { threads, memory, cache: cache ? cachePlace() : null };
  return {
    args: [JSON.stringify(resources)],
    // Left to itself, glibc keeps freed buffers of up to 32 MB, for each thread.
    env: { ...(memory < TIGHT_BUDGET && { MALLOC_MMAP_THRESHOLD_: '65536' }), ...process.env },
    clearUp: (pid) => void (resources.cache && dropUnfinished(resources.cache.folder, pid)),
  };
}
