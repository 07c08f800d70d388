import { FAMILIES, whyTooFew, type FamilyName } from '$shared/lab/families';
import type { ExperimentName, Resampling, Simulation, Trial } from '$shared/lab/lab';
import { plannedPredictors } from '../models/predictors';
import { app } from '../store.svelte';

/** What the user has chosen in the Lab. It outlives the screen. */
class Choices {
  view = $state<'trial' | 'experiments'>('trial');
  experiment = $state<ExperimentName>('fitting');
  kind = $state<Trial['source']['kind']>('simulated');
  truth = $state<Simulation['truth']>('wave');
  noise = $state(0.3);
  spacing = $state<Simulation['spacing']>('even');
  /** By name, so that they lapse with a table that lacks them. */
  column = $state<string>();
  positive = $state<string>();
  family = $state<FamilyName>('polynomial');
  values = $state<Partial<Record<FamilyName, number>>>({});
  rows = $state(50);
  repeats = $state(100);
  seed = $state(1);

  value = $derived(this.values[this.family] ?? FAMILIES[this.family].initial);
  /** The predictors that a curve can be drawn along. */
  ordered = $derived.by(() => {
    const distinctOf = new Map(plannedPredictors().map(({ name, distinct }) => [name, distinct]));
    const { predictors = [], levels = [] } = app.plannedStudy ?? {};
    return predictors
      .map((name, place) => ({ name, place, distinct: distinctOf.get(name) ?? 0 }))
      .filter(({ place, distinct }) => levels[place] === 0 && distinct > 1);
  });
  classes = $derived(app.plannedStudy?.classes.slice(0, app.plannedStudy.learnedClasses) ?? []);

  resampling = $derived.by((): Resampling | null => {
    const study = app.plannedStudy;
    if (!study) return null;
    const named = this.ordered.find(({ name }) => name === this.column);
    const finest = this.ordered.toSorted((a, b) => b.distinct - a.distinct).at(0);
    const alone = FAMILIES[this.family].oneColumn;
    const positive = this.classes.findIndex((name) => name === this.positive);
    return {
      kind: 'table',
      column: (named ?? (alone ? finest : undefined))?.place ?? null,
      positive: positive >= 0 ? positive : (study.positive ?? 0),
    };
  });

  /** Null while the table is wanted and is not ready. */
  trial = $derived.by((): Trial | null => {
    const { kind, truth, noise, spacing, family, value, rows, repeats, seed } = this;
    const source = kind === 'table' ? this.resampling : { kind, truth, noise, spacing };
    return source && { source, family, value, rows, repeats, seed };
  });
}

export const choices = new Choices();

/** Why a trial cannot be run, if it cannot. */
export function refusalOf({ source, family, value, rows }: Trial): string | null {
  return source.kind === 'table' && source.column === null && FAMILIES[family].oneColumn
    ? `${FAMILIES[family].label} needs a predictor with an order, and this table has none. Choose another learner.`
    : whyTooFew(family, value, rows);
}
