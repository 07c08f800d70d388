import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { packView } from '$shared/added-views';
import { Cancelled, InputError, toFailure } from '$shared/errors';
import type { DataState } from '$shared/protocol';
import type { FilterStep, FormulaStep, FormulaTrial } from '$shared/shaping';
import type { GridPage, GridRange, ImportOptions, TableSource, TableSummary } from '$shared/table';
import type { Jobs, RunningJob } from '../jobs';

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

const reasonOf = (error: unknown): string =>
  error instanceof Cancelled ? 'Reading was cancelled.' : toFailure(error).message;

/** One file, and how far the reading of it has come. */
export class OpenTable {
  state: DataState;
  /** Why the rows are not at hand, although their summary is on show. */
  hindrance: string | null = null;
  /** The last good read, for as long as its summary is on show. */
  private good: { table: LoadedTable; state: DataState } | null = null;
  private reading: RunningJob | null = null;
  private reloading: RunningJob | null = null;
  private settled: Promise<unknown> = Promise.resolve();

  constructor(
    public path: string,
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
    this.checkAtHand();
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

  /**
   * Shows a summary that a project has kept, as if the file had just been read, and has the rows read behind it.
   * `differs` is called if they turn out otherwise, or cannot be read.
   */
  resume(source: TableSource, summary: TableSummary | null, hindrance: string | null, differs: () => void): void {
    this.close();
    [this.path, this.hindrance] = [source.path, hindrance];
    const hold = (summary: TableSummary | null, change: Partial<DataState>): void => {
      this.show({ ...change, summary });
      this.good = summary && { table: { source, summary }, state: this.state };
    };
    hold(summary, { fileName: basename(source.path), options: source.options, preview: null, error: null });
    if (!summary || hindrance) return;
    const work = async (job: RunningJob): Promise<void> => {
      try {
        const read = await job.call('reload', job.id, source, summary.fingerprint);
        const preview = await job.call('preview', source);
        hold(packView(read) === packView(summary) ? summary : read, { preview });
      } catch (error) {
        if (this.reloading !== job) return;
        hold(null, { error: reasonOf(error) });
      }
      if (this.state.summary !== summary) differs();
    };
    this.reloading = this.jobs.start(`Reading ${this.state.fileName}`, work);
  }

  checkAtHand(): void {
    if (this.hindrance) throw new InputError(this.hindrance);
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
    this.reloading?.cancel();
    this.reading = this.reloading = null;
  }

  private async whenRead(): Promise<LoadedTable> {
    this.checkAtHand();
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
      this.show(this.good?.state ?? { error: reasonOf(error) });
      hooks.failed(error);
      if (this.good) throw error;
    }
  }

  private show(change: Partial<DataState>): void {
    this.state = { ...this.state, ...change };
    this.changed();
  }
}
