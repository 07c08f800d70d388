import { isDeepStrictEqual } from 'node:util';
import type { Choices, ModelChoice } from '$shared/project';
import type { Direction, NextSteps } from '$shared/undo';
import { nameOfChange, same } from './names';

const MOST_STEPS = 200;

/** A way back: from the choices that an action left to those that it found. */
interface Step {
  name: string;
  from: Choices;
  to: Choices;
}

/** A search adds and improves models between the user's steps, and that outlasts their undoing. */
function modelsAfter({ from, to }: Step, present: ModelChoice[]): ModelChoice[] {
  const twin = (list: ModelChoice[], { id }: ModelChoice): ModelChoice | undefined =>
    list.find((model) => model.id === id);
  const models = to.models.map((model) => {
    const own = twin(present, model);
    // A threshold is lost with its target, which can happen after the step, once the table has been read again.
    return own && isDeepStrictEqual(twin(from.models, model), model) ? { ...own, threshold: model.threshold } : model;
  });
  for (const found of present.filter((model) => !twin(from.models, model) && !twin(to.models, model))) {
    let { name } = found;
    const taken = (): boolean => models.some((model) => model.name.toLowerCase() === name.toLowerCase());
    for (let number = 2; taken(); number++) name = `${found.name} ${number}`;
    models.push({ ...found, name });
  }
  return models;
}

function choicesAfter(step: Step, present: Choices): Choices {
  const { from, to } = step;
  // These two go together, since other options can cost the design its target.
  const { options, design } = same([from.options, from.design], [to.options, to.design]) ? present : to;
  return { ...present, options, design, positive: to.positive, models: modelsAfter(step, present.models) };
}

/** The steps of one project that can be undone and redone. */
export class History {
  private readonly steps: Record<Direction, Step[]> = { undo: [], redo: [] };

  get isEmpty(): boolean {
    return this.steps.undo.length === 0;
  }

  record(before: Choices, after: Choices): void {
    if (same(before, after)) return;
    const step = { name: nameOfChange(before, after), from: after, to: before };
    this.steps.undo = [...this.steps.undo, step].slice(-MOST_STEPS);
    this.steps.redo = [];
  }

  next(present: Choices): NextSteps {
    const name = (direction: Direction): string | null => this.nextStep(direction, present)?.name ?? null;
    return { undo: name('undo'), redo: name('redo') };
  }

  /** The choices to put in place of the present ones. */
  move(direction: Direction, present: Choices): { name: string; choices: Choices } | null {
    const step = this.nextStep(direction, present);
    if (!step) return null;
    const choices = choicesAfter(step, present);
    this.steps[direction].splice(this.steps[direction].indexOf(step));
    this.steps[direction === 'undo' ? 'redo' : 'undo'].push({ name: step.name, from: choices, to: present });
    return { name: step.name, choices };
  }

  /** A step that has come to nothing is passed over, such as a column type with which the table could not be read. */
  private nextStep(direction: Direction, present: Choices): Step | undefined {
    return this.steps[direction].findLast((step) => !same(choicesAfter(step, present), present));
  }
}
