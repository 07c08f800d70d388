import type { Figures } from '$shared/results';
import type { Predictor } from '../model/model';
import { predictOnThreads } from '../model/predict';
import { defineTask, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { gather, type Block } from '../table/table';
import { crossValidated, figuresOf, type Scored } from './metrics';

export interface Predicted {
  rows: Int32Array;
  predictions: Float64Array;
  /** Of the model that made them. */
  costs?: number[][];
}

interface Truth {
  target: Block[];
  weights?: Block[];
  /** Of the whole study. A model has probabilities only for the first of them where the test file brings more. */
  classes: number;
}

function forAllClasses({ rows, predictions }: Predicted, classes: number): Float64Array {
  const width = predictions.length / rows.length;
  if (width >= classes) return predictions;
  const widened = new Float64Array(rows.length * classes);
  for (let row = 0; row < rows.length; row++)
    widened.set(predictions.subarray(row * width, (row + 1) * width), row * classes);
  return widened;
}

const scored = ({ target, weights, classes }: Truth, predicted: Predicted): Scored => ({
  actual: gather(target, predicted.rows),
  predictions: forAllClasses(predicted, classes),
  weights: weights && gather(weights, predicted.rows),
  costs: predicted.costs,
});

export const figuresTask = defineTask('figures', (input: Truth & Predicted) => {
  const { actual, predictions, ...judging } = scored(input, input);
  return figuresOf(actual, predictions, input.classes, judging);
});

export const foldFiguresTask = defineTask('foldFigures', ({ folds, ...truth }: Truth & { folds: Predicted[] }) =>
  crossValidated(
    folds.map((fold) => scored(truth, fold)),
    truth.classes,
  ),
);

/** Also tells the wall seconds that scoring took. */
export async function evaluate(
  predictor: Predictor,
  { features, target, weights, rows }: Dataset,
  classes: number,
  run: Run,
): Promise<{ figures: Figures; seconds: number; predicted: Predicted }> {
  const started = Date.now();
  const predictions = await predictOnThreads(predictor, features, rows, run);
  const seconds = (Date.now() - started) / 1000;
  const predicted = { rows, predictions, costs: predictor.costs };
  return { figures: await run.spawn(figuresTask, { target, weights, classes, ...predicted }), seconds, predicted };
}
