import { randomUUID } from 'node:crypto';
import { dirname, join, parse } from 'node:path';
import pLimit from 'p-limit';
import { packView } from '$shared/added-views';
import { Cancelled, InputError, toFailure } from '$shared/errors';
import { isProjectFile, PROJECT_EXTENSION, type Choices, type ProjectState } from '$shared/project';
import { isTemporary } from '../../io/files';
import { fingerprintOf } from '../../io/fingerprint';
import { MODELS_FOLDER, modelEntries, packWork, type PackedWork, type Work } from '../../io/project/work';
import type { Label, WorkingCopy } from '../../io/project/working-copy';
import { UNLESS_SLOW, unlessCancelled, type Jobs } from '../jobs';
import type { Project } from '../project';
import { hasLastingFile } from './data-files';
import { ModelFiles } from './model-files';
import { saveWork } from './saving';
import { signatureOf, takeWork } from './snapshot';

/** Changes within this time are written together. */
const WRITE_MILLISECONDS = 250;

export const stemOf = (path: string): string => parse(path.replace(/\.gz$/i, '')).name;

/** Picking a target is not yet work that anyone would miss. */
const beyondTarget = (choices: Choices): string => packView({ ...choices, design: { ...choices.design, target: '' } });

/** Keeps one project in its working copy as it changes, and in its file when asked. */
export class Keeper {
  readonly models: ModelFiles;
  embeds = false;
  private readonly id = randomUUID();
  private readonly untouched: string;
  private readonly closing = new AbortController();
  private readonly saves = pLimit(1);
  private origin: Pick<Label, 'name' | 'file'>;
  /** The work that a file holds. Recovered work has an empty signature. */
  private saved: { signature: string; standing: Label['standing'] } | null = null;
  private work: Work | null = null;
  private standing: Label['standing'] = 'saved';
  private written = '';
  /** Set from when a write is due until it has ended. */
  private timer: NodeJS.Timeout | null = null;
  private errors: { state?: string; data?: string } = {};
  private securing = false;

  constructor(
    private readonly project: Project,
    private readonly copy: WorkingCopy,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.origin = { name: stemOf(project.table?.path ?? ''), file: null };
    this.untouched = beyondTarget(project.choices());
    this.models = new ModelFiles(project.comparison, () => project.analysisOfResults(), copy, jobs, changed);
  }

  get isSaving(): boolean {
    return this.saves.activeCount + this.saves.pendingCount > 0;
  }

  get file(): Label['file'] {
    return this.origin.file;
  }

  /** As of the last `follow`. */
  state(): ProjectState | null {
    const { data } = this.project;
    const unsaved = this.standing === 'unsaved';
    return (
      this.work && {
        id: this.id,
        name: this.origin.name,
        file: this.file?.path ?? null,
        unsaved,
        copy: this.file || !this.saved || unsaved ? null : this.standing === 'downloaded' ? 'downloaded' : 'uploaded',
        saving: this.isSaving,
        embeds: data.all.some(({ record }) => hasLastingFile(record)) ? (this.embeds ? 'yes' : 'no') : 'must',
        trouble: data.trouble,
        keepingError: (unsaved && (this.errors.state ?? this.errors.data)) || null,
      }
    );
  }

  /** For a project that has just been restored. */
  takeUp({ name, file, standing }: Omit<Label, 'models'>, embeds: boolean): void {
    this.origin = { name, file };
    this.embeds = embeds;
    this.saved = { signature: standing === 'unsaved' ? '' : signatureOf(takeWork(this.project, embeds)!), standing };
  }

  /** To be called after any change. */
  follow(): void {
    this.models.takeBack();
    this.look();
    if (!this.work || this.closing.signal.aborted || (this.standing === 'saved' && !this.copy.exists)) return;
    if (this.timer || this.pack().text === this.written) return;
    this.timer = setTimeout(() => void this.write(), WRITE_MILLISECONDS).unref();
    void this.secureData();
  }

  /** With no path, to the project's own file. */
  async save(path?: string): Promise<void> {
    const saving = this.saves(() =>
      this.jobs.ask('Saving the project', ({ signal }) => this.saveTo(path, signal), UNLESS_SLOW),
    );
    await saving.finally(() => setImmediate(this.changed));
  }

