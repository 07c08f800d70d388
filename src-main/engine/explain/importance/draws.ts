import { predictedClass } from '$shared/predicted-class';
import { predict } from '../../model/predict';
import { sequence } from '../../memory';
import { defineTask, ranges, settle, type Run } from '../../run';
import type { Feature } from '../../table/dataset';
import { brierOf } from '../../validation/metrics';
import type { Plan } from './plan';

const BATCH = { rows: 2048, cells: 2e6 };
/** The longest that a task holds a thread, where one draw takes less. */
const STEP_SECONDS = 0.25;
/** An early guess at the pace is rough, so the draws made grow by at most this factor in a step. */
const GROWTH = 8;
const UNCHANGED = -1;

/** A row to score: a draw's item with the donor's cell for the feature at this place in `used`, or `UNCHANGED`. */
type Trial = [draw: number, place: number];

/** A cell that equals the donor's changes nothing, which spares most of the work on pixels and common levels. */
function trialsOf({ used, items, cells, donors }: Plan, start: number, end: number): Trial[] {
  const trials: Trial[] = [];
  for (let draw = start; draw < end; draw++) {
    trials.push([draw, UNCHANGED]);
    used.forEach((feature, place) => {
      if (!Object.is(cells[feature * items + (draw % items)], cells[feature * items + donors[draw]]))
        trials.push([draw, place]);
    });
  }
  return trials;
}

/** Lays the trials out as a table in `room`. */
function featuresOf({ levels, used, items, cells, donors }: Plan, trials: Trial[], room: Float64Array): Feature[] {
  const count = trials.length;
  const itemOf = Int32Array.from(trials, ([draw]) => draw % items);
  for (const feature of used)
    for (let row = 0; row < count; row++) room[feature * count + row] = cells[feature * items + itemOf[row]];
  trials.forEach(([draw, place], row) => {
    if (place !== UNCHANGED) room[used[place] * count + row] = cells[used[place] * items + donors[draw]];
  });
  // The features that the model does not use may hold anything, but a level has to be one of theirs.
  const zeros = new Float64Array(count);
  const features = levels.map((own) => ({ levels: own, blocks: [zeros as Float64Array] }));
  for (const feature of used) features[feature].blocks = [room.subarray(feature * count, (feature + 1) * count)];
  return features;
}

function lossesOf({ classes, costs }: Plan, predictions: Float64Array, row: number, actual: number): [number, number] {
  if (!classes) return [(predictions[row] - actual) ** 2, Math.abs(predictions[row] - actual)];
  return [brierOf(predictions, row, classes, actual), +(predictedClass(predictions, row, classes, costs) !== actual)];
}

export const drawsTask = defineTask(
  'importance.draws',
  ({ plan, start, end }: { plan: Plan; start: number; end: number }, context): void => {
    const { predictor, levels, items, target, donors, rises } = plan;
    const trials = trialsOf(plan, start, end);
    const capacity = Math.min(trials.length, BATCH.rows, Math.ceil(BATCH.cells / levels.length));
    const room = new Float64Array(capacity * levels.length);
    const rows = sequence(capacity);
    let before = [0, 0];
    for (let first = 0; first < trials.length; first += capacity) {
      const batch = trials.slice(first, first + capacity);
      const features = featuresOf(plan, batch, room);
      const predictions = predict(predictor, features, rows.subarray(0, batch.length), undefined, context);
      batch.forEach(([draw, place], row) => {
        const losses = lossesOf(plan, predictions, row, target[draw % items]);
        if (place === UNCHANGED) return void (before = losses);
        rises.squared[place * donors.length + draw] = losses[0] - before[0];
        rises.plain[place * donors.length + draw] = losses[1] - before[1];
      });
      context.advance(0);
    }
  },
);

export interface Progress {
  plan: Plan;
  /** The number made, from the first. */
  draws: number;
  secondsPerDraw: number;
}

/** Makes further draws for about that long, and a few at least. The clock decides how many, never what they give. */
export async function drawFor(seconds: number, progress: Progress, run: Run): Promise<void> {
  const { plan } = progress;
  const deadline = Date.now() + 1000 * seconds;
  while (progress.draws < plan.donors.length) {
    const [first, started] = [progress.draws, Date.now()];
    const left = (deadline - started) / 1000;
    if (first > 0 && left <= 0) return;
    const affordable = Math.min(GROWTH * first, Math.min(left, STEP_SECONDS) / progress.secondsPerDraw);
    const count = Math.min(plan.donors.length - first, Math.max(run.threads, Math.floor(affordable)));
    await settle(
      ranges(count, run.threads).map(([start, end]) =>
        run.spawn(drawsTask, { plan, start: first + start, end: first + end }, 'urgent'),
      ),
    );
    // Another job may have made the same draws meanwhile, with the same results.
    progress.draws = Math.max(progress.draws, first + count);
    progress.secondsPerDraw = (Date.now() - started + 1) / 1000 / count;
  }
}
