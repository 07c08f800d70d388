import { InputError } from '$shared/errors';
import { LEARNERS, type Recipe } from '$shared/learners';
import type { Search } from '$shared/search';
import type { SettingValues } from '$shared/settings';
import { objectionTo } from '$shared/suitability';
import { recipeKey } from '../learners';
import { prepare } from '../prepare';
import { Random } from '../random';
import { inLanes, type Run } from '../run';
import type { Dataset, Feature } from '../table/dataset';
import { spacedRows } from '../table/sample';
import type { Outcome } from '../validation/cross-validate';
import { predictSplit } from '../validation/held-out';
import { partsOf } from '../validation/parts';
import { splitOf } from '../validation/splits';
import type { Setup } from '../validation/study';
import { Budget } from './budget';
import { candidatesFor, THRIFTY } from './candidates';
import { combinationOf } from './combination';
import { Family } from './family';
import { lossesTask, type Losses } from './losses';
import { survey, type Glimpse } from './survey';
import type { Venue } from './venue';

/** Candidates are screened on as many splits as hold this many rows. */
const SCREENING_ROWS = 2800;
const MOST_SCREENING_SPLITS = 10;
/** A learner is in the running while its loss is within this multiple of the best, and for its first few candidates. */
const IN_THE_RUNNING = { ratio: 1.3, candidates: 3 };
/** The shares of the budget by which the first, the second and any later learner must be cross-validated. */
const ADMISSION = [0.95, 0.7, 0.45];
/** A learner that is behind is still cross-validated if that takes less than this share of the budget. */
const CHEAP = 0.04;
const ROUND_SECONDS = 60;

/** Finds the best model within a budget: surveys the learners, cross-validates the promising ones, tunes and combines them. */
export class Searcher {
  private readonly families: Family[];
  private readonly outcomes = new Map<string, Outcome>();
  private doing: string | null = 'Taking a first look at each learner';
  private logTarget = false;
  private combined = false;
  private budget!: Budget;
  private partOf!: Uint8Array;
  private screeningSplits = 1;

  constructor(
    private readonly setup: Setup,
    learners: Recipe[],
    private readonly seconds: number,
    private readonly venue: Venue,
  ) {
    this.families = learners.map((recipe) => {
      const family = new Family(recipe.kind, recipe.settings);
      family.reason = objectionTo(recipe, setup.study) ?? undefined;
      if (family.reason) family.fate = 'unsuited';
      return family;
    });
  }

  state(): Search {
    const { seconds: budget, doing, logTarget, combined } = this;
    const learners = this.families.map((family) => family.summary());
    return { budget, seconds: this.venue.elapsed(), doing, learners, logTarget, combined };
  }

  async run(): Promise<void> {
    const { setup, venue, seconds } = this;
    const first = await splitOf(setup, 0, venue.run);
    const wanted = Math.ceil(SCREENING_ROWS / first.heldOut.length);
    this.screeningSplits = Math.min(wanted, setup.study.folds, MOST_SCREENING_SPLITS);
    this.partOf = await partsOf(setup, this.screeningSplits, venue.run);
    this.budget = new Budget(seconds, setup, first.kept, this.screeningSplits, venue);
    await venue.publish(Infinity, { kind: 'baseline', settings: {} }, () => undefined);

    const suited = this.families.filter(({ fate }) => fate === 'waiting');
    await this.listCandidates(suited);
    const terms = { first, partOf: this.partOf, budget: this.budget };
    await this.admit(await survey(setup, suited, { ...terms, patient: false }, venue));
    if (this.kept.length === 0) {
      const quickestFirst = suited.sort((a, b) => this.budget.toValidate(a) - this.budget.toValidate(b));
      await this.admit(await survey(setup, quickestFirst, { ...terms, patient: true }, venue));
    }
    // A long search goes in rounds, so that stopping it loses only the last.
    for (let tried = true; tried;) {
      const next = venue.elapsed() + Math.max(ROUND_SECONDS, venue.elapsed());
      const last = next + ROUND_SECONDS / 2 > seconds;
      tried = await this.tune(last ? seconds : next);
      if (tried || !this.combined) await this.publishLeaders();
      if (last) break;
    }
    this.doing = null;
  }

