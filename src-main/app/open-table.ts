import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Cancelled, InputError, toFailure } from '$shared/errors';
import type { DataState } from '$shared/protocol';
import type { FilterStep, FormulaStep, FormulaTrial } from '$shared/shaping';
import type { GridPage, GridRange, ImportOptions, TableSource, TableSummary } from '$shared/table';
import type { Jobs, RunningJob } from './jobs';

export interface LoadedTable {
  source: TableSource;
  summary: TableSummary;
}

export interface ReadHooks {
  loaded(): void;
  /** If it puts something else on show, it throws, and the failure goes to the list of jobs instead. */
  failed(error: unknown): void;
}

const sameLayout = (a: ImportOptions, b: ImportOptions): boolean =>
  isDeepStrictEqual({ ...a, columns: [], steps: [] }, { ...b, columns: [], steps: [] });

/** One file, and how far the reading of it has come. */
export class OpenTable {
  state: DataState;
  /** The last good read, for as long as its summary is on show. */
  private good: { table: LoadedTable; state: DataState } | null = null;
  private reading: RunningJob | null = null;
  private settled: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {
    this.state = { fileName: basename(path), options: {}, preview: null, summary: null, error: null };
  }

  /** Null while the file is being read, or if it could not be. */
  get loaded(): LoadedTable | null {
    return this.reading ? null : (this.good?.table ?? null);
  }

  /**
   * Reads the file, in place of any read that is under way. While only column types or steps change, the table stays on show
   * and a failure goes back to it, since the table is where types are corrected.
   */
  read(options: ImportOptions, hooks: ReadHooks): void {
    this.close();
    if (this.good && !sameLayout(options, this.good.state.options)) this.good = null;
    this.show({ options, summary: this.good?.table.summary ?? null, error: null });
    this.jobs.start(this.reshapes(options) ? 'Applying the steps' : `Reading ${this.state.fileName}`, (job) => {
      this.reading = job;
      const done = this.load(job, { path: this.path, options }, hooks);
      this.settled = done.catch(() => {});
      return done;
    });
  }

  async page(range: GridRange): Promise<GridPage> {
    const { source, summary } = await this.whenRead();
    return this.jobs.worker.call('page', source, summary.fingerprint, range);
  }

  async tryFormula(step: FormulaStep | FilterStep, place: number): Promise<FormulaTrial> {
    const { source, summary } = await this.whenRead();
    return this.jobs.worker.call('tryFormula', source, summary.fingerprint, step, place);
  }

  close(): void {
    this.reading?.cancel();
    this.reading = null;
  }

  private async whenRead(): Promise<LoadedTable> {
    while (this.reading) await this.settled;
    if (!this.loaded) throw new InputError(`${this.state.fileName} has not been read.`);
    return this.loaded;
  }

  /** Whether the steps are all that differs from the table on show. */
  private reshapes(options: ImportOptions): boolean {
    const shown = this.good?.state.options;
    return Boolean(
      shown &&
      !isDeepStrictEqual(options, shown) &&
      isDeepStrictEqual({ ...options, steps: [] }, { ...shown, steps: [] }),
    );
  }

  private async load(job: RunningJob, source: TableSource, hooks: ReadHooks): Promise<void> {
    try {
      if (!this.reshapes(source.options)) this.show({ preview: await job.call('preview', source) });
      const summary = await job.call('load', job.id, source);
      this.reading = null;
      this.show({ summary });
      this.good = { table: { source, summary }, state: this.state };
      hooks.loaded();
    } catch (error) {
      if (this.reading !== job) return;
      this.reading = null;
      const message = error instanceof Cancelled ? 'Reading was cancelled.' : toFailure(error).message;
      this.show(this.good?.state ?? { error: message });
      hooks.failed(error);
      if (this.good) throw error;
    }
  }

  private show(change: Partial<DataState>): void {
    this.state = { ...this.state, ...change };
    this.changed();
  }
}
