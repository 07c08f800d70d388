import pLimit from 'p-limit';
import { Cancelled, toFailure, type Failure } from '$shared/errors';
import type { Recipe } from '$shared/learners';
import { resolveRecipe } from '../engine/learners';
import { crossValidate, type Outcome, type Schedule } from '../engine/validation/cross-validate';
import type { Setup } from '../engine/validation/study';
import { keepFit } from './fits';
import type { Job } from './job';
import { keepLearned, keepTested } from './predictions';

/** Each fit holds a few bytes for every cell of the table, so on a large one fewer are under way at once. */
const CELLS_AT_ONCE = 4e8;

interface Listener {
  finished(recipe: number, outcome: Outcome): void;
  failed(recipe: number, failure: Failure): void;
}

/** Cross-validates the recipes, quickest first so that results appear early. One that fails does not stop the others. */
export async function compare(setup: Setup, recipes: Recipe[], job: Job, listener: Listener): Promise<void> {
  const { learning } = setup;
  const run = job.strand();
  const cells = learning.rows.length * learning.features.length;
  const limit = pLimit(Math.max(1, Math.min(run.threads + 1, Math.floor(CELLS_AT_ONCE / cells))));
  const costs = recipes
    .map((recipe) => resolveRecipe(recipe))
    .map(({ learner, settings }) => learner.cost(learning, settings));
  const quickestFirst = Array.from(recipes.keys()).sort((a, b) => costs[a] - costs[b]);
  await Promise.all(
    quickestFirst.map(async (recipe) => {
      const schedule: Schedule = (work) => {
        const strand = job.strand(costs[recipe], recipe);
        return limit(() => work(strand, () => strand.seconds)).finally(() => strand.finish());
      };
      try {
        const outcome = await crossValidate(setup, recipes[recipe], schedule, run, {
          watch: (curve) => job.watch(recipe, curve),
        });
        keepFit(setup, recipes[recipe], outcome.fit);
        keepLearned(setup, recipes[recipe], outcome.learned);
        if (outcome.tested) keepTested(setup, recipes[recipe], outcome.tested);
        listener.finished(recipe, outcome);
      } catch (error) {
        if (!job.isCancelled) listener.failed(recipe, toFailure(error));
      } finally {
        job.unwatch(recipe);
      }
    }),
  );
  if (job.isCancelled) throw new Cancelled();
}
