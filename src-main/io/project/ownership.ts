// Which running app a working copy belongs to. Its folder holds one marker, whose name says so. Only one of the apps
// that try to rename the marker can succeed, and the owner keeps touching it, since process ids are used again.
import { existsSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasEnded, MACHINE } from '../leftovers';

const TOUCH_MILLISECONDS = 15_000;
const SILENT_MILLISECONDS = 120_000;

const OURS = `owner.${process.pid}.${MACHINE}`;
const NOBODY = 'owner.none';

const markerIn = (folder: string): string | undefined => readdirSync(folder).find((name) => name.startsWith('owner.'));

function isFree(folder: string, marker: string | undefined): boolean {
  if (marker === NOBODY) return true;
  // With no marker, the folder may be in the making.
  if (Date.now() - statSync(join(folder, marker ?? '')).mtimeMs > SILENT_MILLISECONDS) return true;
  const [, pid, machine] = marker?.split('.') ?? [];
  return machine === MACHINE && hasEnded(Number(pid));
}

export const isAbandoned = (folder: string): boolean => isFree(folder, markerIn(folder));

export class Ownership {
  private readonly marker: string;
  private readonly timer = setInterval(() => this.touch(), TOUCH_MILLISECONDS).unref();

  private constructor(private readonly folder: string) {
    this.marker = join(folder, OURS);
    this.touch();
  }

  static ofNew(folder: string): Ownership {
    writeFileSync(join(folder, OURS), '');
    return new Ownership(folder);
  }

  /** Null if another app has the folder, or it has gone. */
  static claim(folder: string): Ownership | null {
    try {
      const marker = markerIn(folder);
      if (!isFree(folder, marker)) return null;
      if (!marker) return Ownership.ofNew(folder);
      renameSync(join(folder, marker), join(folder, OURS));
      return new Ownership(folder);
    } catch {
      return null;
    }
  }

  /** Whether another app took the folder over while this one was asleep, or it was deleted. */
  get isLost(): boolean {
    return !existsSync(this.marker);
  }

  release(): void {
    clearInterval(this.timer);
    try {
      renameSync(this.marker, join(this.folder, NOBODY));
    } catch {
      // The folder has gone, or will be free once this process ends.
    }
  }

  private touch(): void {
    try {
      utimesSync(this.marker, new Date(), new Date());
    } catch {
      // The next write finds out why.
    }
  }
}
