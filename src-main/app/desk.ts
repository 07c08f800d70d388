import { InputError } from '$shared/errors';
import { ASKING_FOR, type ImportOptions } from '$shared/table';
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

  constructor(
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.project = new Project(null, jobs, changed);
  }

  /** Opening a file that is already open reads it afresh, and keeps the work on it. */
  open(path: string, afterRead: (project: Project) => void): void {
    if (this.setAside?.table?.path === path) this.goBack(this.setAside);
    if (this.project.table?.path !== path) {
      const before = this.project;
      this.project = new Project(path, this.jobs, this.changed);
      if (before.holdsWork) this.setAside = before;
      else {
        // Experiments can be added before there is a table, but views of one table never go in another's report.
        if (!before.table?.loaded) this.project.added.takeOver(before.added);
        before.close();
      }
    }
    this.afterRead = afterRead;
    this.read(this.project.openTable().state.options);
  }

  read(options: ImportOptions): void {
    const { project } = this;
    project.read(options, {
      loaded: () => {
        if (project !== this.project) return;
        this.setAside?.close();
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

  private goBack(project: Project): void {
    this.project.close();
    this.project = project;
    this.setAside = null;
    this.afterRead = () => {};
  }
}
