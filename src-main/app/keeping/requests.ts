import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { InputError } from '$shared/errors';
import type { DataTrouble, ProjectRequests, Recoverable } from '$shared/project';
import { isTemporary } from '../../io/files';
import { fingerprintOf } from '../../io/fingerprint';
import { examine, findData } from '../../io/project/data';
import { unpackProject } from '../../io/project/read';
import { listRecoverable } from '../../io/project/recovery';
import type { Work } from '../../io/project/work';
import { WorkingCopy, type Label } from '../../io/project/working-copy';
import type { Desk } from '../desk';
import type { Jobs } from '../jobs';
import type { Preferences } from '../preferences';
import { Project } from '../project';
import { stemOf } from './keeper';
import { restoreWork, resume } from './snapshot';

const SOON = { hiddenForMilliseconds: 400 };

/** Opens, saves and recovers the projects on a desk. */
export class Projects {
  recoverable: Recoverable[] = [];
  private listing: Promise<void> = Promise.resolve();

  constructor(
    private readonly desk: Desk,
    private readonly preferences: Preferences,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    void this.list();
  }

  requests(): ProjectRequests {
    const { desk, jobs } = this;
    return {
      openProject: (path) => jobs.ask(`Opening ${basename(path)}`, ({ signal }) => this.open(path, signal), SOON),
      saveProject: async (path) => {
        const { keeper } = desk.project;
        try {
          await keeper.save(path && resolve(path));
        } finally {
          if (keeper.file) this.preferences.addRecent(keeper.file.path);
          this.changed();
        }
      },
      embedData: (embeds) => {
        desk.project.keeper.embeds = embeds;
        this.changed();
      },
      locateData: (path) => jobs.ask(`Checking ${basename(path)}`, ({ signal }) => this.locate(path, signal), SOON),
      acceptChangedData: async () => this.accept(),
      recoverProject: (id) => jobs.ask('Recovering the work', ({ signal }) => this.recover(id, signal), SOON),
      discardProject: async (id) => {
        try {
          WorkingCopy.claim(desk.copies, id).remove();
        } finally {
          await this.list();
        }
      },
    };
  }

  /** For a file that the system or a drop hands over, whose failure goes to the list of jobs. */
  openInBackground(path: string): void {
    this.jobs.start(`Opening ${basename(path)}`, ({ signal }) => this.open(path, signal), SOON);
  }

  /** Looks again at the working copies that are left. */
  list(): Promise<void> {
    return (this.listing = this.listing.then(async () => {
      const found = await listRecoverable(this.desk.copies);
      if (isDeepStrictEqual(found, this.recoverable)) return;
      this.recoverable = found;
      this.changed();
    }));
  }

  private async open(given: string, signal: AbortSignal): Promise<void> {
    const path = resolve(given);
    const fingerprint = await fingerprintOf(path);
    const { file } = this.desk.project.keeper;
    if (file?.path === path && file.fingerprint === fingerprint && !this.desk.project.data.trouble) return;
    const show = this.desk.reserve();
    const copy = new WorkingCopy(this.desk.copies);
    try {
      copy.make();
      const work = await unpackProject(path, copy.folder, signal);
      const own = isTemporary(path) ? null : { path, fingerprint };
      show(await this.restored(work, { name: stemOf(path), file: own, standing: 'saved' }, copy, signal));
      if (own) this.preferences.addRecent(path);
    } catch (error) {
      copy.remove();
      throw error;
    }
  }

  private async recover(id: string, signal: AbortSignal): Promise<void> {
    const show = this.desk.reserve();
    let copy: WorkingCopy | undefined;
    try {
      copy = WorkingCopy.claim(this.desk.copies, id);
      const { label, work } = await copy.read();
      show(await this.restored(work, label, copy, signal));
    } catch (error) {
      copy?.release();
      throw error;
    } finally {
      await this.list();
    }
  }

  /** Looks for the data, and gives what makes the project. */
  private async restored(
    work: Work,
    label: Omit<Label, 'models'>,
    copy: WorkingCopy,
    signal: AbortSignal,
  ): Promise<() => Project> {
    const file = label.file?.path ?? null;
    const table = await findData(work.data.table, file, copy.folder, signal);
    const test = work.data.test && (await findData(work.data.test, file, copy.folder, signal));
    return () => {
      const project = new Project(table.path, copy, this.jobs, this.changed);
      restoreWork(project, work, { table, test });
      project.keeper.takeUp(label, work.embeds);
      return project;
    };
  }

  private trouble(): DataTrouble {
    const { trouble } = this.desk.project.data;
    if (!trouble) throw new InputError('The project has its data.');
    return trouble;
  }

  private async locate(given: string, signal: AbortSignal): Promise<void> {
    const { project } = this.desk;
    const { file } = this.trouble();
    const held = project.data[file]!;
    const found = await examine(held.record, resolve(given), signal);
    if (project !== this.desk.project || held !== project.data[file]) return;
    project.data.adopt(file, found);
    resume(project);
  }

  /** A test file that has gone for good gives way to the usual split. */
  private accept(): void {
    const { project } = this.desk;
    const { kind, file } = this.trouble();
    const choices = project.choices();
    if (kind === 'changed') project.data[file]!.standing = 'accepted';
    else if (file === 'table') throw new InputError(project.data.hindrance!);
    else [project.data.test, choices.design] = [undefined, { ...choices.design, test: DEFAULT_DESIGN.test }];
    resume(project, choices);
  }
}
