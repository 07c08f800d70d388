import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { packView } from '$shared/added-views';
import { InputError } from '$shared/errors';
import { failedTo, writeWhole } from '../files';
import { dropLeftovers } from '../leftovers';
import { checked, checkManifest, Damage, refuseDamaged } from './manifest';
import { Ownership } from './ownership';
import { fileEntries, MODELS_FOLDER, parseEntry, RESULTS_FOLDER, unpackWork, type PackedWork, type Work } from './work';

/** A file that is there from the day on which the user is first told that the copy will be deleted. */
export const EXPIRY_MARK = 'expires';

const STATE = /^state-(\d+)\.json$/;
const stateName = (number: number): string => `state-${number}.json`;

const label = z.object({
  name: z.string(),
  /** The project's file, and its fingerprint when it was last read or written. */
  file: z.object({ path: z.string(), fingerprint: z.string() }).nullable(),
  /** `downloaded` work was handed to a browser, which does not say whether it was stored. */
  standing: z.enum(['saved', 'downloaded', 'unsaved']),
  models: z.number(),
});

/** What is known of a working copy without reading its work. */
export type Label = z.infer<typeof label>;

const state = z.object({ label, changed: z.iso.datetime(), project: z.unknown() });

const latestNumber = (folder: string): number =>
  Math.max(0, ...readdirSync(folder).map((name) => Number(STATE.exec(name)?.[1] ?? 0)));

/** Null where none was ever finished. */
export async function latestState(folder: string): Promise<z.infer<typeof state> | null> {
  const number = latestNumber(folder);
  if (number === 0) return null;
  const name = stateName(number);
  return checked(state, parseEntry(await readFile(join(folder, name), 'utf8'), name), name);
}

/**
 * The folder in which a project is kept as it changes. No file in it is ever altered: a new state is written after all
 * that it names, and what only older states name is deleted after that.
 */
export class WorkingCopy {
  private ownership: Ownership | null = null;
  private states = 0;
  private closed = false;
  readonly folder: string;

  /** Its folder is made when it is first needed. */
  constructor(root: string, id: string = randomUUID()) {
    this.folder = join(root, id);
  }

  /** Takes over one that was left behind. */
  static claim(root: string, id: string): WorkingCopy {
    const copy = new WorkingCopy(root, id);
    copy.ownership = Ownership.claim(copy.folder);
    if (!copy.ownership) throw new InputError('That work is open in another Coppice, or has been discarded there.');
    copy.states = latestNumber(copy.folder);
    rmSync(join(copy.folder, EXPIRY_MARK), { force: true });
    return copy;
  }

  get isClosed(): boolean {
    return this.closed;
  }

  get exists(): boolean {
    return this.ownership !== null;
  }

  make(): void {
    if (this.closed) throw new InputError('The project has been closed.');
    if (this.ownership?.isLost && existsSync(this.folder))
      throw new InputError('Another Coppice has taken over the working copy of this project.');
    if (this.ownership && !this.ownership.isLost) return;
    try {
      for (const part of [RESULTS_FOLDER, MODELS_FOLDER])
        mkdirSync(join(this.folder, part), { recursive: true, mode: 0o700 });
      this.ownership?.release();
      this.ownership = Ownership.ofNew(this.folder);
    } catch (error) {
      failedTo('write', this.folder)(error);
    }
  }

  async read(): Promise<{ label: Label; work: Work }> {
    const read = (entry: string): Promise<string> =>
      readFile(join(this.folder, entry), 'utf8').catch(() => Promise.reject(new Damage(`it lacks ${entry}`)));
    let name = this.folder;
    try {
      const latest = await latestState(this.folder);
      if (!latest) throw new Damage('it is empty');
      name = latest.label.name;
      return { label: latest.label, work: await unpackWork(checkManifest(latest.project, name), read, this.folder) };
    } catch (error) {
      return refuseDamaged(name)(error);
    }
  }

  /** `isInUse` tells the entries that have to stay although the work does not name them. */
  async write(label: Label, work: PackedWork, isInUse: (entry: string) => boolean): Promise<void> {
    const files = this.filesFor(label, work);
    for (const [path, text] of files) if (!this.closed) await writeWhole(path, [text]);
    await this.prune([...work.texts.keys(), ...fileEntries(work.manifest), stateName(this.states)], isInUse);
  }

  /** For when the process is about to end. */
  writeNow(label: Label, work: PackedWork): void {
    for (const [path, text] of this.filesFor(label, work)) writeFileAtomic.sync(path, text);
  }

  /** Leaves it to be recovered. */
  release(): void {
    this.closed = true;
    this.ownership?.release();
  }

  remove(): void {
    try {
      if (this.ownership && !this.ownership.isLost) {
        // With its states gone first, a folder that is half deleted is not offered.
        for (const name of readdirSync(this.folder)) if (STATE.test(name)) rmSync(join(this.folder, name));
        rmSync(this.folder, { recursive: true, force: true });
      }
    } catch {
      // The next look at the working copies clears up the rest.
    }
    this.release();
  }

  /** Those that are not there yet, in the order in which to write them. */
  private filesFor(label: Label, { manifest, texts }: PackedWork): [path: string, text: string][] {
    this.make();
    const latest = packView({ label, changed: new Date().toISOString(), project: manifest });
    return [...texts, [stateName(++this.states), latest]]
      .map(([entry, text]): [string, string] => [join(this.folder, entry), text])
      .filter(([path]) => !existsSync(path));
  }

  private async prune(named: string[], isInUse: (entry: string) => boolean): Promise<void> {
    const within = async (part: string): Promise<string[]> =>
      (await readdir(join(this.folder, part))).flatMap((name) => (name.startsWith('.') ? [] : `${part}/${name}`));
    // A utility process may have been killed while it wrote a model.
    await dropLeftovers(join(this.folder, MODELS_FOLDER));
    const states = (await readdir(this.folder)).filter((name) => STATE.test(name));
    for (const entry of [...states, ...(await within(RESULTS_FOLDER)), ...(await within(MODELS_FOLDER))]) {
      if (!this.closed && !named.includes(entry) && !isInUse(entry))
        await rm(join(this.folder, entry), { force: true });
    }
  }
}
