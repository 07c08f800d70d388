import type { Step } from '$shared/shaping';

/** The step that is being written. It outlives the tab, so that a column can be looked up meanwhile. */
class Editing {
  step = $state<Step | null>(null);
  /** Null for a step that is to be added. */
  place = $state<number | null>(null);
  /** The box of the formula, while it is on show. */
  box: HTMLTextAreaElement | null = $state(null);

  start(step: Step, place: number | null = null): void {
    this.step = $state.snapshot(step);
    this.place = place;
  }

  stop(): void {
    this.step = this.place = null;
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
