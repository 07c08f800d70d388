import { Worker } from 'node:worker_threads';
import { Cancelled, fromFailure } from '$shared/errors';
import { sharedArray } from '../../engine/memory';
import type { Priority } from '../../engine/run';
import type { Budget } from '../budget';
import { promptCollection } from './garbage';
import type { Assignment, Outcome, ThreadData } from './messages';

/** The bulk of the data is in typed arrays. The default of 48 would only hold more garbage, in every thread. */
const YOUNG_HEAP_MEGABYTES = 12;

type Done = Extract<Outcome, { output: unknown }>;

interface Entry {
  assignment: Assignment;
  resolve(done: Done): void;
  reject(error: Error): void;
}

/** Runs tasks on up to `size` threads, and on one more for urgent ones. Threads start when they are first needed. */
export class ThreadPool {
  readonly size: number;
  readonly memory: number;
  private readonly queues: Record<Priority, Entry[]> = { urgent: [], normal: [], spare: [] };
  private readonly idle: Worker[] = [];
  private readonly busy = new Map<Worker, Entry>();
  private readonly waiting = sharedArray('i32', 1);

  constructor(
    private readonly budget: Budget,
    private readonly script: URL,
  ) {
    this.size = budget.threads;
    this.memory = budget.work;
    // These start up while the user chooses a file or the first thread reads it.
    for (let i = 0; i < Math.min(this.size, 4); i++) this.idle.push(this.start());
  }

  run(assignment: Assignment, priority: Priority): Promise<Done> {
    return new Promise((resolve, reject) => {
      if (assignment.cancelled[0]) return reject(new Cancelled());
      this.queues[priority].push({ assignment, resolve, reject });
      this.dispatch();
    });
  }

  /** Another pool, whose tasks of normal priority all meet the same thread. */
  single(): ThreadPool {
    return new ThreadPool({ ...this.budget, threads: 1 }, this.script);
  }

  /** Ends the threads of a pool that has no work left. */
  close(): void {
    for (const thread of this.idle.splice(0)) void thread.terminate();
  }

  /** Fails the queued tasks of cancelled jobs now, rather than when their turn comes. */
  dropCancelled(): void {
    for (const queue of Object.values(this.queues)) {
      for (const entry of queue.splice(0)) {
        if (entry.assignment.cancelled[0]) entry.reject(new Cancelled());
        else queue.push(entry);
      }
    }
    this.dispatch();
  }

  private dispatch(): void {
    const { urgent, normal } = this.queues;
    for (let entry; (entry = this.take());) {
      const thread = this.idle.pop() ?? this.start();
      this.busy.set(thread, entry);
      thread.postMessage(entry.assignment);
    }
    Atomics.store(this.waiting, 0, urgent.length + normal.length);
  }

  private take(): Entry | undefined {
    const { urgent, normal, spare } = this.queues;
    const free = this.size - this.busy.size;
    return free > 0 ? (urgent.shift() ?? normal.shift() ?? spare.shift()) : free === 0 ? urgent.shift() : undefined;
  }

  /** An `error` of the thread itself is left unheard: that ends the process, which main reports and replaces. */
  private start(): Worker {
    const thread = new Worker(this.script, {
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES },
      workerData: { waiting: this.waiting, budget: this.budget } satisfies ThreadData,
    });
    thread.on('message', (outcome: Outcome) => {
      const entry = this.busy.get(thread)!;
      this.busy.delete(thread);
      this.idle.push(thread);
      this.dispatch();
      setImmediate(promptCollection, this.budget.crowded);
      if ('failure' in outcome) entry.reject(fromFailure(outcome.failure));
      else entry.resolve(outcome);
    });
    return thread;
  }
}
