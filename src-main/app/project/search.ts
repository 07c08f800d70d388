import { InputError } from '$shared/errors';
import type { AppState } from '$shared/protocol';
import { SEARCH_KINDS, type Search } from '$shared/search';
import type { WorkerNotices } from '$shared/worker-protocol';
import type { Jobs, RunningJob } from '../jobs';
import type { Comparison, KeyedAnalysis } from './comparison';

/** The project's latest search for the best model. */
export class Searching {
  latest: { key: string; search: Search } | null = null;
  private job: RunningJob | null = null;

  constructor(
    private readonly comparison: Comparison,
    private readonly jobs: Jobs,
    private readonly changed: () => void,
  ) {}

  /** A search of another analysis says nothing about the results at hand. */
  state(analysisKey: string | null): AppState['search'] {
    return this.latest?.key === analysisKey ? { ...this.latest.search, jobId: this.job?.id ?? null } : null;
  }

  start({ analysis, key }: KeyedAnalysis, seconds: number): void {
    if (this.job) throw new InputError('A search is running already. Stop it first.');
    const started = Date.now();
    const note = (search: Search): void => {
      this.latest = { key, search };
      this.changed();
    };
    const notices: Partial<WorkerNotices> = {
      searching: (_job, search) => note(search),
      found: (_job, recipe, result, tree) => this.comparison.receive(recipe, key, result, tree),
    };
    const work = async (job: RunningJob): Promise<void> => {
      try {
        this.comparison.adopt(await job.call('study', job.id, analysis), { analysis, key });
        const learners = SEARCH_KINDS.map((kind) => ({ kind, settings: {} }));
        note(await job.call('search', job.id, analysis, learners, { seconds, started }));
      } finally {
        this.job = null;
      }
    };
    note({ budget: seconds, seconds: 0, doing: 'Dividing the rows', learners: [], logTarget: false, combined: false });
    this.job = this.jobs.start('Finding the best model', work, { notices });
  }

  /** Its models would be out of date on arrival. */
  stopUnless(analysisKey: string | null): void {
    if (this.latest?.key !== analysisKey) this.job?.cancel();
  }
}
