import { InputError } from '$shared/errors';
import { rowsNeededFor } from '$shared/intervals';
import type { Recipe } from '$shared/learners';
import { checkSuited } from '$shared/suitability';
import type { Training } from '$shared/worker-protocol';
import { decide, deciding, decisionOf } from '../../engine/decisions/decide';
import { intervalsOf } from '../../engine/decisions/intervals';
import { resolveRecipe } from '../../engine/learners';
import { sampleNotice } from '../../engine/validation/capacity';
import { evaluate } from '../../engine/validation/evaluate';
import { heldOutOf } from '../../engine/validation/held-out';
import { checkFolds, judgedPart, type Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { writeModel } from './save-model';

/** It cross-validates only for what needs held-out predictions: an automatic threshold, or intervals at `level`. */
export async function train(
  setup: Setup,
  recipe: Recipe,
  modelPath: string | null,
  job: Job,
  level?: number,
): Promise<Training> {
  const { learning, test, study, seed, columns } = setup;
  const { learner, settings } = resolveRecipe(recipe, columns);
  checkSuited({ ...recipe, settings }, study);
  if (level !== undefined && study.task !== 'regression')
    throw new InputError(`Prediction intervals are for numbers, and "${study.target}" is predicted as classes.`);
  const run = job.strand(1);
  const validates = level !== undefined || recipe.threshold === 'auto';
  if (validates) checkFolds(study);
  const validated = judgedPart(setup);
  const folds = validates ? await heldOutOf(validated, recipe, job.strand(study.folds)) : [];
  const decided = await decide(setup, recipe.threshold, folds, run);

  const started = performance.now();
  const { predictor: fitted, details } = await learner.fit({ data: learning, settings, seed, purpose: 'final' }, run);
  const fit = (performance.now() - started) / 1000;
  const predictor = deciding(fitted, decided.costs);
  const tested = test && (await evaluate(predictor, test, study, run));
  const intervals =
    level === undefined
      ? undefined
      : await intervalsOf(setup, { folds, test: tested?.predicted ?? null }, [level], run);
  if (intervals?.length === 0)
    throw new InputError(
      `Intervals at this level need at least ${rowsNeededFor(level!)} held-out rows. Use a lower level or more rows.`,
    );
  if (modelPath !== null)
    await writeModel(modelPath, setup, { kind: recipe.kind, settings, predictor, intervals: intervals?.[0].rule }, run);
  return {
    study,
    notices: [
      ...(validates && validated !== setup
        ? [sampleNotice('Cross-validation used', validated.learning.rows.length, learning.rows.length)]
        : []),
      ...(details.notices ?? []),
    ],
    fittedRows: details.fittedRows,
    regression: details.regression,
    test: tested?.figures ?? null,
    decision: decisionOf(setup, recipe.threshold, decided, fitted.costs),
    intervals,
    timings: { fit, predict: tested?.seconds ?? 0 },
  };
}
