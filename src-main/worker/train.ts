import type { Recipe } from '$shared/learners';
import { checkSuited } from '$shared/suitability';
import type { Training } from '$shared/worker-protocol';
import { resolveRecipe } from '../engine/learners';
import { MODEL_FORMAT, type Model } from '../engine/model/model';
import { evaluate } from '../engine/validation/evaluate';
import type { Setup } from '../engine/validation/study';
import { saveModelTask } from './file-tasks';
import type { Job } from './job';

export async function train(setup: Setup, recipe: Recipe, modelPath: string | null, job: Job): Promise<Training> {
  const { learning, test, study, seed, target, columns } = setup;
  const { learner, settings } = resolveRecipe(recipe, columns);
  checkSuited({ ...recipe, settings }, study);
  const run = job.strand(1);
  const started = performance.now();
  const { predictor, details } = await learner.fit({ data: learning, settings, seed, purpose: 'final' }, run);
  const fit = (performance.now() - started) / 1000;
  const tested = test && (await evaluate(predictor, test, study, run));
  if (modelPath !== null) {
    const model: Model = {
      format: MODEL_FORMAT,
      kind: recipe.kind,
      settings,
      seed,
      task: study.task,
      target,
      columns,
      predictor,
    };
    await run.spawn(saveModelTask, { path: modelPath, model });
  }
  return {
    study,
    notices: details.notices ?? [],
    regression: details.regression,
    test: tested?.figures ?? null,
    timings: { fit, predict: tested?.seconds ?? 0 },
  };
}
