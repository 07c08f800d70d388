import { predictedClass } from '$shared/predicted-class';
import type { Estimate } from '$shared/results';
import { sharedArray } from '../../memory';
import { searchRows, vote, type Knn } from '../../model/knn';
import type { Nearest } from '../../neighbours/nearest';
import { defineTask, partOf, ranges, settle, type Run } from '../../run';
import type { Feature } from '../../table/dataset';
import { meanOf, rootOf, shareOf } from '../../validation/metrics';
import type { Subsample } from '../forest/sample';
import { leaveOut, leaveOutSelf } from './others';

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 9, 11, 15, 19, 25, 33, 45, 59, 77, 99];
/** The counts that are tried first where a search is dear, and the last of them at which the best may lie for that to do. */
const FIRST_TRY = { most: 15, best: 7 };
const ROWS_FOR_A_THREAD = 500;

/**
 * A row with up to this many twins is left out together with them, since they may be copies of one record, which would
 * make one neighbour look perfect. More of them are a common combination of values, which new rows will have too.
 */
const MOST_TWINS = 4;

/** The values of k to try among `rows` rows. One that is set comes last, and the smaller ones come free with it. */
export function countsToTry(k: number | 'auto', rows: number): number[] {
  return k === 'auto' ? COUNTS.filter((count) => count < rows) : [...COUNTS.filter((count) => count < k), k];
}

/** A model, and the places in the sample of the rows that it is to predict. */
export interface Judge {
  model: Knn;
  places: Int32Array;
  /** Whether those rows are among its own, and so have to be left out of their neighbours. */
  hasRows: boolean;
}

interface Trial extends Judge {
  features: Feature[];
  sample: Subsample;
  counts: number[];
  /** For each count, by place in the sample: whether it was misclassified, or its squared error. */
  losses: Float64Array[];
}

function leaveOutTwins(nearest: Nearest, point: number): number {
  let equal = 0;
  while (equal < nearest.k && nearest.distances[equal] === 0) equal++;
  return equal > 1 && equal <= 1 + MOST_TWINS && equal < nearest.k
    ? leaveOut(nearest, 0, equal)
    : leaveOutSelf(nearest, point);
}

const trialTask = defineTask(
  'knn.trial',
  ({ model, places, hasRows, features, sample, counts, losses }: Trial, context) => {
    const answer = new Float64Array(model.outputs);
    function judge(query: number, nearest: Nearest): void {
      const place = places[query];
      const left = hasRows ? leaveOutTwins(nearest, sample.places[place]) : nearest.k;
      const actual = sample.target[place];
      for (let i = 0; i < counts.length; i++) {
        vote(model, nearest, Math.min(counts[i], left), answer, 0);
        losses[i][place] = model.classify
          ? +(predictedClass(answer, 0, model.outputs) !== actual)
          : (answer[0] - actual) ** 2;
      }
      context.advance(1 / sample.rows.length);
    }
    const rows = places.map((place) => sample.rows[place]);
    searchRows(model, features, rows, counts.at(-1)! + 1 + MOST_TWINS, judge);
  },
);

export const TUNING_TASKS = [trialTask];

/** For each count, the error or RMSE of predicting the sampled rows from the others. One search serves every count. */
export async function leaveOneOut(
  judges: Judge[],
  features: Feature[],
  sample: Subsample,
  counts: number[],
  run: Run,
): Promise<{ at: number; loss: Estimate }[]> {
  const { length } = sample.rows;
  const losses = counts.map(() => sharedArray('f64', length));
  await settle(
    judges.flatMap(({ places, ...judge }) =>
      ranges(places.length, Math.min(run.threads, places.length / ROWS_FOR_A_THREAD)).map(([start, end]) =>
        run.spawn(trialTask, { ...judge, places: places.slice(start, end), features, sample, counts, losses }),
      ),
    ),
  );
  return counts.map((at, i) => ({
    at,
    loss: sample.classes ? shareOf(losses[i], sample.weights) : rootOf(meanOf(losses[i], sample.weights)),
  }));
}

/** Leaves out the larger counts if the loss is already rising among the smaller ones. */
export const leaveOneOutSparingly: typeof leaveOneOut = async (judges, features, sample, counts, run) => {
  const few = counts.filter((count) => count <= FIRST_TRY.most);
  const points = await leaveOneOut(judges, features, sample, few, run);
  const best = points.reduce((best, point) => (point.loss.value <= best.loss.value ? point : best));
  return best.at <= FIRST_TRY.best ? points : leaveOneOut(judges, features, sample, counts, partOf(run, 0));
};