  private get kept(): Family[] {
    return this.families.filter(({ fate }) => fate === 'kept');
  }

  private async listCandidates(families: Family[]): Promise<void> {
    const { learning, seed } = this.setup;
    const { features, classes, target } = learning;
    const rows = spacedRows(learning.rows, 2000);
    const isSkewed = async (columns: Feature[], among: Dataset['rows']): Promise<boolean> => {
      const options = { scale: false, use: 'distances', logColumns: 'skewed' } as const;
      const { codings } = await prepare({ features: columns, rows: among }, options, this.venue.run);
      return codings.some((coding) => 'log' in coding);
    };
    const skewedTarget = classes === 0 && (await isSkewed([{ levels: 0, blocks: target }], learning.rows));
    const lie = { predictors: features.length, classes, skewedColumns: await isSkewed(features, rows) };
    for (const family of families) {
      family.candidates = candidatesFor(family.kind, lie, new Random(seed, `search ${family.kind}`));
      if (!skewedTarget || !('logTarget' in LEARNERS[family.kind].settings) || 'logTarget' in family.given) continue;
      family.candidates.unshift({ logTarget: 'true' });
      this.logTarget = true;
    }
  }

  /** Cross-validates the learners with their defaults, best first, while that leaves time to tune them. */
  private async admit(glimpses: Glimpse[]): Promise<void> {
    const { budget, venue } = this;
    for (const { family, behind } of glimpses) {
      const by = this.seconds * ADMISSION[Math.min(this.kept.length, ADMISSION.length - 1)];
      const cheap = Math.min(CHEAP * this.seconds, this.seconds - venue.elapsed());
      const allowed = behind && this.kept.length > 0 ? cheap : Math.max(cheap, by - venue.elapsed());
      const base = [{}, ...(behind ? [] : (THRIFTY[family.kind] ?? []))].find(
        (settings) => budget.toValidate(family, family.recipe(settings)) <= allowed,
      );
      family.fate = behind ? 'behind' : 'slow';
      if (!base) continue;
      family.base = base;
      const recipe = family.recipe();
      const started = venue.elapsed();
      await this.unlessRefused(family, async () => {
        if (!(await this.publish(family, recipe))) return;
        budget.validated(family, recipe, venue.elapsed() - started);
        // This takes a moment, unless a memory budget has dropped the folds' predictions and they are fitted again.
        const until = Math.max(budget.cutOff, venue.elapsed() + CHEAP * this.seconds);
        const screened = await venue.attempt(until, (run) => this.screen(family, recipe, run));
        if (!screened) return;
        family.begin(recipe);
        family.add(recipe, screened.value!);
        family.fate = 'kept';
      });
    }
  }

