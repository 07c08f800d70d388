import type { Figures, Study } from '$shared/results';
import type { Predictor } from '../model/model';
import { predictOnThreads } from '../model/predict';
import { defineTask, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { gather } from '../table/table';
import { groupsOf, overlapOf } from './figures/dependence';
import { crossValidated, figuresOf, type Scored } from './metrics';

export interface Predicted {
  rows: Int32Array;
  predictions: Float64Array;
  /** Of the model that made them. */
  costs?: number[][];
}

/** What predictions are judged against. */
interface Truth extends Pick<Dataset, 'target' | 'weights' | 'grouping'> {
  /** Of the whole study. A model has probabilities only for the first of them where the test file brings more. */
  classes: number;
  /** The study's costs. */
  prices?: number[][];
}

export const truthOf = ({ target, weights, grouping }: Dataset, study: Pick<Study, 'classes' | 'costs'>): Truth => ({
  target,
  weights,
  grouping,
  classes: study.classes.length,
  prices: study.costs,
});

function forAllClasses({ rows, predictions }: Predicted, classes: number): Float64Array {
  const width = predictions.length / rows.length;
  if (width >= classes) return predictions;
  const widened = new Float64Array(rows.length * classes);
  for (let row = 0; row < rows.length; row++)
    widened.set(predictions.subarray(row * width, (row + 1) * width), row * classes);
  return widened;
}

function scored({ target, weights, grouping, classes, prices }: Truth, sets: Predicted[]): Scored[] {
  const groups =
    grouping &&
    groupsOf(
      grouping,
      sets.map(({ rows }) => rows),
    );
  return sets.map((predicted, set) => ({
    actual: gather(target, predicted.rows),
    predictions: forAllClasses(predicted, classes),
    weights: weights && gather(weights, predicted.rows),
    groups: groups?.[set],
    costs: predicted.costs,
    prices,
  }));
}

export const figuresTask = defineTask('figures', (input: Truth & Predicted) => {
  const [{ actual, predictions, ...judging }] = scored(input, [input]);
  return figuresOf(actual, predictions, input.classes, judging);
});

export const foldFiguresTask = defineTask('foldFigures', ({ folds, ...truth }: Truth & { folds: Predicted[] }) =>
  crossValidated(scored(truth, folds), truth.classes, overlapOf(folds.map(({ rows }) => rows))),
);

/** Also tells the wall seconds that scoring took. */
export async function evaluate(
  predictor: Predictor,
  data: Dataset,
  study: Study,
  run: Run,
): Promise<{ figures: Figures; seconds: number; predicted: Predicted }> {
  const { features, rows } = data;
  const started = Date.now();
  const predictions = await predictOnThreads(predictor, features, rows, run);
  const seconds = (Date.now() - started) / 1000;
  const predicted = { rows, predictions, costs: predictor.costs };
  return { figures: await run.spawn(figuresTask, { ...truthOf(data, study), ...predicted }), seconds, predicted };
}
