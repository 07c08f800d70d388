import type { Figures } from '$shared/results';
import type { Predictor } from '../model/model';
import { predictOnThreads } from '../model/predict';
import { defineTask, type Run } from '../run';
import type { Dataset } from '../table/dataset';
import { gather, type Block } from '../table/table';
import { crossValidated, figuresOf } from './metrics';

export interface Predicted {
  rows: Int32Array;
  predictions: Float64Array;
}

interface Truth {
  target: Block[];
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

export const figuresTask = defineTask('figures', ({ target, classes, ...predicted }: Truth & Predicted) =>
  figuresOf(gather(target, predicted.rows), forAllClasses(predicted, classes), classes),
);

export const foldFiguresTask = defineTask('foldFigures', ({ target, classes, folds }: Truth & { folds: Predicted[] }) =>
  crossValidated(
    folds.map((fold) => ({ actual: gather(target, fold.rows), predictions: forAllClasses(fold, classes) })),
    classes,
  ),
);

/** Also tells the wall seconds that scoring took. */
export async function evaluate(
  predictor: Predictor,
  { features, target, rows }: Dataset,
  classes: number,
  run: Run,
): Promise<{ figures: Figures; seconds: number }> {
  const started = Date.now();
  const predictions = await predictOnThreads(predictor, features, rows, run);
  const seconds = (Date.now() - started) / 1000;
  return { figures: await run.spawn(figuresTask, { target, classes, rows, predictions }), seconds };
}
