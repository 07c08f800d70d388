import type { Recipe } from '$shared/learners';
import type { Run } from '../run';
import type { Outcome } from '../validation/cross-validate';

/** What a search needs of whoever runs it: a clock, and work that can be given up. */
export interface Venue {
  run: Run;
  /** Since the budget began. */
  elapsed(): number;
  /** Null if the work is not done when that many seconds have elapsed. `seconds` is the time of its threads. */
  attempt<T>(until: number, work: (run: Run) => Promise<T>): Promise<{ value: T; seconds: number } | null>;
  /** Cross-validates the recipe and puts it in the table of models; null as above. */
  publish(until: number, recipe: Recipe, earlier: (recipe: Recipe) => Outcome | undefined): Promise<Outcome | null>;
}
