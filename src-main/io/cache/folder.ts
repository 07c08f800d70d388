// The cache's folder, which any number of processes use at once. An entry appears by a rename and is never changed, and
// whoever has it open can read it even after it is deleted, so nothing is locked.
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { CachePlace, CacheUse } from '$shared/resources';
import { failedTo } from '../files';
import { hasEnded } from '../leftovers';

/** No file of another name is ever counted or deleted, whatever folder the user names. */
const ENTRY = /^[\da-f]{64}\.columns$/;
const UNFINISHED = /^(\d+)\.[\da-f-]{36}\.part$/;

export const entryPath = (folder: string, hash: string): string => join(folder, `${hash}.columns`);

export const unfinishedPath = (folder: string): string => join(folder, `${process.pid}.${randomUUID()}.part`);

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Nothing has been kept yet, or nothing can be.
    return [];
  }
}

/** Most recently used first. */
function entriesIn(folder: string): { path: string; size: number; used: number }[] {
  const paths = namesIn(folder).flatMap((name) => (ENTRY.test(name) ? join(folder, name) : []));
  return paths
    .flatMap((path) => {
      const found = statSync(path, { throwIfNoEntry: false });
      return found ? { path, size: found.size, used: found.mtimeMs } : [];
    })
    .sort((a, b) => b.used - a.used);
}

/** Deletes what processes that have ended were still writing, and what the one that is being `stopped` is. */
export function dropUnfinished(folder: string, stopped?: number): void {
  for (const name of namesIn(folder)) {
    const pid = Number(UNFINISHED.exec(name)?.[1]);
    try {
      if (pid && (pid === stopped || hasEnded(pid))) rmSync(join(folder, name));
    } catch {
      // Another process was first, or a later one will be allowed to.
    }
  }
}

export function cacheUse(place: CachePlace): CacheUse {
  const entries = entriesIn(place.folder);
  return { ...place, tables: entries.length, bytes: entries.reduce((sum, { size }) => sum + size, 0) };
}

/**
 * Deletes the least recently used entries until one of `bytes` fits, unless it never can. `bytes` are on the disk
 * already. The cache takes no more of the disk than it leaves free.
 */
export function makeRoom(place: CachePlace, bytes: number): boolean {
  const { bavail, bsize } = statfsSync(place.folder);
  let room = Math.min(place.mostBytes, (bavail * bsize + cacheUse(place).bytes + bytes) / 2) - bytes;
  if (room < 0) return false;
  for (const { path, size } of entriesIn(place.folder)) if ((room -= size) < 0) rmSync(path, { force: true });
  return true;
}

export function clearCache({ folder }: CachePlace): void {
  dropUnfinished(folder);
  try {
    for (const { path } of entriesIn(folder)) rmSync(path, { force: true });
  } catch (error) {
    failedTo('write', folder)(error);
  }
}
