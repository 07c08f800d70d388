import { InputError } from '$shared/errors';
import type { ImportOptions } from '$shared/table';
import { fileStamp } from './file-stamp';
import type { Jobs } from './jobs';
import { Project } from './project';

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
        // Experiments can be added to the report before there is a table.
        this.project.added.takeOver(before.added);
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
        this.goBack(this.setAside);
        if (!(error instanceof InputError && fileStamp(path)?.size)) throw error;
        this.refused = path;
        throw new InputError(`${error.message} Open it again to change how it is read.`);
      },
    });
  }

  private goBack(project: Project): void {
    this.project.close();
    this.project = project;
    this.setAside = null;
    this.afterRead = () => {};
  }
}
