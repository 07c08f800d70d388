import { sharedArray } from '../memory';
import { defineTask, ranges, type Run, type TaskContext } from '../run';
import type { Feature } from '../table/dataset';
import { gather } from '../table/table';
import { MISSING, SPLIT_WORDS, wayOfLevel, type Trees } from '../trees/tree';
import type { Predictor } from './model';

/** Rows scored together: enough that a large tree is worth fetching into the cache, few enough to stay there too. */
const BATCH_ROWS = 4096;

const outputsOf = ({ base, link }: Predictor): number => (link === 'logistic' ? 2 : base.length);

/** Adds the grove's leaves to the scores of `count` rows. `cells` holds BATCH_ROWS places for each feature. */
function addLeaves(
  grove: Trees,
  leafWidth: number,
  cells: Float64Array,
  count: number,
  scores: Float64Array,
  width: number,
): void {
  const { roots, splits, cuts, ways, values } = grove;
  for (let tree = 0; tree < roots.length; tree++) {
    const firstScore = (tree * leafWidth) % width;
    for (let row = 0; row < count; row++) {
      let link = roots[tree];
      while (link >= 0) {
        const question = splits[SPLIT_WORDS * link];
        const cell = cells[(question >> 1) * BATCH_ROWS + row];
        const way = cell !== cell ? MISSING : question & 1 ? wayOfLevel(ways, cuts[link], cell) : +(cell > cuts[link]);
        link = splits[SPLIT_WORDS * link + 1 + way];
      }
      for (let k = 0; k < leafWidth; k++) scores[row * width + firstScore + k] += values[~link + k];
    }
  }
}

function applyLink({ base, scale, link }: Predictor, scores: Float64Array, count: number, out: Float64Array): void {
  const width = base.length;
  for (let i = 0; i < count * width; i++) scores[i] = base[i % width] + scale * scores[i];
  if (link === 'identity') return out.set(scores.subarray(0, count * width));
  for (let row = 0; row < count; row++) {
    if (link === 'logistic') {
      out[2 * row] = 1 / (1 + Math.exp(scores[row]));
      out[2 * row + 1] = 1 / (1 + Math.exp(-scores[row]));
      continue;
    }
    const start = row * width;
    let top = -Infinity;
    let total = 0;
    for (let k = start; k < start + width; k++) top = Math.max(top, scores[k]);
    for (let k = start; k < start + width; k++) total += out[k] = Math.exp(scores[k] - top);
    for (let k = start; k < start + width; k++) out[k] /= total;
  }
}

/** Row by row: the predicted number, or a probability for each class. */
export function predict(
  predictor: Predictor,
  features: Feature[],
  rows: Int32Array,
  out: Float64Array = new Float64Array(rows.length * outputsOf(predictor)),
  context?: TaskContext,
): Float64Array {
  const cells = new Float64Array(features.length * BATCH_ROWS);
  const scores = new Float64Array(BATCH_ROWS * predictor.base.length);
  for (let start = 0; start < rows.length; start += BATCH_ROWS) {
    const batch = rows.subarray(start, start + BATCH_ROWS);
    features.forEach(({ blocks }, feature) => gather(blocks, batch, cells.subarray(feature * BATCH_ROWS)));
    scores.fill(0);
    for (const grove of predictor.groves) {
      addLeaves(grove, predictor.leafWidth, cells, batch.length, scores, predictor.base.length);
      context?.advance(0);
    }
    applyLink(predictor, scores, batch.length, out.subarray(start * outputsOf(predictor)));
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

/** The class with the highest probability; the first of them on a tie. */
export function predictedClass(probabilities: Float64Array, row: number, classes: number): number {
  let best = 0;
  for (let k = 1; k < classes; k++)
    if (probabilities[row * classes + k] > probabilities[row * classes + best]) best = k;
  return best;
}
