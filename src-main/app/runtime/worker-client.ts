import { Cancelled } from '$shared/errors';
import { OUT_OF_MEMORY, type Limits } from '$shared/resources';
import { connect, type Channel, type Remote } from '$shared/rpc';
import type { WorkerCalls, WorkerNotices } from '$shared/worker-protocol';

export interface Child extends Channel {
  kill(): void;
}

/** Starts the utility process. `ended` is called when it is gone, with the reason in a few words. */
export type StartChild = (ended: (reason: string) => void, limits: Limits) => Child;

type Answer<Name extends keyof WorkerCalls> = Awaited<ReturnType<WorkerCalls[Name]>>;

interface Connection {
  child: Child;
  remote: Remote<WorkerCalls, WorkerNotices>;
}

/** How long a cancelled job has to stop before its process is killed. */
export const CANCEL_GRACE_MILLISECONDS = 2000;

/** The process was killed to stop one job, through no fault of the others. */
class Interrupted extends Error {}

/** The system kills a process to free memory, and one that is refused memory aborts. */
function deathInWords(reason: string): string {
  const stopped = `The process that does the computing stopped (${reason}).`;
  const remedy = 'close other programs, or use fewer rows or a smaller model';
  if (reason === OUT_OF_MEMORY) return `${stopped} Before you try again, ${remedy}.`;
  return `${stopped} Try again. If it stops again, memory is probably short: ${remedy}.`;
}

/** Calls on the utility process, which is started when it is needed, and again after it has died. */
export class WorkerClient {
  private connection: Connection | null = null;
  private readonly pending = new Set<{ job: unknown; cancelled: boolean }>();
  private disposed = false;

  constructor(
    private readonly start: StartChild,
    private readonly notices: WorkerNotices,
    private ownLimits: Limits = {},
  ) {}

  get limits(): Limits {
    return this.ownLimits;
  }

  /** A process keeps the limits that it was started with, so the calls under way start again in a new one. */
  setLimits(limits: Limits): void {
    this.ownLimits = limits;
    this.kill(new Interrupted());
  }

  /** Starts the process ahead of the first call. */
  warm(): void {
    this.connected();
  }

  call<Name extends keyof WorkerCalls>(name: Name, ...args: Parameters<WorkerCalls[Name]>): Promise<Answer<Name>> {
    return this.callFor(args[0], name, ...args);
  }

  /** A call that `cancel(job)` ends, even if it is one that does not name its job. */
  async callFor<Name extends keyof WorkerCalls>(
    job: unknown,
    name: Name,
    ...args: Parameters<WorkerCalls[Name]>
  ): Promise<Answer<Name>> {
    const call = { job, cancelled: false };
    this.pending.add(call);
    try {
      for (;;) {
        if (this.disposed) throw new Cancelled();
        try {
          return (await this.connected().remote.$callRaw({ method: name, args })) as Answer<Name>;
        } catch (error) {
          if (call.cancelled) throw new Cancelled();
          if (!(error instanceof Interrupted)) throw error;
        }
      }
    } finally {
      this.pending.delete(call);
    }
  }

  /** Asks the job to stop, and kills the process if it does not. Other calls then start again in a new one. */
  cancel(job: string): void {
    const call = [...this.pending].find((candidate) => candidate.job === job);
    if (!call || call.cancelled) return;
    call.cancelled = true;
    // Should this call fail, the kill below still ends the job.
    this.connection?.remote.cancel(job).catch(() => {});
    setTimeout(() => {
      if (this.pending.has(call)) this.kill(new Interrupted());
    }, CANCEL_GRACE_MILLISECONDS).unref();
  }

  dispose(): void {
    this.disposed = true;
    this.kill(new Cancelled());
  }

  private connected(): Connection {
    if (this.connection) return this.connection;
    const child = this.start((reason) => {
      if (this.connection?.child !== child) return;
      this.disconnect(new Error(deathInWords(reason)));
    }, this.limits);
    // What a killed process still had on its way is dropped.
    const listen: Channel['listen'] = (receive) =>
      child.listen((message) => {
        if (this.connection?.child === child) receive(message);
      });
    const remote = connect<WorkerCalls, WorkerNotices>(
      { send: (message) => child.send(message), listen },
      this.notices,
    );
    return (this.connection = { child, remote });
  }

  private kill(error: Error): void {
    this.connection?.child.kill();
    this.disconnect(error);
  }

  private disconnect(error: Error): void {
    this.connection?.remote.$close(error);
    this.connection = null;
  }
}
