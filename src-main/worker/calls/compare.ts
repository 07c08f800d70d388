import type { LimitFunction } from 'p-limit';
import { Cancelled, toFailure, type Failure } from '$shared/errors';
import type { Recipe } from '$shared/learners';
import { resolveRecipe } from '../../engine/learners';
import { crossValidate, type Outcome } from '../../engine/validation/cross-validate';
import type { Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { fitsAtOnce, scheduleOn } from '../pool/schedule';
import { keepFit } from '../store/fits';
import { keepLearned, keepTested } from '../store/predictions';

interface Listener {
  finished(recipe: number, outcome: Outcome): void;
  failed(recipe: number, failure: Failure): void;
}

interface Place {
  job: Job;
  limit: LimitFunction;
  /** The part of the job that it is, and the weight of each of its fits in the job's progress. */
  part?: number;
  weight?: number;
  earlier?: (recipe: Recipe) => Outcome | undefined;
}

/** Cross-validates one recipe, and keeps what later questions about it will need. */
export async function validate(
  setup: Setup,
  recipe: Recipe,
  { job, limit, part = 0, weight = 0, earlier }: Place,
): Promise<Outcome> {
  const schedule = scheduleOn(job, limit, weight, part);
  try {
    const outcome = await crossValidate(setup, recipe, schedule, job.strand(), {
      watch: (curve) => job.watch(part, curve),
      earlier,
    });
    keepFit(setup, recipe, outcome.fit);
    keepLearned(setup, recipe, outcome.learned);
    if (outcome.tested) keepTested(setup, recipe, outcome.tested);
    return outcome;
  } finally {
    job.unwatch(part);
  }
}

/** Cross-validates the recipes, quickest first so that results appear early. One that fails does not stop the others. */
export async function compare(setup: Setup, recipes: Recipe[], job: Job, listener: Listener): Promise<void> {
  const limit = fitsAtOnce(setup, job);
  const costs = recipes
    .map((recipe) => resolveRecipe(recipe))
    .map(({ learner, settings }) => learner.cost(setup.learning, settings));
  const quickestFirst = Array.from(recipes.keys()).sort((a, b) => costs[a] - costs[b]);
  await Promise.all(
    quickestFirst.map(async (part) => {
      try {
        listener.finished(part, await validate(setup, recipes[part], { job, limit, part, weight: costs[part] }));
      } catch (error) {
        if (!job.isCancelled) listener.failed(part, toFailure(error));
      }
    }),
  );
  if (job.isCancelled) throw new Cancelled();
}
