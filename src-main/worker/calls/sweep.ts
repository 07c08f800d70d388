import { Cancelled, toFailure } from '$shared/errors';
import type { Measurement, SweepCalls } from '$shared/sweep/sweep';
import type { WorkerNotices } from '$shared/worker-protocol';
import { recipeKey, resolveRecipe } from '../../engine/learners';
import { shelves } from '../../engine/shelf';
import { checkFolds } from '../../engine/validation/study';
import { measure } from '../../engine/validation/sweep';
import type { AsJob } from '../pool/job';
import { fitsAtOnce, scheduleOn } from '../pool/schedule';
import type { Tables } from '../store/tables';

/** So that a sweep that is taken up again, or given more values, measures only what is new. */
const shelfOf = shelves<Measurement>(2 ** 24, 1000);

export function sweepCalls(tables: Tables, asJob: AsJob, main: () => WorkerNotices): SweepCalls {
  return {
    sweep: (name, analysis, trials) =>
      asJob(name, async (job) => {
        const run = job.strand();
        const setup = await tables.setup(analysis, run);
        checkFolds(setup.study);
        const limit = fitsAtOnce(setup, job);
        await Promise.all(
          trials.map(async (trial, place) => {
            try {
              const { learner, settings } = resolveRecipe(trial.recipe);
              const schedule = scheduleOn(job, limit, trial.share * learner.cost(setup.learning, settings));
              const key = JSON.stringify([
                trial.share,
                recipeKey(trial.recipe),
                trial.recipe.threshold,
                setup.study.costs,
              ]);
              main().measured(
                name,
                place,
                await shelfOf(setup.learning).get(key, () => measure(setup, trial, schedule, run)),
              );
            } catch (error) {
              if (!job.isCancelled) main().failed(name, place, toFailure(error));
            }
          }),
        );
        if (job.isCancelled) throw new Cancelled();
      }),
  };
}
