import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { isProjectFile } from '$shared/project';
import { LEAST_MEMORY, type Limits } from '$shared/resources';

/** Of projects, and as many of tables. */
const RECENT_FILES = 8;

const stored = z.object({
  recent: z.array(z.string()).default([]),
  folder: z.string().optional(),
  limits: z.object({ memory: z.int().min(LEAST_MEMORY).optional(), cache: z.boolean().optional() }).optional(),
});

/** What is remembered between launches. It is a convenience, so trouble with its file never stops the work. */
export class Preferences {
  private readonly path: string;
  private values: z.infer<typeof stored> = { recent: [] };

  constructor(readonly userDataFolder: string) {
    this.path = join(userDataFolder, 'preferences.json');
    try {
      const values = stored.parse(JSON.parse(readFileSync(this.path, 'utf8')));
      this.values = { ...values, recent: values.recent.filter((path) => existsSync(path)) };
    } catch {
      // The first launch, or a damaged file.
    }
  }

  /** Newest first. */
  get recent(): string[] {
    return this.values.recent;
  }

  /** Where the last dialog ended. */
  get folder(): string | undefined {
    return this.values.folder;
  }

  get limits(): Limits {
    return this.values.limits ?? {};
  }

  setLimits(limits: Limits): void {
    this.save({ limits });
  }

  addRecent(path: string): void {
    const paths = [...new Set([path, ...this.recent])];
    const oldest = paths.filter((other) => isProjectFile(other) === isProjectFile(path)).slice(RECENT_FILES);
    this.save({ recent: paths.filter((other) => !oldest.includes(other)) });
  }

  rememberFolderOf(path: string): void {
    this.save({ folder: dirname(path) });
  }

  private save(change: Partial<typeof this.values>): void {
    this.values = { ...this.values, ...change };
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileAtomic.sync(this.path, JSON.stringify(this.values, null, 2), { mode: 0o600, fsync: false });
    } catch (error) {
      console.warn(`Preferences were not saved: ${String(error)}`);
    }
  }
}
