import type { Analysis } from '$shared/analysis';
import { toFailure } from '$shared/errors';
import type { Finding, Health } from '$shared/health';
import type { Jobs, RunningJob } from '../jobs';

/** It gives way to every fit, and should not sit beside them in the list of jobs meanwhile. */
const HIDDEN_MILLISECONDS = 60_000;

/** Keeps the health findings in step with the table and the design. */
export class Checkup {
  /** Why the table cannot be looked at. */
  hindrance: string | null = null;
  private findings: Finding[] | null = null;
  private error = '';
  private subject: { analysis: Analysis; key: string } | null = null;
  private running: { job: RunningJob; found: Promise<Finding[]> } | null = null;

  constructor(private readonly jobs: Jobs) {}

  get state(): Health {
    if (this.hindrance) return { status: 'stopped', findings: [], error: this.hindrance };
    const status = this.findings ? 'done' : this.subject && !this.running ? 'stopped' : 'checking';
    return { status, findings: this.findings ?? [], ...(status === 'stopped' && { error: this.error }) };
  }

  /** `stamp` is whatever else the findings depend on. */
  follow(analysis: Analysis | null, stamp?: string): void {
    const key = JSON.stringify([analysis && { ...analysis, design: { ...analysis.design, costs: undefined } }, stamp]);
    if (key === this.subject?.key) return;
    this.running?.job.cancel();
    this.running = this.findings = null;
    this.subject = analysis && { analysis, key };
    this.resume();
  }

  /** Starts the work, unless it is done or under way. A failure shows in `state`. */
  resume(): void {
    this.settled().catch(() => {});
  }

  async settled(): Promise<Finding[]> {
    if (this.findings || !this.subject) return this.findings ?? [];
    this.running ??= this.start(this.subject);
    return this.running.found;
  }

  private start(subject: NonNullable<Checkup['subject']>): NonNullable<Checkup['running']> {
    let found!: Promise<Finding[]>;
    const work = async ({ id, call }: RunningJob): Promise<void> => {
      found = call('health', id, subject.analysis);
      try {
        const findings = await found;
        if (subject === this.subject) this.findings = findings;
      } catch (error) {
        if (subject === this.subject) this.error = toFailure(error).message;
      } finally {
        if (subject === this.subject) this.running = null;
      }
    };
    const job = this.jobs.start('Checking the data', work, { hiddenForMilliseconds: HIDDEN_MILLISECONDS });
    return { job, found };
  }
}
