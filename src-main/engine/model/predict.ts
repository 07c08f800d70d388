import { sharedArray } from '../memory';
import { defineTask, ranges, type Run, type TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import type { Trees } from '../trees/tree';
import { combine } from './committee';
import { treeSumsOf, type Predictor, type TreeSum } from './model';
import { Router, type Arrival } from './router';

/** A batch of this many rows stays in the second-level cache. Large trees want larger ones, to have rows in every node. */
const BATCH_ROWS = 2048;

function outputsOf(predictor: Predictor): number {
  if (predictor.form === 'committee') return outputsOf(predictor.members[0]);
  return predictor.link === 'logistic' ? 2 : predictor.base.length;
}

function addLeaves(router: Router, grove: Trees, { leafWidth, base }: TreeSum, context?: TaskContext): void {
  const { roots, values } = grove;
  let firstScore = 0;
  const arrive: Arrival = (leaf, list, count) => {
    for (let k = 0; k < leafWidth; k++)
      if (values[~leaf + k] !== 0) router.add(list, count, firstScore + k, values[~leaf + k]);
  };
  for (let tree = 0; tree < roots.length; tree++) {
    firstScore = (tree * leafWidth) % base.length;
    router.route(grove, tree, arrive);
    context?.advance(0);
  }
}

function applyLink(
  { base, scale, link }: TreeSum,
  { scores, capacity }: Router,
  count: number,
  out: Float64Array,
): void {
  const width = base.length;
  for (let row = 0; row < count; row++) {
    if (link === 'logistic') {
      const score = base[0] + scale * scores[row];
      const odds = Math.exp(-Math.abs(score));
      const likelier = +(score > 0);
      out[2 * row + likelier] = 1 / (1 + odds);
      out[2 * row + 1 - likelier] = odds / (1 + odds);
      continue;
    }
    const start = row * width;
    let top = -Infinity;
    for (let k = 0; k < width; k++)
      top = Math.max(top, (out[start + k] = base[k] + scale * scores[k * capacity + row]));
    if (link === 'log') out[start] = Math.exp(top);
    if (link !== 'softmax') continue;
    let total = 0;
    for (let k = start; k < start + width; k++) total += out[k] = Math.exp(out[k] - top);
    for (let k = start; k < start + width; k++) out[k] /= total;
  }
}

/** Predicts the batch that the router has loaded. A committee's members share the columns that it has read. */
function predictBatch(predictor: Predictor, router: Router, out: Float64Array, context?: TaskContext): void {
  const width = outputsOf(predictor);
  if (predictor.form === 'committee')
    return combine(predictor, width, out, (member, answer) =>
      predictBatch(predictor.members[member], router, answer, context),
    );
  for (const grove of predictor.groves) addLeaves(router, grove, predictor, context);
  applyLink(predictor, router, out.length / width, out);
  router.scores.fill(0);
}

/** Row by row: the predicted number, or a probability for each class. */
export function predict(
  predictor: Predictor,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length * outputsOf(predictor)),
  context?: TaskContext,
): Float64Array {
  const [{ groves }] = treeSumsOf(predictor);
  const width = outputsOf(predictor);
  const splitsPerTree = groves.length && Math.ceil(groves[0].cuts.length / (groves[0].roots.length || 1));
  const router = new Router(features, Math.min(rows.length, Math.max(BATCH_ROWS, splitsPerTree)), width);
  for (const [start, end] of ranges(rows.length, rows.length / router.capacity)) {
    router.load(rows.subarray(start, end));
    predictBatch(predictor, router, out.subarray(start * width, end * width), context);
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
  const width = outputsOf(predictor);
  const out = sharedArray('f64', rows.length * width);
  await Promise.all(
    ranges(rows.length, Math.min(run.threads, rows.length / BATCH_ROWS)).map(([start, end]) =>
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
