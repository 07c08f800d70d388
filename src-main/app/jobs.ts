import { Cancelled, toFailure } from '$shared/errors';
import type { Job } from '$shared/protocol';
import type { WorkerNotices } from '$shared/worker-protocol';
import { WorkerClient, type StartChild } from './runtime/worker-client';

const REFRESH_MILLISECONDS = 200;

/** An estimate from less than this is mostly start-up time. */
const ESTIMATE_AFTER = { seconds: 1.5, fraction: 0.02 };

export interface JobOptions {
  /** Keeps work that is usually instant out of the list. */
  hiddenForMilliseconds?: number;
  notices?: Partial<WorkerNotices>;
}

/** For work that is listed only once the user would begin to wonder. */
export const UNLESS_SLOW: JobOptions = { hiddenForMilliseconds: 700 };

export interface RunningJob {
  id: string;
  /** Throws `Cancelled` once the job is cancelled, even if the answer still came. */
  call: WorkerClient['call'];
  cancel(): void;
  /** For work in this process. Its reason is `Cancelled`. */
  signal: AbortSignal;
}

interface Entry {
  job: Job;
  started: number;
  shown: boolean;
  notices: Partial<WorkerNotices>;
  abort: AbortController;
}

export function secondsLeft(fraction: number, seconds: number): number | null {
  if (seconds < ESTIMATE_AFTER.seconds || fraction < ESTIMATE_AFTER.fraction) return null;
  return Math.ceil((seconds * (1 - fraction)) / fraction);
}

/** For a job that waits for work that is not its own, and that goes on when the job is cancelled. */
export function unlessCancelled<T>(signal: AbortSignal, shared: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(new Cancelled());
    signal.addEventListener('abort', () => reject(new Cancelled()));
    shared.then(resolve, reject);
  });
}

/** The long work in the utility process: its progress, its cancelling and its failures. */
export class Jobs {
  readonly worker: WorkerClient;
  private readonly entries = new Map<string, Entry>();
  private count = 0;
  private refresh: NodeJS.Timeout | null = null;

  constructor(
    startChild: StartChild,
    private readonly changed: () => void,
  ) {
    this.worker = new WorkerClient(startChild, {
      progress: (...report) => this.progress(...report),
      finished: (id, ...rest) => this.entries.get(id)?.notices.finished?.(id, ...rest),
      measured: (id, ...rest) => this.entries.get(id)?.notices.measured?.(id, ...rest),
      searching: (id, ...rest) => this.entries.get(id)?.notices.searching?.(id, ...rest),
      found: (id, ...rest) => this.entries.get(id)?.notices.found?.(id, ...rest),
      failed: (id, ...rest) => this.entries.get(id)?.notices.failed?.(id, ...rest),
    });
  }

  get isIdle(): boolean {
    return [...this.entries.values()].every(({ job }) => job.status === 'failed');
  }

  list(): Job[] {
    return [...this.entries.values()].filter(({ shown }) => shown).map(({ job }) => ({ ...job }));
  }

  /** If `work` throws anything but `Cancelled`, the job stays in the list as failed. */
  start(title: string, work: (job: RunningJob) => Promise<void>, options: JobOptions = {}): RunningJob {
    const { hiddenForMilliseconds = 0, notices = {} } = options;
    const id = `job-${++this.count}`;
    const job: Job = { id, title, status: 'running', fraction: 0, secondsLeft: null, error: null };
    const entry = {
      job,
      started: performance.now(),
      shown: hiddenForMilliseconds === 0,
      notices,
      abort: new AbortController(),
    };
    // A new attempt takes the place of the failed one.
    for (const [other, { job }] of this.entries) {
      if (job.status === 'failed' && job.title === title) this.entries.delete(other);
    }
    this.entries.set(id, entry);
    const reveal = (): void => {
      entry.shown = true;
      this.changed();
    };
    const revealing = entry.shown ? undefined : setTimeout(reveal, hiddenForMilliseconds);

    const stopIfCancelled = (): void => {
      if (job.status === 'cancelling') throw new Cancelled();
    };
    const running: RunningJob = {
      id,
      call: (name, ...args) => {
        stopIfCancelled();
        return this.worker.callFor(id, name, ...args).finally(stopIfCancelled);
      },
      cancel: () => this.cancel(job),
      signal: entry.abort.signal,
    };
    void work(running)
      .then(
        () => this.entries.delete(id),
        (error: unknown) => this.fail(entry, error),
      )
      .finally(() => {
        clearTimeout(revealing);
        this.changed();
      });
    this.changed();
    return running;
  }

  /** A job whose answer, or failure, goes to the caller. */
  ask<Answer>(title: string, work: (job: RunningJob) => Promise<Answer>, options?: JobOptions): Promise<Answer> {
    return new Promise((resolve, reject) => this.start(title, (job) => work(job).then(resolve, reject), options));
  }

  /** Cancels a running job, or dismisses a failed one. */
  end(id: string): void {
    const job = this.entries.get(id)?.job;
    if (job?.status === 'failed') this.entries.delete(id);
    else if (job) this.cancel(job);
    this.changed();
  }

  private cancel(job: Job): void {
    if (job.status !== 'running') return;
    job.status = 'cancelling';
    this.entries.get(job.id)?.abort.abort(new Cancelled());
    this.worker.cancel(job.id);
    this.changed();
  }

  private fail(entry: Entry, error: unknown): void {
    if (error instanceof Cancelled) return void this.entries.delete(entry.job.id);
    entry.shown = true;
    entry.job = { ...entry.job, status: 'failed', secondsLeft: null, error: toFailure(error).message };
  }

  private progress(...[id, fraction, ...rest]: Parameters<WorkerNotices['progress']>): void {
    const entry = this.entries.get(id);
    if (entry?.job.status !== 'running') return;
    entry.job.fraction = fraction;
    entry.job.secondsLeft = secondsLeft(fraction, (performance.now() - entry.started) / 1000);
    entry.notices.progress?.(id, fraction, ...rest);
    this.refresh ??= setTimeout(() => {
      this.refresh = null;
      this.changed();
    }, REFRESH_MILLISECONDS);
  }
}
