import { rmSync } from 'node:fs';
import { chmod, mkdtemp, realpath, rename, stat } from 'node:fs/promises';
import { constants } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { WorkerNotices } from '$shared/worker-protocol';
import { nodeChild } from '../../app/node-child';
import { WorkerClient } from '../../app/worker-client';
import { checkOutput, failedTo } from '../../io/files';
import type { MachineFlags } from './flags';
import { clearProgress, showProgress } from './terminal';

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
  private readonly outputs: { folder: string; staged: string; path: string }[] = [];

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

  /**
   * Checks an output path before any long work, and returns the path to write to until `publish`. That lies in a folder
   * which this process can clear away, as the utility process cannot when Ctrl-C stops it too.
   */
  async stage(given: string, inputs: (string | undefined)[]): Promise<string> {
    await checkOutput(
      given,
      inputs.filter((input) => input !== undefined),
    );
    const path = await realpath(given).catch(() => given);
    const folder = await mkdtemp(join(dirname(path), '.coppice-')).catch(failedTo('write', given));
    const staged = join(folder, basename(given));
    this.outputs.push({ folder, staged, path });
    return staged;
  }

  async publish(): Promise<void> {
    for (const { staged, path } of this.outputs) {
      const old = await stat(path).catch(() => null);
      if (old) await chmod(staged, old.mode);
      await rename(staged, path).catch(failedTo('write', path));
    }
  }

  close(): void {
    this.worker.dispose();
    clearProgress();
    for (const { folder } of this.outputs) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
