import { mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Design } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { DataTrouble } from '$shared/project';
import { failedTo, isTemporary, writeWhole } from '../../io/files';
import { fingerprintOf } from '../../io/fingerprint';
import { chunksOf, contentOf, withPartner, type FoundData } from '../../io/project/data';
import type { DataRecord } from '../../io/project/manifest';
import { dataEntries, hashOf } from '../../io/project/work';
import type { WorkingCopy } from '../../io/project/working-copy';
import { fileStamp } from '../file-stamp';
import type { LoadedTable } from '../project/open-table';

/** One state of a file. One that is `accepted` has changed, and is about to be replaced by its new state. */
export interface HeldFile extends Omit<FoundData, 'standing'> {
  standing: FoundData['standing'] | 'accepted';
  securing?: Promise<void>;
}

const FILES = ['table', 'test'] as const;

/** A test file is known by its own stamp alone, without any partner's. */
const ownPart = (fingerprint: string): string => fingerprint.split(',')[0];

const versionOf = (path: string, fingerprint: string): string => hashOf(JSON.stringify([path, fingerprint]));

export const hasLastingFile = ({ path }: DataRecord): boolean => path !== null && !isTemporary(path);

export async function isAsRead({ path, record }: HeldFile): Promise<boolean> {
  const now = await fingerprintOf(path);
  return [now, ownPart(now)].includes(record.fingerprint);
}

/** The record of a copy of these files. */
export const asEmbedded = (record: DataRecord, [own, partner]: string[]): DataRecord => ({
  ...record,
  name: basename(own),
  embedded: { partner: partner && basename(partner) },
});

/** The table's file and the test file, and how they stand. */
export class DataFiles {
  table?: HeldFile;
  test?: HeldFile;
  /** The last good read of the table, which may be from before the project was saved. */
  read?: LoadedTable;
  /** By the version that each would get if it were new. Data that was recognised keeps the version that it had. */
  private readonly known = new Map<string, HeldFile>();

  get all(): HeldFile[] {
    return [this.table, this.test].filter((held) => held !== undefined);
  }

  get trouble(): DataTrouble | null {
    for (const file of FILES) {
      const { standing, path = '' } = this[file] ?? {};
      if (standing === 'missing' || standing === 'changed') return { kind: standing, file, path };
    }
    return null;
  }

  /** The trouble, in words. */
  get hindrance(): string | null {
    const { kind, path = '' } = this.trouble ?? {};
    if (!kind) return null;
    return kind === 'missing'
      ? `"${basename(path)}" cannot be found. Locate it to go on; the saved models still score and export.`
      : `"${basename(path)}" has changed since the project was saved. Use the new data, or locate the old one.`;
  }

  /** Takes note of the files that are in use, and returns their versions. */
  follow(table: LoadedTable | null, { test }: Design): string[] {
    if (!this.trouble) {
      if (table) [this.read, this.table] = [table, this.hold(table.source.path, table.summary.fingerprint)];
      const stamp = test.kind === 'file' && fileStamp(test.path);
      this.test =
        test.kind === 'file' ? this.hold(test.path, stamp ? `${stamp.size}-${stamp.changed}` : '') : undefined;
    }
    return this.all.map(({ record }) => record.version);
  }

  /** Takes in what a search for a saved project's file came to. */
  adopt(file: DataTrouble['file'], found: FoundData): void {
    this[file] = found;
    if (found.standing !== 'same') return;
    const { fingerprint } = found.record;
    this.known.set(versionOf(found.path, file === 'test' ? ownPart(fingerprint) : fingerprint), found);
  }

  /** Copies the files that would go with this process, and hashes all of them so that they can be known again. */
  async secure(copy: WorkingCopy, signal: AbortSignal): Promise<void> {
    // A test file that is not there has no fingerprint.
    const present = this.all.filter(({ standing, record }) => standing === 'same' && record.fingerprint !== '');
    const secure = async (held: HeldFile): Promise<void> => {
      held.securing ??= keepCopy(held, copy, signal).finally(() => addHash(held, signal));
      await held.securing.catch((error: unknown) => {
        delete held.securing;
        throw error;
      });
    };
    for (const outcome of await Promise.allSettled(present.map(secure)))
      if (outcome.status === 'rejected') throw outcome.reason;
  }

  private hold(path: string, fingerprint: string): HeldFile {
    const version = versionOf(path, fingerprint);
    if (!this.known.has(version))
      this.known.set(version, { standing: 'same', path, record: { name: basename(path), path, version, fingerprint } });
    return this.known.get(version)!;
  }
}

async function keepCopy(held: HeldFile, copy: WorkingCopy, signal: AbortSignal): Promise<void> {
  if (hasLastingFile(held.record) || held.record.embedded) return;
  const files = await withPartner(held.path);
  const record = asEmbedded(held.record, files);
  copy.make();
  for (const [place, entry] of dataEntries(record).entries()) {
    const path = join(copy.folder, entry);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(failedTo('write', path));
    await writeWhole(path, chunksOf(files[place], signal));
  }
  held.record = record;
}

async function addHash(held: HeldFile, signal: AbortSignal): Promise<void> {
  if (held.record.content) return;
  try {
    const content = await contentOf(held.path, signal);
    if (await isAsRead(held)) held.record = { ...held.record, content };
  } catch (error) {
    // A file that has gone or changed since it was read stays without a hash, and so is not taken for that data.
    if (!(error instanceof InputError)) throw error;
  }
}
