import type { Neighbours } from '$shared/neighbours';
import { searchRows, vote, type Knn } from '../../model/knn';
import type { Nearest } from '../../neighbours/nearest';
import { distanceOf } from '../../neighbours/points';
import { defineTask } from '../../run';
import type { Dataset } from '../../table/dataset';

/** Takes `count` neighbours out of the list, from `place` on, and returns how many are left. */
export function leaveOut({ points, distances, k }: Nearest, place: number, count: number): number {
  points.copyWithin(place, place + count);
  distances.copyWithin(place, place + count);
  return k - count;
}

/** Leaves out a learning row's own point. Among many equal points it may not be listed at all. */
export function leaveOutSelf(nearest: Nearest, point: number): number {
  const place = nearest.points.indexOf(point);
  return leaveOut(nearest, place < 0 ? nearest.k - 1 : place, 1);
}

/** The other learning rows that are nearest to any row of the table, and what they predict. */
export const othersTask = defineTask(
  'knn.others',
  ({ model, data, row }: { model: Knn; data: Pick<Dataset, 'features' | 'rows'>; row: number }, context) => {
    const own = data.rows.indexOf(row);
    const prediction = new Float64Array(model.outputs);
    const rows: Neighbours['rows'] = [];
    const list = (_: number, nearest: Nearest): void => {
      const count = own < 0 ? nearest.k : leaveOutSelf(nearest, own);
      vote(model, nearest, count, prediction, 0);
      for (let place = 0; place < count; place++)
        rows.push({
          row: data.rows[nearest.points[place]],
          measure: distanceOf(model.distance, nearest.distances[place]),
        });
    };
    searchRows(model, data.features, Int32Array.of(row), model.k + +(own >= 0), list, context);
    return { rows, prediction: [...prediction] };
  },
);
