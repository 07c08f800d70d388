import type { Recipe } from '$shared/learners';
import type { Judgement } from '$shared/results';
import type { Run } from '../../engine/run';
import { judge } from '../../engine/validation/judge';
import type { Setup } from '../../engine/validation/study';
import { keptPredictions, learnedOf } from '../store/predictions';

/** A model's figures under new costs or a new threshold, from the predictions that were kept. */
export async function judgeAgain(setup: Setup, recipe: Recipe, run: Run): Promise<Judgement> {
  const kept = await keptPredictions(setup, recipe, run);
  return judge(setup, recipe.threshold, { ...kept, learning: await learnedOf(setup, recipe, run) }, run);
}
