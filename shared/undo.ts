export type Direction = 'undo' | 'redo';

/** The names of the steps that would be undone and redone next, such as "delete Forest". */
export type NextSteps = Record<Direction, string | null>;

export interface UndoRequests {
  /** Both return the name of the step, or null if there was none. */
  undo(): string | null;
  redo(): string | null;
}
