import { sharedArray } from '../memory';
import { defineTask, ranges, type Run, type TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import { combine } from './committee';
import { predictKnn } from './knn';
import { predictLinear } from './linear';
import { scoreLoess } from './loess';
import { treeSumsOf, type Committee, type Exponential, type Predictor, type TreeSum } from './model';
import { Router } from './router';
import { predictSvm } from './svm';
import { predictTrees } from './tree-sum';

/** A batch of this many rows stays in the second-level cache. Large trees want larger ones, to have rows in every node. */
const BATCH_ROWS = 2048;

/** The forms that read their own features. */
type Standalone = Exclude<Predictor, TreeSum | Committee | Exponential>;

/** Fills `out` for any number of rows. */
type Scorer<Form> = (
  predictor: Form,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array,
  context?: TaskContext,
) => void;

const SCORERS: { [Form in Standalone as Form['form']]: Scorer<Form> } = {
  knn: predictKnn,
  linear: predictLinear,
  loess: scoreLoess,
  svm: predictSvm,
};

/** The numbers that it predicts for a row. */
export function widthOf(predictor: Predictor): number {
  if (predictor.form === 'committee') return widthOf(predictor.members[0]);
  if (predictor.form === 'exponential') return 1;
  if (predictor.form === 'trees') return predictor.link === 'logistic' ? 2 : predictor.base.length;
  return (predictor as { outputs: number }).outputs;
}

export const fromLogarithm = ({ low, high, factor, shift }: Exponential, answer: number): number =>
  factor * Math.exp(Math.min(high, Math.max(low, answer))) - shift;

interface Batch {
  features: Feature[];
  rows: Int32Array;
  /** Loaded with the rows, where the model has trees. A committee's members share the columns that it has read. */
  router?: Router;
  context?: TaskContext;
}

function predictBatch(predictor: Predictor, batch: Batch, out: Float64Array): void {
  const { features, rows, router, context } = batch;
  const width = widthOf(predictor);
  if (predictor.form === 'trees') predictTrees(predictor, router!, width, out, context);
  else if (predictor.form === 'committee')
    combine(predictor, width, out, (member, answer) => predictBatch(predictor.members[member], batch, answer));
  else if (predictor.form === 'exponential') {
    predictBatch(predictor.inner, batch, out);
    for (let i = 0; i < out.length; i++) out[i] = fromLogarithm(predictor, out[i]);
  } else (SCORERS[(predictor as Standalone)['form']] as Scorer<Standalone>)(predictor, features, rows, out, context);
}

/** Row by row: the predicted number, or a probability for each class. */
export function predict(
  predictor: Predictor,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length * widthOf(predictor)),
  context?: TaskContext,
): Float64Array {
  const groves = treeSumsOf(predictor).at(0)?.groves;
  if (!groves) {
    predictBatch(predictor, { features, rows, context }, out);
    return out;
  }
  const width = widthOf(predictor);
  const splitsPerTree = groves.length && Math.ceil(groves[0].cuts.length / (groves[0].roots.length || 1));
  const router = new Router(features, Math.min(rows.length, Math.max(BATCH_ROWS, splitsPerTree)), width);
  for (const [start, end] of ranges(rows.length, rows.length / router.capacity)) {
    const batch = { features, rows: rows.subarray(start, end), router, context };
    router.load(batch.rows);
    predictBatch(predictor, batch, out.subarray(start * width, end * width));
  }
  return out;
}

export const predictTask = defineTask(
  'predict',
  (input: { predictor: Predictor; features: Feature[]; rows: Int32Array; out: Float64Array }, context) =>
    void predict(input.predictor, input.features, input.rows, input.out, context),
);

export async function predictOnThreads(
  predictor: Predictor,
  features: Feature[],
  rows: Int32Array,
  run: Run,
): Promise<Float64Array> {
  const width = widthOf(predictor);
  const out = sharedArray('f64', rows.length * width);
  const worthAThread = treeSumsOf(predictor).length > 0 ? BATCH_ROWS : BATCH_ROWS / 8;
  await Promise.all(
    ranges(rows.length, Math.min(run.threads, rows.length / worthAThread)).map(([start, end]) =>
      run.spawn(predictTask, {
        predictor,
        features,
        rows: rows.subarray(start, end),
        out: out.subarray(start * width, end * width),
      }),
    ),
  );
  return out;
}
