import type { Step } from '$shared/shaping';
import { currentSteps } from './steps';

/** The step that is being written. It outlives the tab, so that a column can be looked up meanwhile. */
class Editing {
  step = $state<Step | null>(null);
  /** The step that it is to replace, as JSON. That is how it is found, since others may come and go meanwhile. */
  private original = $state<string | null>(null);
  /** Null for a step that is to be added. */
  readonly place = $derived.by(() => {
    const place = currentSteps().findIndex((step) => JSON.stringify(step) === this.original);
    return place < 0 ? null : place;
  });
  /** The box of the formula, while it is on show. */
  box: HTMLTextAreaElement | null = $state(null);

  start(step: Step, replaces = false): void {
    this.step = $state.snapshot(step);
    this.original = replaces ? JSON.stringify(step) : null;
  }

  stop(): void {
    this.step = this.original = null;
  }

  /** Puts text where the caret is, and leaves the caret `back` characters before its end. */
  insert(text: string, back = 0): void {
    const { box, step } = this;
    if (!box || !step || !('formula' in step)) return;
    box.setRangeText(text, box.selectionStart, box.selectionEnd, 'end');
    box.selectionStart = box.selectionEnd -= back;
    step.formula = box.value;
    box.focus();
  }
}

export const editing = new Editing();
