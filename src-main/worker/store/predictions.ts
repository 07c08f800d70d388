import type { Recipe } from '$shared/learners';
import { isEdited } from '$shared/studio';
import { decide, deciding } from '../../engine/decisions/decide';
import { recipeKey } from '../../engine/learners';
import { predictOnThreads } from '../../engine/model/predict';
import type { Run } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import { predictLearning } from '../../engine/validation/cross-validate';
import type { Predicted } from '../../engine/validation/evaluate';
import { heldOutOf } from '../../engine/validation/held-out';
import type { Predictions } from '../../engine/validation/judge';
import type { Setup } from '../../engine/validation/study';
import { finalFit, savedFit } from './fits';

const shelfOf = shelves<Predicted>(2 ** 27);
const learnedShelfOf = shelves<Predicted>(2 ** 27);

type Unseen = Omit<Predictions, 'learning'>;

export const keepTested = (setup: Setup, recipe: Recipe, tested: Predicted): void =>
  shelfOf(setup.learning).put(recipeKey(recipe), tested);

export const keepLearned = (setup: Setup, recipe: Recipe, learned: Predicted): void =>
  learnedShelfOf(setup.learning).put(recipeKey(recipe), learned);

export const learnedOf = (setup: Setup, recipe: Recipe, run: Run): Promise<Predicted> =>
  learnedShelfOf(setup.learning).get(recipeKey(recipe), async () =>
    predictLearning((await finalFit(setup, recipe, run)).predictor, setup.learning, run),
  );

export const foldsOf = async (setup: Setup, recipe: Recipe, run: Run): Promise<Predicted[]> =>
  (await savedFit(setup, recipe, run))?.folds ?? heldOutOf(setup, recipe, run);

/** A model's predictions of each split's held-out rows, of which an edited tree has none, and of the test rows. */
export async function keptPredictions(setup: Setup, recipe: Recipe, run: Run): Promise<Unseen> {
  const { learning, test } = setup;
  return {
    folds: isEdited(recipe.shape) ? [] : await foldsOf(setup, recipe, run),
    test:
      test &&
      (await shelfOf(learning).get(recipeKey(recipe), async () => {
        const { predictor } = await finalFit(setup, recipe, run);
        const predictions = await predictOnThreads(predictor, test.features, test.rows, run);
        return { rows: test.rows, predictions, costs: predictor.costs };
      })),
  };
}

/** The same, each with the costs that put its rows in the classes that the model's figures count. */
export async function predictionsOf(setup: Setup, recipe: Recipe, run: Run): Promise<Unseen> {
  const kept = await keptPredictions(setup, recipe, run);
  const { folds, costs } = await decide(setup, recipe.threshold, kept.folds, run);
  return { folds, test: kept.test && deciding(kept.test, costs) };
}
