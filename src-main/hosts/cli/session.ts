import { constants } from 'node:os';
import type { WorkerNotices } from '$shared/worker-protocol';
import { nodeChild } from '../../app/runtime/node-child';
import { WorkerClient } from '../../app/runtime/worker-client';
import { stageOutput, type Staged } from '../../io/staging';
import type { MachineFlags } from './options/flags';
import { clearProgress, showProgress } from './output/terminal';

/** One command's utility process and output files. However the command ends, neither is left behind half done. */
export class Session {
  /** The name of a job is the title of its progress bar. */
  readonly worker: WorkerClient;
  readonly results: Omit<WorkerNotices, 'progress' | 'searching'> = {
    finished() {},
    found() {},
    measured() {},
    failed() {},
  };
  private readonly outputs: Staged[] = [];

  constructor({ threads, memory, cache }: MachineFlags) {
    this.worker = new WorkerClient(
      nodeChild(threads),
      {
        progress: showProgress,
        finished: (...notice) => this.results.finished(...notice),
        measured: (...notice) => this.results.measured(...notice),
        searching() {},
        found: (...notice) => this.results.found(...notice),
        failed: (...notice) => this.results.failed(...notice),
      },
      { memory, cache },
    );
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.once(signal, () => {
        this.close();
        process.exit(128 + constants.signals[signal]);
      });
    }
  }

  /** Checks an output path before any long work, and returns the path to write to until `publish`. */
  async stage(given: string, inputs: (string | undefined)[]): Promise<string> {
    const staged = await stageOutput(
      given,
      inputs.filter((input) => input !== undefined),
    );
    this.outputs.push(staged);
    return staged.path;
  }

  /** Has a failure of the work name each output as the user did. */
  naming<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: Error) =>
      this.outputs.reduce((failing, { failed }) => failing.catch(failed), Promise.reject<T>(error)),
    );
  }

  async publish(): Promise<void> {
    for (const output of this.outputs) await output.publish();
  }

  close(): void {
    this.worker.dispose();
    clearProgress();
    for (const output of this.outputs) output.clear();
  }
}
