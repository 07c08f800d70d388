import type { Recipe } from '$shared/learners';
import { isEdited } from '$shared/studio';
import { recipeKey } from '../engine/learners';
import { predictOnThreads } from '../engine/model/predict';
import type { Run } from '../engine/run';
import { shelves } from '../engine/shelf';
import type { Predicted } from '../engine/validation/evaluate';
import { heldOutOf } from '../engine/validation/held-out';
import type { Setup } from '../engine/validation/study';
import { finalFit } from './fits';

const shelfOf = shelves<Predicted>(2 ** 27);

export const keepTested = (setup: Setup, recipe: Recipe, tested: Predicted): void =>
  shelfOf(setup.learning).put(recipeKey(recipe), tested);

/** A model's predictions of each split's held-out rows, of which an edited tree has none, and of the test rows. */
export async function predictionsOf(
  setup: Setup,
  recipe: Recipe,
  run: Run,
): Promise<{ folds: Predicted[]; test: Predicted | null }> {
  const { learning, test } = setup;
  return {
    folds: isEdited(recipe.shape) ? [] : await heldOutOf(setup, recipe, run),
    test:
      test &&
      (await shelfOf(learning).get(recipeKey(recipe), async () => {
        const { predictor } = await finalFit(setup, recipe, run);
        const predictions = await predictOnThreads(predictor, test.features, test.rows, run);
        return { rows: test.rows, predictions, costs: predictor.costs };
      })),
  };
}
