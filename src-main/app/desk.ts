import { Cancelled, InputError } from '$shared/errors';
import { ASKING_FOR, type ImportOptions } from '$shared/table';
import { WorkingCopy } from '../io/project/working-copy';
import { fileStamp } from './file-stamp';
import type { Jobs } from './jobs';
import { Project } from './project';

/** The file is sound, and only needs the user to say how it is meant. */
const asksForChoice = (error: unknown): boolean =>
  error instanceof InputError && Object.values(ASKING_FOR).some((words) => error.message.includes(words));

/** Which project is on show. Work that is open is given up only once the file that replaces it has been read. */
export class Desk {
  project: Project;
  private setAside: Project | null = null;
  /** The file that last failed to open. Asked for again, it stays on show, so that its import options can be changed. */
  private refused: string | null = null;
  private afterRead: (project: Project) => void = () => {};

  /** Counts what has been asked to open, since only the latest may come on show. */
  private turn = 0;
  /** The project that the user has been told cannot be kept. */
  private warnedOf: Project | null = null;

  /** `copies` is the folder of the working copies, and `left` is called when one may have been left there. */
  constructor(
    readonly copies: string,
    private readonly left: () => void,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.project = new Project(null, new WorkingCopy(copies), jobs, changed);
  }

  /** Opening a file that is already open reads it afresh, and keeps the work on it. */
  open(path: string, afterRead: (project: Project) => void): void {
    if (this.setAside?.table?.path === path) this.goBack(this.setAside);
    this.turn++;
    if (this.project.table?.path !== path || this.project.data.trouble) {
      this.checkLeavable();
      const before = this.project;
      this.project = new Project(path, new WorkingCopy(this.copies), this.jobs, this.changed);
      if (before.holdsWork) {
        this.leave(this.setAside);
        this.setAside = before;
      } else {
        // Experiments can be added before there is a table, but views of one table never go in another's report.
        if (!before.table?.loaded) this.project.added.takeOver(before.added);
        before.close();
      }
    }
    this.afterRead = afterRead;
    this.read(this.project.openTable().state.options);
  }

  /** For a project that takes a while to open. Returns what puts it on show, unless something else was opened since. */
  reserve(): (make: () => Project) => void {
    this.checkLeavable();
    const turn = ++this.turn;
    return (make) => {
      if (turn !== this.turn) throw new Cancelled();
      this.checkLeavable();
      const before = [this.project, this.setAside];
      this.project = make();
      for (const project of before) this.leave(project);
      this.setAside = this.refused = null;
      this.afterRead = () => {};
    };
  }

  /** To be called after any change. */
  keep(): void {
    for (const project of [this.project, this.setAside]) project?.keeper.follow();
  }

  /** For when the app ends. */
  close(): void {
    for (const project of [this.project, this.setAside]) project?.keeper.close();
  }

  read(options: ImportOptions): void {
    const { project } = this;
    project.read(options, {
      loaded: () => {
        if (project !== this.project) return;
        this.leave(this.setAside);
        this.setAside = this.refused = null;
        this.afterRead(project);
      },
      failed: (error) => {
        const { path } = project.openTable();
        if (project !== this.project || !this.setAside || path === this.refused) return;
        if (asksForChoice(error)) return void (this.refused = path);
        this.goBack(this.setAside);
        if (!(error instanceof InputError && fileStamp(path)?.size)) throw error;
        this.refused = path;
        throw new InputError(`${error.message} Open it again to change how it is read.`);
      },
    });
  }

  /** The file whose work is waiting behind one that has not been read. */
  get waiting(): string | null {
    return this.setAside?.table?.state.fileName ?? null;
  }

  returnToWaiting(): void {
    if (this.setAside) this.goBack(this.setAside);
  }

  /** Work that could not be kept is given up only if that is asked for twice. */
  private checkLeavable(): void {
    const { project } = this;
    const { name, saving, keepingError } = project.keeper.state() ?? {};
    if (saving) throw new InputError(`${name} is still being saved. Try again in a moment.`);
    if (!keepingError || this.warnedOf === project) return;
    this.warnedOf = project;
    throw new InputError(`${keepingError} Save ${name} elsewhere first, or ask again to lose its changes.`);
  }

  private leave(project: Project | null): void {
    project?.close();
    if (project) this.left();
  }

  private goBack(project: Project): void {
    this.project.close();
    this.project = project;
    this.setAside = null;
    this.afterRead = () => {};
  }
}
