import type { Estimate } from '$shared/results';
import type { Linear } from '../../model/linear';
import { prepare } from '../../prepare';
import { outputsOf, type Dataset } from '../../table/dataset';
import { foldsWithin } from '../../validation/folds';
import { roughWidth, type Learner } from '../learner';
import { choose, crossValidate, foldsTask, foldTask } from './cross-validation';
import { describe } from './describe';
import { matrixTask, sharedMatrix } from './design';
import { pathTask, penaltiesTask } from './path';
import { familyOf, preparationFor, scoresOf, type Settings } from './problem';
import { MOST_BLOCK_CELLS } from './workspace';

const LINKS = { gaussian: 'identity', binomial: 'logistic', multinomial: 'softmax' } as const;

/** Rows times columns times scores, from which five folds are as sure as ten. */
const LARGE_WORK = 2e7;
/** And from which the end of the path is worth leaving out. */
const HURRIED_WORK = 1e6;

const workOf = (data: Dataset): number =>
  data.rows.length * scoresOf(data) * data.features.reduce((sum, { levels }) => sum + (levels || 1), 0);

/** None where the penalty is given, or there are too few rows to hold any out. */
function foldsFor(data: Dataset, { penalty, folds }: Settings): number {
  if (penalty !== 'auto' || data.rows.length < 3) return 0;
  return foldsWithin(data, folds !== 'auto' ? folds : workOf(data) > LARGE_WORK && data.rows.length >= 5000 ? 5 : 10);
}

/** Ridge, lasso and their mixtures (Friedman, Hastie and Tibshirani, 2010), along a path of penalties. */
export const elasticNet: Learner<Settings> = {
  tasks: [matrixTask, penaltiesTask, foldsTask, foldTask, pathTask],
  cost: (data, settings) => (0.005 + workOf(data) * (data.classes ? 1e-7 : 3e-8)) * (1 + foldsFor(data, settings)),
  // One matrix in single precision, and on each thread a copy with the curvatures of its rows and columns.
  need(data) {
    const [width, scores] = [roughWidth(data), scoresOf(data)];
    return (rows, threads) =>
      rows * (4 * width + 16) +
      threads *
        (rows * (4 * width + 8 * scores + 48) +
          8 * Math.min(MOST_BLOCK_CELLS, scores * Math.min(width, 3 * rows) ** 2));
  },
  async fit(request, run) {
    const { data, settings, seed, purpose } = request;
    const folds = foldsFor(data, settings);
    const share = 1 / (folds + 1);
    const preparation = await prepare(data, preparationFor(settings), run);
    const matrix = await sharedMatrix(data, preparation, settings.logColumns !== 'none', run);
    // Thousands of features are slow to hand to a thread.
    const bare = { ...data, features: [] };
    const source = { data: matrix ? bare : data, settings, matrix };
    const whole = { ...source, ...(!matrix && { preparation }) };
    const [grid, foldOf] = await Promise.all([
      run.spawn(penaltiesTask, { ...whole, width: preparation.width }),
      folds ? run.spawn(foldsTask, { data: bare, folds, seed }) : null,
    ]);
    let penalties = grid;
    let losses: Estimate[] = [];
    let chosen = 0;
    const { penalty } = settings;
    if (foldOf) {
      losses = await crossValidate(
        { ...source, hurried: workOf(data) >= HURRIED_WORK, penalties, foldOf, folds, share: 1 - share },
        run,
      );
      penalties = penalties.slice(0, losses.length);
      chosen = choose(losses, settings.rule);
    } else if (penalty !== 'auto') {
      penalties = [...new Set([...penalties, penalty])].sort((a, b) => b - a);
      chosen = penalties.indexOf(penalty);
    }
    const drawn = purpose !== 'fold';
    const path = await run.spawn(pathTask, { ...whole, penalties, least: chosen + 1, share, drawn });
    const predictor: Linear = {
      form: 'linear',
      preparation,
      outputs: outputsOf(data),
      link: LINKS[familyOf(data)],
      intercepts: path.intercepts,
      coefficients: path.coefficients,
    };
    const search = { penalties, chosen, losses, folds, rule: settings.rule };
    return { predictor, details: drawn ? describe(predictor, path, search, request) : { facts: [] } };
  },
};