  private async unlessRefused(family: Family, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (family.fate !== 'kept') [family.fate, family.reason] = ['failed', error.message];
    }
  }

  /** Null if it is dropped after the first split. */
  private async screen(family: Family, recipe: Recipe, run: Run): Promise<Losses[] | null> {
    const { setup, partOf, screeningSplits } = this;
    const data = { ...setup.learning, features: [] };
    const losses: Losses[] = [];
    for (let split = 0; split < screeningSplits; split++) {
      const predicted = await predictSplit(setup, recipe, split, run);
      losses.push(await run.spawn(lossesTask, { data, predicted, split, partOf }));
      if (split === 0 && screeningSplits > 1 && family.isHopeless(losses[0])) return null;
    }
    return losses;
  }

  /** The learner whose turn it is: time goes to those that have had little of it and are near the best. */
  private nextFamily(): Family | undefined {
    const best = Math.min(...this.kept.map(({ loss }) => loss)) || Number.MIN_VALUE;
    const lag = ({ loss, tried }: Family): number => (tried < IN_THE_RUNNING.candidates ? 1 : loss / best);
    const claim = (family: Family): number => (family.spent + this.seconds / 50) * lag(family) ** 8;
    return this.kept
      .filter((family) => family.candidates.length > 0 && lag(family) <= IN_THE_RUNNING.ratio)
      .sort((a, b) => claim(a) - claim(b))
      .at(0);
  }

  /** Screens candidates for as long as that leaves time to cross-validate the winners by `end`. False if it tried none. */
  private async tune(end: number): Promise<boolean> {
    const { budget, venue } = this;
    const skipped = new Map<Family, SettingValues[]>(this.kept.map((family) => [family, []]));
    let tried = false;
    await inLanes(venue.run.threads, venue.run.threads, async () => {
      for (let family; (family = this.nextFamily());) {
        const candidate = family.candidates.shift()!;
        // Whether the logarithm helps is settled by the first candidate.
        const { logTarget } = family.leader().settings;
        const recipe = family.recipe({ ...(logTarget !== undefined && { logTarget }), ...candidate });
        const until = end - budget.toFinish(this.kept, family, recipe);
        const expected = budget.toScreen(family, recipe);
        if (venue.elapsed() + expected > until) skipped.get(family)!.push(candidate);
        else if (!objectionTo(recipe, this.setup.study) && family.begin(recipe)) {
          tried = true;
          await this.tryOut(family, recipe, expected, until);
        }
      }
    });
    for (const [family, candidates] of skipped) family.candidates.unshift(...candidates);
    return tried;
  }

  private async tryOut(family: Family, recipe: Recipe, expected: number, until: number): Promise<void> {
    const { venue } = this;
    const started = venue.elapsed();
    this.doing = `Tuning: ${LEARNERS[family.kind].label}`;
    // Charged in advance, so that another lane does not take the same learner for idle.
    family.spent += expected;
    await this.unlessRefused(family, async () => {
      const limit = Math.min(until, started + 3 * expected + this.seconds / 20);
      const trial = await venue.attempt(limit, (run) => this.screen(family, recipe, run));
      if (!trial?.value) return family.drop();
      family.add(recipe, trial.value);
      this.budget.screened(recipe, trial.seconds);
    });
    family.spent += venue.elapsed() - started - expected;
  }

  private async publish(family: Family | null, recipe: Recipe): Promise<boolean> {
    this.doing = `Cross-validating: ${LEARNERS[recipe.kind].label}`;
    const earlier = (wanted: Recipe): Outcome | undefined => this.outcomes.get(recipeKey(wanted));
    const outcome = await this.venue.publish(this.budget.cutOff, recipe, earlier);
    if (!outcome) return false;
    this.outcomes.set(recipeKey(recipe), outcome);
    if (family) family.published = recipe;
    return true;
  }

  private async publishLeaders(): Promise<void> {
    for (const family of this.kept.sort((a, b) => a.loss - b.loss)) {
      const leader = family.leader();
      if (leader.tuned?.tried !== family.published!.tuned?.tried)
        await this.unlessRefused(family, async () => void (await this.publish(family, leader)));
    }
    // A learner's defaults often err differently from its tuned settings, and have been fitted already.
    const members = this.kept.flatMap((family) =>
      recipeKey(family.published!) === recipeKey(family.recipe())
        ? [family.published!]
        : [family.published!, family.recipe()],
    );
    const wanted = new Set(members.map(recipeKey));
    for (const key of this.outcomes.keys()) if (!wanted.has(key)) this.outcomes.delete(key);
    if (members.length < 2) return;
    this.doing = 'Combining the models';
    const weighed = await this.venue.attempt(this.budget.cutOff, (run) => combinationOf(this.setup, members, run));
    if (weighed) this.combined = !weighed.value || (await this.publish(null, weighed.value));
  }
}
