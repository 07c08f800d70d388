import type { Direction, NextSteps } from '$shared/undo';
import { app, attempt, main, tell } from '../store.svelte';

/** A part of the window that has an undo of its own, which the keys reach for as long as it is on show. */
interface Editor {
  next(): NextSteps;
  move(direction: Direction): unknown;
}

const VERBS: Record<Direction, string> = { undo: 'Undo', redo: 'Redo' };

/** A closed list to pick from holds no typing, although it keeps the focus after a pick. */
const TEXT_FIELD =
  'textarea, input:not([type=radio], [type=checkbox], [type=range], [role=combobox][aria-expanded=false])';

export const isTyping = (): boolean => document.activeElement?.matches(TEXT_FIELD) ?? false;

const textField: Editor = {
  next: () => ({ undo: 'typing', redo: 'typing' }),
  // On macOS the keys reach a field only by way of the menu, and a page has no other way to a field's history.
  move: (direction) => document.execCommand(direction),
};

export const projectEditor: Editor = {
  next: () => app.nextSteps,
  move: (direction) =>
    attempt(async () => {
      const name = await main[direction]();
      // What has changed may be on another screen.
      tell(name ? `${direction === 'undo' ? 'Undone' : 'Redone'}: ${name}.` : `There is nothing to ${direction}.`);
    }),
};

/** Whose undo the keys and the desktop's Edit menu mean. */
class Undoing {
  /** Set by a view for as long as it is on show. */
  view = $state.raw<Editor | null>(null);
  private typing = $state(false);
  readonly editor = $derived(this.typing ? textField : (this.view ?? projectEditor));

  /** Waits, since the focus also moves when an element is removed, during which no state may change. */
  readonly followFocus = (): void => queueMicrotask(() => (this.typing = isTyping()));

  move(direction: Direction): void {
    this.typing = isTyping();
    if (this.typing || !document.querySelector('dialog[open]')) this.editor.move(direction);
  }
}

export const undoing = new Undoing();

export const stepLabel = (editor: Editor, direction: Direction): string =>
  `${VERBS[direction]} ${editor.next()[direction] ?? ''}`.trim();
