import { FAMILIES, whyTooFew, type FamilyName } from '$shared/lab/families';
import type { ExperimentName, Resampling, Simulation, Trial } from '$shared/lab/lab';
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
  /** The places of the predictors that a curve can be drawn along. */
  ordered = $derived(app.plannedStudy?.levels.flatMap((levels, place) => (levels === 0 ? [place] : [])) ?? []);
  classes = $derived(app.plannedStudy?.classes.slice(0, app.plannedStudy.learnedClasses) ?? []);

  resampling = $derived.by((): Resampling | null => {
    const study = app.plannedStudy;
    if (!study) return null;
    const named = this.ordered.find((place) => study.predictors[place] === this.column);
    const alone = FAMILIES[this.family].oneColumn;
    const positive = this.classes.findIndex((name) => name === this.positive);
    return {
      kind: 'table',
      column: named ?? (alone ? (this.ordered.at(0) ?? null) : null),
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