  /** Leaves the working copy to be recovered, unless the project's file has all that it holds. */
  close(): void {
    if (this.closing.signal.aborted) return;
    this.closing.abort(new Cancelled());
    clearTimeout(this.timer ?? undefined);
    this.look();
    if (!this.work || this.standing === 'saved') return this.copy.remove();
    try {
      const { label, packed, text } = this.pack();
      if (text !== this.written || this.errors.state) this.copy.writeNow(label, packed);
    } catch (error) {
      console.warn(`The latest changes were not kept: ${toFailure(error).message}`);
    }
    this.copy.release();
  }

  private look(): void {
    const work = (this.work = takeWork(this.project, this.embeds));
    if (!work) return;
    if (this.saved) this.standing = signatureOf(work) === this.saved.signature ? this.saved.standing : 'unsaved';
    else {
      const touched = work.study ?? (work.views.length > 0 || beyondTarget(work.choices) !== this.untouched);
      this.standing = touched ? 'unsaved' : 'saved';
    }
  }

  /** The working copy's state. `text` is equal for equal ones. */
  private pack(): { label: Label; packed: PackedWork; text: string } {
    const own = join(this.copy.folder, MODELS_FOLDER);
    const models = this.work!.models.map(({ outcome, ...model }) => ({
      ...model,
      outcome: outcome?.saved && dirname(outcome.saved) !== own ? { ...outcome, saved: undefined } : outcome,
    }));
    const label = { ...this.origin, standing: this.standing, models: models.filter(({ outcome }) => outcome).length };
    const packed = packWork({ ...this.work!, models });
    return { label, packed, text: packView([label, packed.manifest]) };
  }

  private async write(): Promise<void> {
    const { label, packed, text } = this.pack();
    this.models.catchUp(this.project.fittedModels());
    const isInUse = (entry: string): boolean =>
      this.isSaving || this.models.inUse.flatMap(modelEntries).includes(entry);
    await this.noting('state', this.copy.write(label, packed, isInUse));
    [this.written, this.timer] = [text, null];
    this.follow();
  }

  private async secureData(): Promise<void> {
    if (this.securing) return;
    this.securing = true;
    await this.noting('data', this.project.data.secure(this.copy, this.closing.signal));
    this.securing = false;
    this.follow();
  }

  private async noting(part: keyof Keeper['errors'], writing: Promise<void>): Promise<void> {
    const before = this.errors[part];
    this.errors[part] = await writing.then(
      () => undefined,
      (error: unknown) => toFailure(error).message,
    );
    if (this.errors[part] !== before) this.changed();
  }

  /** The project's own file, unless that has become somebody else's work. */
  private async ownPath(): Promise<string> {
    if (!this.file) throw new InputError('The project has no file yet. Use Save As.');
    const { path, fingerprint } = this.file;
    if ((await fingerprintOf(path).catch(() => fingerprint)) === fingerprint) return path;
    throw new InputError(`"${path}" has been changed by another program since it was opened here. Use Save As.`);
  }

  private async saveTo(asked: string | undefined, signal: AbortSignal): Promise<void> {
    const path = asked ?? (await this.ownPath());
    if (!isProjectFile(path)) throw new InputError(`The name of a project has to end in .${PROJECT_EXTENSION}.`);
    // The data is hashed even where the working copy has no room for it.
    const secured = this.project.data.secure(this.copy, this.closing.signal).catch(() => {});
    await unlessCancelled(signal, secured);
    const work = takeWork(this.project, this.embeds);
    if (!work) throw new InputError('There is nothing to save until a table has been read.');
    const [signature, data, lacking] = [signatureOf(work), this.project.data.all, Array<string>()];
    const files = this.project.comparison.models.all.map(async (model, place) => {
      const { outcome } = work.models[place];
      if (!outcome) return;
      outcome.saved = await this.models.write(model).catch((error: unknown) => {
        if (error instanceof Cancelled) throw error;
        return void lacking.push(`${model.name}: ${toFailure(error).message}`);
      });
    });
    await unlessCancelled(signal, Promise.all(files));
    await saveWork(work, { path, from: this.file?.path ?? null, data, signal });

    if (!isTemporary(path)) {
      this.origin = { name: stemOf(path), file: { path, fingerprint: await fingerprintOf(path) } };
      this.saved = { signature, standing: 'saved' };
    } else if (!this.file) this.saved = { signature, standing: 'downloaded' };
    if (lacking.length > 0) throw new InputError(`The project was saved, but not every fitted model. ${lacking[0]}`);
  }
}
