import { isDeepStrictEqual } from 'node:util';
import type { Draft, Shape } from '$shared/studio';

/** The shapes that a tree has been given in the studio, for undo and redo. The first is the model as it was fitted. */
export class DraftHistory {
  constructor(
    private readonly shapes: (Shape | null)[] = [null],
    private place = 0,
  ) {}

  saved(): { shapes: (Shape | null)[]; place: number } {
    return { shapes: [...this.shapes], place: this.place };
  }

  get draft(): Draft {
    const { shapes, place } = this;
    return { shape: shapes[place], canUndo: place > 0, canRedo: place < shapes.length - 1 };
  }

  add(shape: Shape | null): void {
    if (!isDeepStrictEqual(shape, this.shapes[this.place])) this.shapes.splice(++this.place, Infinity, shape);
  }

  move(steps: number): void {
    this.place = Math.max(0, Math.min(this.shapes.length - 1, this.place + steps));
  }
}
