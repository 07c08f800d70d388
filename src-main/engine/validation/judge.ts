import { hasTwoClasses, type Threshold } from '$shared/decisions';
import { INTERVAL_LEVELS } from '$shared/intervals';
import type { Figures, Judgement } from '$shared/results';
import { decide, deciding, decisionOf } from '../decisions/decide';
import { intervalsOf } from '../decisions/intervals';
import { thresholdCountsTask } from '../decisions/threshold';
import type { Run } from '../run';
import type { Dataset } from '../table/dataset';
import { figuresTask, foldFiguresTask, truthOf, type Predicted } from './evaluate';
import type { Setup } from './study';

/** All that a model's figures are made from. */
export interface Predictions {
  learning: Predicted;
  /** By split. An edited tree has none. */
  folds: Predicted[];
  test: Predicted | null;
}

/** Turns predictions into figures, under the study's costs and the model's threshold. It fits and scores nothing. */
export async function judge(
  setup: Setup,
  asked: Threshold | undefined,
  predictions: Predictions,
  run: Run,
): Promise<Judgement> {
  const { learning, test, study } = setup;
  const { target, weights } = learning;
  const decided = await decide(setup, asked, predictions.folds, run);
  const { folds, costs } = decided;
  const figuresOn = (data: Dataset, predicted: Predicted): Promise<Figures> =>
    run.spawn(figuresTask, { ...truthOf(data, study), ...deciding(predicted, costs) }, 'urgent');
  const validated = folds.length > 0;

  const [onLearning, onTest, heldOut, counts, intervals] = await Promise.all([
    figuresOn(learning, predictions.learning),
    test && figuresOn(test, predictions.test!),
    validated ? run.spawn(foldFiguresTask, { ...truthOf(learning, study), folds }, 'urgent') : { cv: null, splits: [] },
    validated && hasTwoClasses(study) && run.spawn(thresholdCountsTask, { target, weights, folds }, 'urgent'),
    validated && study.task === 'regression' && intervalsOf(setup, predictions, INTERVAL_LEVELS, run),
  ]);
  const decision = { ...decisionOf(setup, asked, decided, predictions.learning.costs), ...(counts && { counts }) };
  return { learning: onLearning, test: onTest, ...heldOut, decision, ...(intervals && { intervals }) };
}
