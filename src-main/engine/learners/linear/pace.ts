import { defineTask, partOf, type Run } from '../../run';

export const finishTask = defineTask('linear.finish', (share: number, context) => context.advance(share));

/** Hands out a fit's progress to passes whose number is not known: each takes a share of what is left. */
export class Pace {
  private left = 1;

  constructor(
    readonly run: Run,
    private readonly share: number,
  ) {}

  next(): Run {
    const taken = this.left * this.share;
    this.left -= taken;
    return partOf(this.run, taken);
  }

  finish(): Promise<void> {
    return this.run.spawn(finishTask, this.left);
  }
}
