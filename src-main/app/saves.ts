import type { MainCalls } from '$shared/protocol';

const WRITING = ['saveProject', 'saveReport', 'saveModel', 'score', 'exportModel'] as const;

/** The user's files that are being written, which a host lets finish before it ends. */
export class Saves {
  private readonly underWay = new Set<Promise<unknown>>();

  get busy(): boolean {
    return this.underWay.size > 0;
  }

  watch<Result>(saving: Promise<Result>): Promise<Result> {
    this.underWay.add(saving);
    return saving.finally(() => this.underWay.delete(saving));
  }

  /** The same calls, with those that write a file watched. */
  watching(calls: MainCalls): MainCalls {
    const watched = WRITING.map((name): [string, unknown] => {
      const call = calls[name] as (...args: unknown[]) => Promise<unknown>;
      return [name, (...args: unknown[]) => this.watch(call(...args))];
    });
    return { ...calls, ...Object.fromEntries(watched) };
  }

  /** Waits until none is under way. False as soon as one has failed. */
  async succeeded(): Promise<boolean> {
    try {
      while (this.busy) await Promise.all(this.underWay);
      return true;
    } catch {
      return false;
    }
  }
}
