import { resolveRecipe } from '../../../src-main/engine/learners';
import { predict } from '../../../src-main/engine/model/predict';
import { datasetOf, inlineRun } from '../support';

export function fitLoess(data, given, run = inlineRun(), purpose = 'fold') {
  const { learner, settings } = resolveRecipe({ kind: 'loess', settings: given });
  return learner.fit({ data, settings, seed: 1, purpose }, run);
}

export function scoresOf({ predictor }, columns) {
  const { features, rows } = datasetOf(columns, columns[0]);
  return predict(predictor, features, rows);
}
