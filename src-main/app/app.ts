import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '$shared/errors';
import type { AppState, MainCalls, MenuCommand, WindowNotices } from '$shared/protocol';
import { connect, type Channel } from '$shared/rpc';
import type { ImportOptions, TableSummary } from '$shared/table';
import { renderReport } from '../io/report';
import { samplePath, SAMPLES } from '../io/samples';
import { withCheckedArguments } from './arguments';
import { Jobs } from './jobs';
import type { Preferences } from './preferences';
import { Project } from './project';
import type { StartChild } from './worker-client';

/** The application that every host with a window runs. It owns the state; windows come and go. */
export class App {
  readonly calls: MainCalls;
  private readonly jobs: Jobs;
  private project: Project;
  /** The work that was open, kept until the file that replaces it has been read. */
  private fallback: Project | null = null;
  private readonly windows = new Set<WindowNotices>();
  private published: AppState;
  private publishing = false;

  constructor(
    startChild: StartChild,
    private readonly preferences: Preferences,
  ) {
    this.jobs = new Jobs(startChild, this.changed);
    this.project = new Project(null, this.jobs, this.changed);
    this.published = this.state();
    this.calls = withCheckedArguments(this.handlers());
    this.jobs.worker.warm();
  }

  /** Serves a window, until the returned function is called. */
  attach(channel: Channel): () => void {
    const window = connect<WindowNotices, MainCalls>(channel, this.calls, ['changed', 'command']);
    this.windows.add(window);
    return () => void this.windows.delete(window);
  }

  command(name: MenuCommand): void {
    for (const window of this.windows) window.command(name);
  }

  dispose(): void {
    this.windows.clear();
    this.jobs.worker.dispose();
  }

  private handlers(): MainCalls {
    const changing =
      <Args extends unknown[], Result>(call: (...args: Args) => Result) =>
      (...args: Args): Result => {
        this.changed();
        return call(...args);
      };
    return {
      state: () => this.state(),
      openFile: (path) => this.open(resolve(path), () => this.preferences.addRecent(resolve(path))),
      openSample: (id) => this.openSample(id),
      setImportOptions: (options) => this.read(options),
      page: (range) => this.project.openTable().page(range),
      setDesign: (change) => this.project.setDesign(change),
      addModel: changing((kind) => this.project.comparison.models.add(kind).id),
      copyModel: changing((id) => this.project.comparison.models.copy(id).id),
      changeModel: changing((id, change) => this.project.comparison.models.change(id, change)),
      removeModel: changing((id) => this.project.comparison.remove(id)),
      run: (ids) => this.project.run(ids),
      endJob: (id) => this.jobs.end(id),
      tree: (id) => this.project.comparison.models.all.find((model) => model.id === id)?.outcome?.tree ?? null,
      report: () => renderReport(this.project.report()),
    };
  }

  private async openSample(id: string): Promise<void> {
    const sample = SAMPLES.find((candidate) => candidate.id === id);
    if (!sample) throw new InputError(`There is no sample "${id}".`);
    this.open(await samplePath(id), ({ columns }) => {
      const unset = this.project.state().design.target === '';
      if (unset && columns.some(({ name }) => name === sample.target))
        this.project.setDesign({ target: sample.target });
    });
  }

  /** Follows each good read of the open file. */
  private afterRead: (summary: TableSummary) => void = () => {};

  /** Opening the file that is already open reads it afresh, and keeps the work on it. */
  private open(path: string, afterRead: (summary: TableSummary) => void): void {
    if (this.fallback?.table?.path === path) this.goBack();
    if (this.project.table?.path !== path) {
      if (this.fallback || !this.project.holdsWork) this.project.close();
      else this.fallback = this.project;
      this.project = new Project(path, this.jobs, this.changed);
    }
    this.afterRead = afterRead;
    this.read(this.project.openTable().state.options);
  }

  private read(options: ImportOptions): void {
    this.project.read(options, {
      loaded: (summary) => {
        this.fallback?.close();
        this.fallback = null;
        this.afterRead(summary);
      },
      failed: () => this.goBack(),
    });
  }

  private goBack(): boolean {
    if (!this.fallback) return false;
    this.project.close();
    this.project = this.fallback;
    this.fallback = null;
    this.afterRead = () => {};
    return true;
  }

  private state(): AppState {
    return {
      samples: SAMPLES,
      recent: this.preferences.recent.map((path) => ({ path, name: basename(path) })),
      ...this.project.state(),
      jobs: this.jobs.list(),
    };
  }

  /** Changes are sent together, in a microtask, so that a window has them before the answer to its call. */
  private readonly changed = (): void => {
    if (this.publishing) return;
    this.publishing = true;
    queueMicrotask(() => {
      this.publishing = false;
      const state = this.state();
      const parts = Object.entries(state).filter(
        ([name, part]) => !isDeepStrictEqual(part, this.published[name as keyof AppState]),
      );
      this.published = state;
      if (parts.length > 0) for (const window of this.windows) window.changed(Object.fromEntries(parts));
    });
  };
}
