import { underCosts } from '$shared/decisions';
import type { Recipe } from '$shared/learners';
import type { Delivery } from '$shared/project';
import { isEdited } from '$shared/studio';
import { deciding } from '../../engine/decisions/decide';
import { measureBackground } from '../../engine/explain/reasons/background';
import { profilesTask } from '../../engine/health/profile';
import { resolveRecipe } from '../../engine/learners';
import { MODEL_FORMAT, type Model } from '../../engine/model/model';
import type { Run } from '../../engine/run';
import type { Setup } from '../../engine/validation/study';
import { modelPath } from '../../io/project/fit-file';
import { finalFit } from '../store/fits';
import { foldsOf } from '../store/predictions';
import { saveFitRestTask } from '../store/saved-fits';
import { saveModelTask } from '../tasks/files';

/** More than this would not stay on its shelf until it is written. */
const MOST_HELD_OUT_BYTES = 2 ** 25;

/** Writes the file of a model that was fitted on the setup's learning rows. */
export async function writeModel(
  path: string,
  setup: Setup,
  fitted: Pick<Model, 'kind' | 'settings' | 'predictor' | 'intervals'>,
  run: Run,
): Promise<void> {
  const { learning, study, seed, target, columns } = setup;
  const model: Model = {
    format: MODEL_FORMAT,
    ...fitted,
    seed,
    task: study.task,
    target,
    columns,
    ...(setup.replay && { replay: setup.replay }),
    ...(setup.targetReplay && { targetReplay: setup.targetReplay }),
    profiles: await run.spawn(profilesTask, learning),
    background: await measureBackground(fitted.predictor, learning, seed, run),
  };
  await run.spawn(saveModelTask, { path, model });
}

function heldOutBytes({ study: { folds, splitRows, classes } }: Setup): number {
  const rows = splitRows.reduce((sum, { heldOut }) => sum + heldOut, 0) / splitRows.length;
  return folds * rows * (4 + 8 * Math.max(1, classes.length));
}

/** Writes the files of the very fit that was tested. The model file comes last, so where it is, the other is too. */
export async function keepModel(
  setup: Setup,
  recipe: Recipe,
  { costs, intervals }: Delivery,
  saved: string,
  run: Run,
): Promise<void> {
  const { predictor, rows } = await finalFit(setup, recipe, run);
  const keepsFolds = !isEdited(recipe.shape) && heldOutBytes(setup) <= MOST_HELD_OUT_BYTES;
  // They outlive the project's costs, so they carry only the model's own.
  const folds = keepsFolds ? await foldsOf({ ...setup, study: underCosts(setup.study) }, recipe, run) : undefined;
  await run.spawn(saveFitRestTask, { saved, rest: { costs: predictor.costs, rows, folds } });
  const { settings } = resolveRecipe(recipe, setup.columns);
  const fitted = { kind: recipe.kind, settings, predictor: deciding(predictor, costs), intervals };
  await writeModel(modelPath(saved), setup, fitted, run);
}
