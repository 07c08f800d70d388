import { sequence, sharedCopy } from '../../memory';
import type { Predictor } from '../../model/model';
import { predict } from '../../model/predict';
import { Random } from '../../random';
import { defineTask, type TaskContext } from '../../run';
import { outputsOf, type Dataset, type Feature } from '../../table/dataset';
import { drawnRows } from '../../table/sample';
import { gather, type Block } from '../../table/table';

const MOST = { rows: 5000, cells: 2e6 };
/** A batch of made-up rows is large enough to fill the nodes of deep trees, and small enough to copy quickly. */
const BATCH = { rows: 16_384, cells: 1e6 };
const TIMING = { firstRows: 16, milliseconds: 15, longOnes: 3 };

/** Learning rows in memory and in random order, so that the first few are a sample too. */
export interface Sample {
  /** By feature. */
  columns: { levels: number; cells: Float64Array }[];
  targets: Float64Array;
  weights: Float64Array;
  outputs: number;
}

export function sampleOf(data: Dataset, seed: number): Sample {
  const random = new Random(seed, 'effects');
  const rows = drawnRows(data.rows, Math.min(MOST.rows, Math.ceil(MOST.cells / data.features.length)), random);
  const order = random.shuffle(sequence(rows.length));
  const read = (blocks: Block[]): Float64Array => {
    const cells = gather(blocks, rows);
    const shuffled = sharedCopy('f64', cells);
    for (let row = 0; row < rows.length; row++) shuffled[row] = cells[order[row]];
    return shuffled;
  };
  return {
    columns: data.features.map(({ levels, blocks }) => ({ levels, cells: read(blocks) })),
    targets: read(data.target),
    weights: data.weights ? read(data.weights) : new Float64Array(rows.length).fill(1),
    outputs: outputsOf(data),
  };
}

/** The cells that one feature is given, case by case. */
export interface Setting {
  feature: number;
  cells: ArrayLike<number>;
}

export type Scorer = (predictor: Predictor, settings: Setting[]) => Float64Array;

/**
 * Returns a function that predicts each of the sample's first `rows` in every case of some settings. Its answer is by
 * case, then row, then output. `cases` is the most that will be asked for at once.
 */
export function scorerOf({ columns, outputs }: Sample, rows: number, cases: number, context?: TaskContext): Scorer {
  const room = Math.min(BATCH.rows, BATCH.cells / columns.length);
  const perBatch = Math.max(1, Math.min(cases, Math.floor(room / rows)));
  const places = sequence(perBatch * rows);
  const repeated = columns.map(({ levels, cells }): Feature => {
    const block = new Float64Array(places.length);
    block.set(cells.subarray(0, rows));
    for (let filled = rows; filled < block.length; filled *= 2) block.copyWithin(filled, 0, filled);
    return { levels, blocks: [block] };
  });
  return (predictor, settings) => {
    const count = settings[0]?.cells.length ?? 1;
    const out = new Float64Array(count * rows * outputs);
    const features = [...repeated];
    for (let first = 0; first < count; first += perBatch) {
      const size = Math.min(perBatch, count - first);
      for (const { feature, cells } of settings) {
        const block = new Float64Array(size * rows);
        for (let own = 0; own < size; own++) block.fill(cells[first + own], own * rows, (own + 1) * rows);
        features[feature] = { levels: columns[feature].levels, blocks: [block] };
      }
      const part = out.subarray(first * rows * outputs, (first + size) * rows * outputs);
      predict(predictor, features, places.subarray(0, size * rows), part, context);
      context?.advance(0);
    }
    return out;
  };
}

/** About how many rows the model predicts in a second. It is a power of two, so that it seldom differs between runs. */
function paceOf(predictor: Predictor, { columns, targets }: Sample, context: TaskContext): number {
  const features = columns.map(({ levels, cells }): Feature => ({ levels, blocks: [cells] }));
  const timed = (count: number): number => {
    const rows = Int32Array.from({ length: count }, (_, row) => row % targets.length);
    const started = Date.now();
    predict(predictor, features, rows, undefined, context);
    return Date.now() - started;
  };
  // The first call also compiles the scorer.
  timed(1);
  // A pause of the thread, or the fixed cost of a call, can make any one timing slow, so the best of several counts.
  let [pace, longOnes] = [0, 0];
  for (let count = TIMING.firstRows; count <= BATCH.rows && longOnes < TIMING.longOnes; count *= 2) {
    const milliseconds = timed(count);
    pace = Math.max(pace, (1000 * count) / (milliseconds + 1));
    longOnes = milliseconds >= TIMING.milliseconds ? longOnes + 1 : 0;
  }
  return 2 ** Math.round(Math.log2(pace));
}

export const effectSampleTask = defineTask('effectSample', ({ data, seed }: { data: Dataset; seed: number }) =>
  sampleOf(data, seed),
);

export const effectPaceTask = defineTask('effectPace', (input: { predictor: Predictor; sample: Sample }, context) =>
  paceOf(input.predictor, input.sample, context),
);

/** The whole number nearest under `wanted` that is within the limits. */
export const within = (wanted: number, least: number, most: number): number =>
  Math.min(most, Math.max(least, Math.floor(wanted)));

export function weightedMean(valueAt: (row: number) => number, rows: number, weights: Float64Array): number {
  let [sum, total] = [0, 0];
  for (let row = 0; row < rows; row++) {
    sum += weights[row] * valueAt(row);
    total += weights[row];
  }
  return sum / total;
}
