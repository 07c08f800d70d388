// A process that is killed cannot clear away its passing files, so their names say whose they are.
import { createHash, randomBytes } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

/** A folder may be shared with other machines, whose process ids mean nothing here. */
export const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 12);

const PASSING = new RegExp(`^(?:\\.coppice|coppice-uploads)-(\\d+)-${MACHINE}-[\\da-f]{16}$`);

/** What follows `.coppice-` or `coppice-uploads-` in a new name that lasts no longer than this process. */
export const passingName = (): string => `${process.pid}-${MACHINE}-${randomBytes(8).toString('hex')}`;

export function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Deletes the passing files and folders of processes that have ended, as far as that is allowed. */
export async function dropLeftovers(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const pid = Number(PASSING.exec(name)?.[1]);
    if (pid && hasEnded(pid)) await rm(join(folder, name), { recursive: true, force: true }).catch(() => {});
  }
}
