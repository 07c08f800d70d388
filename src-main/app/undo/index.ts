import type { MainCalls } from '$shared/protocol';
import type { Direction, NextSteps, UndoRequests } from '$shared/undo';
import type { Project } from '../project';
import { History } from './history';

/** Each of these is one step. Running models is none: results follow from the choices. */
const STEPS = [
  'setImportOptions',
  'setDesign',
  'setPositive',
  'addModel',
  'copyModel',
  'changeModel',
  'setThreshold',
  'removeModel',
  'useSweptValue',
  'keepTree',
] as const satisfies (keyof MainCalls)[];

/** Undo and redo for whichever project is on show. */
export class Undo {
  private readonly histories = new WeakMap<Project, History>();

  constructor(
    private readonly project: () => Project,
    private readonly changed: () => void,
  ) {}

  get next(): NextSteps {
    return this.history.next(this.project().choices());
  }

  /** The same calls, with those that change a choice recorded. */
  recording(calls: Omit<MainCalls, keyof UndoRequests>): MainCalls {
    const recorded = STEPS.map((name): [string, unknown] => {
      const call = calls[name] as (...args: unknown[]) => unknown;
      return [name, (...args: unknown[]) => this.record(() => call(...args))];
    });
    return { ...calls, ...Object.fromEntries(recorded), undo: () => this.move('undo'), redo: () => this.move('redo') };
  }

  private get history(): History {
    const project = this.project();
    if (!this.histories.has(project)) this.histories.set(project, new History());
    return this.histories.get(project)!;
  }

  private record(change: () => unknown): unknown {
    const project = this.project();
    // What it takes to read a table at all is nothing to go back to.
    if (!project.table?.state.summary && this.history.isEmpty) return change();
    const before = project.choices();
    try {
      return change();
    } finally {
      this.history.record(before, project.choices());
    }
  }

  private move(direction: Direction): string | null {
    const moved = this.history.move(direction, this.project().choices());
    if (!moved) return null;
    this.project().setChoices(moved.choices);
    this.changed();
    return moved.name;
  }
}
