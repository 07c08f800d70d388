import type { Recipe } from '$shared/learners';
import { recipeKey, resolveRecipe } from '../../engine/learners';
import { dataFor } from '../../engine/learners/budget';
import type { Fit } from '../../engine/learners/learner';
import type { Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import type { Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { loadSavedFit, type SavedFit } from './saved-fits';

const shelfOf = shelves<Fit>(2 ** 28, 16);

export const keepFit = (setup: Setup, recipe: Recipe, fit: Fit): void =>
  shelfOf(setup.learning).put(recipeKey(recipe), fit);

/** What the recipe's files hold, unless the fit itself is at hand. */
export const savedFit = async (setup: Setup, recipe: Recipe, run: Run): Promise<SavedFit | null> =>
  recipe.saved && !shelfOf(setup.learning).has(recipeKey(recipe)) ? loadSavedFit(setup, recipe.saved, run) : null;

/** The recipe's fit on all learning rows. Fits are deterministic, so one that is neither kept nor saved is made again. */
export async function finalFit(setup: Setup, recipe: Recipe, run: Run): Promise<Fit> {
  const saved = await savedFit(setup, recipe, run);
  if (saved) return saved.fit;
  const { learning, columns, seed } = setup;
  return shelfOf(learning).get(recipeKey(recipe), () => {
    const { learner, settings } = resolveRecipe(recipe, columns);
    return learner.fit({ data: learning, settings, seed, purpose: 'final' }, run);
  });
}

/** As `finalFit`, for a job that has more to do. A fit that was still at hand is no part of its progress. */
export async function finalFitIn(job: Job, setup: Setup, recipe: Recipe): Promise<Fit> {
  const fitting = job.strand(1);
  const fit = await finalFit(setup, recipe, fitting);
  if (fitting.seconds === 0) fitting.weight = 0;
  return fit;
}

/** With the very rows that a single tree is fitted on, whatever its settings. They may be a copied sample of `tableRows`. */
export async function treeSetup(setup: Setup, run: Run): Promise<{ setup: Setup; tableRows: Int32Array }> {
  const { learner, settings } = resolveRecipe({ kind: 'tree', settings: {} });
  const { data, rows = data.rows } = await dataFor(learner, { data: setup.learning, settings, seed: setup.seed }, run);
  return { setup: { ...setup, learning: data }, tableRows: rows };
}
