import type { Recipe } from '$shared/learners';
import { sumOf } from '$shared/numbers';
import { splitsPerDeal } from '$shared/schemes';
import { recipeKey } from '../learners';
import type { Dataset } from '../table/dataset';
import type { Setup } from '../validation/study';
import type { Family } from './family';
import type { Venue } from './venue';

/** Work that is still going at this multiple of the budget is given up. */
const CUT_OFF = 1.15;
/** The final fit has more rows, works out its details, and scores the learning and test rows. In fits of one split. */
const FINAL_FITS = 1.6;
/** Scoring those rows alone. */
const SCORING_FITS = 0.3;

/** Foretells the wall seconds of a search's steps from those that it has timed. */
export class Budget {
  readonly cutOff: number;
  private readonly data: Dataset;
  private readonly splits: number;
  private readonly threads: number;
  private readonly overlapping: boolean;
  /** Thread-seconds for one split. */
  private readonly measured = new Map<string, number>();

  /** `rows` are those that one split learns from. */
  constructor(
    readonly seconds: number,
    { learning, study }: Setup,
    rows: Int32Array,
    private readonly screeningSplits: number,
    { run }: Venue,
  ) {
    this.cutOff = CUT_OFF * seconds;
    this.data = { ...learning, rows };
    this.splits = study.folds;
    this.threads = run.threads;
    this.overlapping = splitsPerDeal(study) < study.folds;
  }

  toValidate(family: Family, recipe = family.recipe()): number {
    return (this.oneFit(family, recipe) * (this.splits + FINAL_FITS)) / this.threads;
  }

  validated(family: Family, recipe: Recipe, seconds: number): void {
    family.timed(recipe, this.data, (seconds * this.threads) / (this.splits + FINAL_FITS));
  }

  /** On one thread, since the others screen other candidates. */
  toScreen(family: Family, recipe: Recipe): number {
    return this.oneFit(family, recipe) * this.screeningSplits;
  }

  screened(recipe: Recipe, threadSeconds: number): void {
    this.measured.set(recipeKey(recipe), threadSeconds / this.screeningSplits);
  }

  /** To cross-validate each learner's leader and combine them, should `candidate` become the leader of `trying`. */
  toFinish(families: Family[], trying: Family, candidate: Recipe): number {
    const seconds = families.map((family) =>
      Math.max(this.toPublish(family, family.leader()), family === trying ? this.toPublish(family, candidate) : 0),
    );
    return sumOf(seconds) / this.threads;
  }

  private toPublish(family: Family, recipe: Recipe): number {
    const isNew = recipeKey(recipe) !== recipeKey(family.published!);
    // Where later splits hold the screened rows out again, the runners-up that judge those rows are fitted there too.
    const others = this.overlapping ? new Set(recipe.tuned?.choices.map((choice) => JSON.stringify(choice))).size : 0;
    const fits = (this.splits - this.screeningSplits) * (+isNew + others) + (isNew ? FINAL_FITS : SCORING_FITS);
    return this.oneFit(family, recipe) * (fits + SCORING_FITS);
  }

  private oneFit(family: Family, recipe: Recipe): number {
    return this.measured.get(recipeKey(recipe)) ?? family.seconds(recipe, this.data);
  }
}
