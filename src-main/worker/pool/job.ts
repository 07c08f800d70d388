import { isDeepStrictEqual } from 'node:util';
import type { Curve } from '$shared/results';
import { sharedArray } from '../../engine/memory';
import type { Priority, Run, ThreadTask } from '../../engine/run';
import type { ThreadPool } from './index';
import { PROGRESS_PARTS } from './messages';

/** A part of a job with a progress count of its own, such as one fit. */
export class Strand implements Run {
  readonly threads: number;
  readonly memory: number;
  /** The time that threads have spent on it. */
  seconds = 0;
  private readonly progress = sharedArray('i32', 1);

  constructor(
    private readonly pool: ThreadPool,
    private readonly cancelled: Int32Array,
    public weight: number,
  ) {
    this.threads = pool.size;
    this.memory = pool.memory;
  }

  get fraction(): number {
    return Math.min(1, Atomics.load(this.progress, 0) / PROGRESS_PARTS);
  }

  finish(): void {
    Atomics.store(this.progress, 0, PROGRESS_PARTS);
  }

  async spawn<Input, Output>(
    task: ThreadTask<Input, Output>,
    input: Input,
    priority: Priority = 'normal',
    part = 1,
  ): Promise<Output> {
    const { cancelled, progress } = this;
    const { output, seconds } = await this.pool.run({ task: task.name, input, cancelled, progress, part }, priority);
    if (priority !== 'spare') this.seconds += seconds;
    return output as Output;
  }
}

function fractionOf(strands: Strand[]): number {
  const total = strands.reduce((sum, { weight }) => sum + weight, 0);
  return strands.reduce((sum, { weight, fraction }) => sum + weight * fraction, 0) / (total || 1);
}

/** Work that reports progress and is cancelled as a whole. */
export class Job {
  private readonly cancelled = sharedArray('i32', 1);
  private readonly parts: Strand[][] = [];
  private readonly watched = new Map<number, () => Curve>();
  private readonly reported = new Map<number, Curve>();

  private readonly within = new Set<Job>();
  private measure?: () => number;

  constructor(private readonly pool: ThreadPool) {}

  get isCancelled(): boolean {
    return this.cancelled[0] === 1;
  }

  /** A strand of weight 0 does not count towards progress. */
  strand(weight = 0, part = 0): Strand {
    const strand = new Strand(this.pool, this.cancelled, weight);
    (this.parts[part] ??= []).push(strand);
    return strand;
  }

  /** A job that is cancelled with this one, and can also be cancelled alone. */
  inner(): Job {
    const inner = new Job(this.pool);
    for (const earlier of this.within) if (earlier.isCancelled) this.within.delete(earlier);
    this.within.add(inner);
    if (this.isCancelled) inner.cancel();
    return inner;
  }

  /** For a job whose progress is not that of its strands. */
  measureBy(fraction: () => number): void {
    this.measure = fraction;
  }

  /** Takes a function that gives a part's learning curve so far. */
  watch(part: number, curve: () => Curve): void {
    this.watched.set(part, curve);
  }

  unwatch(part: number): void {
    this.watched.delete(part);
  }

  /** The curves that have changed since this was last called. */
  newCurves(): [part: number, curve: Curve][] {
    const changed = [...this.watched]
      .map(([part, curve]): [number, Curve] => [part, curve()])
      .filter(([part, curve]) => curve.steps.length > 0 && !isDeepStrictEqual(curve, this.reported.get(part)));
    for (const [part, curve] of changed) this.reported.set(part, curve);
    return changed;
  }

  progress(): [fraction: number, parts: number[]] {
    return [
      this.measure?.() ?? fractionOf(this.parts.flat()),
      Array.from(this.parts, (strands = []) => fractionOf(strands)),
    ];
  }

  cancel(): void {
    Atomics.store(this.cancelled, 0, 1);
    for (const inner of this.within) inner.cancel();
    this.pool.dropCancelled();
  }
}

/** Runs the work as the job of that name. */
export type AsJob = <T>(name: string, work: (job: Job) => Promise<T>) => Promise<T>;
