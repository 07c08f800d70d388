import { sharedArray } from './memory';
import type { TaskContext } from './run';

/** Places in a team's shared board. The counters that are polled sit on a cache line of their own. */
const UNCLAIMED = 0;
const DONE = 16;
const OVER = 32;
const ASLEEP = 33;
const STEP = 34;
const ITEMS = 35;
const ARGUMENTS = 36;

/** Steps follow each other within microseconds, sooner than a sleeping thread wakes. */
const SPINS = 100_000;

/** Work that is shared out as items 0 … n - 1. Every member of a team has the same steps, in the same order. */
export type Step = (item: number, args: Int32Array) => void;

export const newBoard = (): Int32Array => sharedArray('i32', 64);

/**
 * Shares fine-grained steps among threads, without messages. The leader posts a step and works on it too, so helpers
 * may come late, leave early or never turn up.
 */
export class Team<Name extends string> {
  private readonly names: Name[];
  private readonly steps: Step[];
  private readonly args: Int32Array;

  constructor(
    private readonly board: Int32Array,
    steps: Record<Name, Step>,
  ) {
    this.names = Object.keys(steps) as Name[];
    this.steps = Object.values(steps);
    this.args = board.subarray(ARGUMENTS);
  }

  /** Returns when every item is done. Work that is not `worthSharing` is done by the leader alone. */
  run(name: Name, items: number, worthSharing: boolean, ...args: number[]): void {
    const { board } = this;
    const step = this.names.indexOf(name);
    for (let i = 0; i < args.length; i++) this.args[i] = args[i];
    if (items === 1 || !worthSharing) {
      for (let item = 0; item < items; item++) this.steps[step](item, this.args);
      return;
    }
    board[STEP] = step;
    board[ITEMS] = items;
    Atomics.store(board, DONE, 0);
    Atomics.store(board, UNCLAIMED, items);
    if (Atomics.load(board, ASLEEP) > 0) Atomics.notify(board, UNCLAIMED);
    while (this.takeItem());
    for (let spins = 0, done; (done = Atomics.load(board, DONE)) < items; spins++) {
      if (spins > SPINS) Atomics.wait(board, DONE, done, 0.1);
    }
  }

  /** Works for the leader until it dismisses the team, or the thread is wanted for something else. */
  help(context: TaskContext): void {
    const { board } = this;
    while (!isDismissed(board) && !context.othersWaiting()) {
      for (let spins = 0; spins < SPINS && Atomics.load(board, UNCLAIMED) === 0; spins++);
      if (this.takeItem()) continue;
      Atomics.add(board, ASLEEP, 1);
      Atomics.wait(board, UNCLAIMED, 0, 5);
      Atomics.sub(board, ASLEEP, 1);
    }
  }

  /** The step is read after the claim, when the leader cannot have moved on. */
  private takeItem(): boolean {
    const { board } = this;
    const unclaimed = Atomics.load(board, UNCLAIMED);
    if (unclaimed === 0) return false;
    if (Atomics.compareExchange(board, UNCLAIMED, unclaimed, unclaimed - 1) !== unclaimed) return true;
    this.steps[board[STEP]](board[ITEMS] - unclaimed, this.args);
    Atomics.add(board, DONE, 1);
    return true;
  }
}

export const isDismissed = (board: Int32Array): boolean => Atomics.load(board, OVER) === 1;

export function dismiss(board: Int32Array): void {
  Atomics.store(board, OVER, 1);
  Atomics.notify(board, UNCLAIMED);
}
