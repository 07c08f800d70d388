import type { Design } from '$shared/analysis';
import { InputError, toFailure } from '$shared/errors';
import type { AppState } from '$shared/protocol';
import type { Study } from '$shared/results';
import { UNLESS_SLOW, type Jobs, type RunningJob } from '../jobs';
import type { Checkup } from './checkup';
import type { KeyedAnalysis } from './comparison';
import type { LoadedTable } from './open-table';

interface Subject {
  table: LoadedTable | null;
  design: Design;
  /** Null until there is a table and a target. */
  present: KeyedAnalysis | null;
}

/** Keeps the division of the rows, and after it the health findings, in step with the table and the design. */
export class Planning {
  plan: AppState['plan'] = null;
  private subject: Subject | null = null;
  /** The work was cancelled or its process died, so the next `follow` starts it again. */
  private stalled = false;

  constructor(
    private readonly checkup: Checkup,
    private readonly jobs: Jobs,
  ) {}

  /** `anew` is for a change that the analysis's key does not show. */
  follow(subject: Subject, anew: boolean): void {
    const { present } = subject;
    const changed = present?.key !== this.subject?.present?.key;
    this.subject = subject;
    this.checkup.hindrance = null;
    if (changed || anew || this.stalled || (this.plan && 'error' in this.plan)) {
      [this.plan, this.stalled] = [null, false];
      if (present) this.workOut(present);
    }
    this.followHealth();
  }

  /** For a table whose rows are not at hand. `study` is how they were divided, where that is known. */
  halt(hindrance: string, study: Study | null): void {
    this.subject = null;
    this.plan = study ? { study } : { error: hindrance };
    this.checkup.follow(null);
    this.checkup.hindrance = hindrance;
  }

  /** It waits for the plan, whose rows it looks at. A design that cannot be followed is checked without its target. */
  private followHealth(): void {
    const { table, design, present } = this.subject!;
    if (!table || (present && !this.plan)) return this.checkup.follow(null);
    const checked = this.plan && 'study' in this.plan ? design : { ...design, target: '' };
    this.checkup.follow(
      { source: table.source, fingerprint: table.summary.fingerprint, design: checked },
      present?.key,
    );
  }

  private workOut({ analysis, key }: KeyedAnalysis): void {
    const work = async (job: RunningJob): Promise<void> => {
      let plan: AppState['plan'];
      try {
        plan = { study: await job.call('study', job.id, analysis) };
      } catch (error) {
        // Only a fault of the design belongs in the plan, where it stands in the way of a run.
        if (!(error instanceof InputError)) {
          if (this.subject?.present?.key === key && !this.plan)
            [this.stalled, this.checkup.hindrance] = [true, toFailure(error).message];
          throw error;
        }
        plan = { error: error.message };
      }
      if (this.subject?.present?.key !== key) return;
      [this.plan, this.stalled, this.checkup.hindrance] = [plan, false, null];
      this.followHealth();
    };
    this.jobs.start('Dividing the rows', work, UNLESS_SLOW);
  }
}
