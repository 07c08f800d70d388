import { LEARNERS, type LearnerKind, type Recipe } from '$shared/learners';
import type { Fate } from '$shared/search';
import { departures, type SettingValues } from '$shared/settings';
import { recipeKey, resolveRecipe } from '../learners';
import type { Dataset } from '../table/dataset';
import { meanOf } from '../validation/metrics';
import type { Losses } from './losses';

/** A candidate is dropped after one split if it trails the best by this many standard errors. */
const HOPELESS = 2.5;

interface Trial {
  settings: SettingValues;
  /** By screening split. */
  losses: Losses[];
}

const lossWithout = ({ losses }: Trial, part: number): number =>
  losses.flatMap(({ halves }) => halves).reduce((sum, loss, own) => (own === part ? sum : sum + loss), 0);

/** One learner in a search: the settings that it has tried, and what they cost. */
export class Family {
  fate: Fate['fate'] = 'waiting';
  reason?: string;
  /** What every candidate starts from. */
  base: SettingValues = {};
  /** Those yet to be tried. */
  candidates: SettingValues[] = [];
  /** Thread-seconds for each unit of the learner's own rough cost, as last measured. */
  pace = 1;
  /** Thread-seconds spent on its candidates. */
  spent = 0;
  /** As it stands in the table of models. */
  published?: Recipe;
  private readonly trials: Trial[] = [];
  private dropped = 0;
  private readonly begun = new Set<string>();

  /** `given` are the user's own settings, which the search leaves as they are. */
  constructor(
    readonly kind: LearnerKind,
    readonly given: SettingValues,
  ) {}

  get tried(): number {
    return this.trials.length + this.dropped;
  }

  /** On the screening splits. */
  get loss(): number {
    return lossWithout(this.best(), -1);
  }

  recipe(settings: SettingValues = {}): Recipe {
    return { kind: this.kind, settings: departures(LEARNERS[this.kind], { ...this.base, ...settings, ...this.given }) };
  }

  /** Thread-seconds to fit it on these rows, and to score some more. */
  seconds(recipe: Recipe, data: Dataset): number {
    const { learner, settings } = resolveRecipe(recipe);
    return this.pace * learner.cost(data, settings);
  }

  timed(recipe: Recipe, data: Dataset, seconds: number): void {
    this.pace *= Math.max(seconds, 0.001) / (this.seconds(recipe, data) || 1);
  }

  /** False if the same model has been begun before. */
  begin(recipe: Recipe): boolean {
    const key = recipeKey(recipe);
    return !this.begun.has(key) && Boolean(this.begun.add(key));
  }

  isHopeless({ sample }: Losses): boolean {
    if (this.trials.length === 0) return false;
    const [leader] = this.best().losses;
    const { value, standardError } = meanOf(sample.map((loss, row) => loss - leader.sample[row]));
    return !(value <= HOPELESS * standardError);
  }

  drop(): void {
    this.dropped++;
  }

  add({ settings }: Recipe, losses: Losses[]): void {
    this.trials.push({ settings, losses });
  }

  /** The best settings, and for each part of the rows, those that are best on the other parts. */
  leader(): Recipe {
    const { settings, losses } = this.best();
    if (this.tried === 1) return { kind: this.kind, settings };
    const choices = Array.from({ length: 2 * losses.length }, (_, part) => this.best(part).settings);
    return { kind: this.kind, settings, tuned: { tried: this.tried, choices } };
  }

  summary(): Fate {
    const { kind, fate, tried, dropped, reason } = this;
    return { kind, fate, tried, dropped, ...(reason && { reason }) };
  }

  /** The earliest of equals. */
  private best(without = -1): Trial {
    return this.trials.reduce((best, trial) =>
      lossWithout(trial, without) < lossWithout(best, without) ? trial : best,
    );
  }
}
