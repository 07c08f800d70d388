import { SvelteMap } from 'svelte/reactivity';
import { FAMILIES, whyTooFew } from '$shared/lab/families';
import { SAMPLE_SIZES, type Outcome, type Trial } from '$shared/lab/lab';
import { app, main } from '../store.svelte';

const MOST_KEPT = 300;

/** Oldest first. Null is for a sample that the table is too short for. */
const kept = new SvelteMap<string, Outcome | null>();

/** Equal for trials with equal outcomes. */
export const keyOf = (trial: Trial): string =>
  JSON.stringify([
    trial,
    trial.source.kind === 'table' && [app.data?.summary?.fingerprint, app.data?.options, app.design],
  ]);

export const outcomeOf = (trial: Trial): Outcome | null | undefined => kept.get(keyOf(trial));

export function isFinished(trial: Trial): boolean {
  const outcome = outcomeOf(trial);
  return outcome === null || outcome?.repeats === trial.repeats;
}

/** The trials behind the two curves through this one. */
export function curvesThrough(trial: Trial): Record<'byValue' | 'byRows', Trial[]> {
  const possible = ({ family, value, rows }: Trial): boolean => !whyTooFew(family, value, rows);
  return {
    byValue: FAMILIES[trial.family].values.map((value) => ({ ...trial, value })).filter(possible),
    byRows: SAMPLE_SIZES.map((rows) => ({ ...trial, rows })).filter(possible),
  };
}

/** Works out the trial and then its curves, point by point, for as long as they are `wanted`. */
export async function workOut(trial: Trial, wanted: () => boolean): Promise<void> {
  async function ask(own: Trial, preview: boolean): Promise<void> {
    if (!wanted() || isFinished(own)) return;
    const key = keyOf(own);
    const outcome = await main.labTrial(own, preview);
    if (!wanted()) return;
    kept.set(key, outcome);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  }

  const { byValue, byRows } = curvesThrough(trial);
  const all = [trial, ...byValue, ...byRows];
  // What is on show must not be the next to be forgotten.
  for (const key of all.map(keyOf)) {
    const outcome = kept.get(key);
    if (outcome !== undefined && kept.delete(key)) kept.set(key, outcome);
  }
  if (!outcomeOf(trial)) await ask(trial, true);
  for (const own of all) await ask(own, false);
}
