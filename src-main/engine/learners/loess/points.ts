import { sequence, sharedArray } from '../../memory';
import { placeOn, type Axis } from '../../model/loess';
import { defineTask } from '../../run';
import type { Dataset } from '../../table/dataset';
import { sortedNumbers } from '../../table/sort';
import { gather } from '../../table/table';

/** The learning rows as a smoother takes them. */
export interface Cloud {
  axes: Axis[];
  /** In the order of the points. */
  rows: Int32Array;
  points: Float64Array;
  /** Their mean is 1. */
  weights: Float64Array;
}

function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

function deviationOf(values: Float64Array): number {
  if (values.length < 2 || values[0] === values.at(-1)) return 0;
  const mean = meanOf(values);
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (values[i] - mean) ** 2;
  return Math.sqrt(sum / (values.length - 1));
}

/** R's: the standard deviation without the highest and lowest tenth. With them, where nothing else varies. */
function trimmedDeviation(places: Float64Array): number {
  const sorted = sortedNumbers(places);
  const trimmed = Math.ceil(0.1 * sorted.length);
  return deviationOf(sorted.subarray(trimmed, sorted.length - trimmed)) || deviationOf(sorted) || 1;
}

/** An axis whose unit is the range of the cells. */
function axisOver(cells: Float64Array): Axis {
  let [low, high, sum, present] = [Infinity, -Infinity, 0, 0];
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (cell !== cell) continue;
    if (cell < low) low = cell;
    if (cell > high) high = cell;
    sum += cell;
    present++;
  }
  if (present === 0) return { fill: 0, low: 0, high: 0, unit: 1 };
  return { fill: Math.min(high, Math.max(low, sum / present)), low, high, unit: high - low || 1 };
}

function place(axis: Axis, cells: Float64Array, places: Float64Array): Float64Array {
  for (let i = 0; i < cells.length; i++) places[i] = placeOn(axis, cells[i]);
  return places;
}

/** Beyond this many rows, sorting them costs more than it saves. */
const MOST_SORTED = 20_000;

/** A lone predictor's rows in its order, in which a smoother finds neighbours at once. */
function inOrder({ features, rows }: Dataset): Int32Array {
  if (features.length > 1 || rows.length > MOST_SORTED) return rows;
  const cells = gather(features[0].blocks, rows);
  const places = place(axisOver(cells), cells, cells);
  const order = sequence(rows.length).sort((a, b) => places[a] - places[b]);
  for (let i = 0; i < order.length; i++) order[i] = rows[order[i]];
  return order;
}

export const cloudTask = defineTask('loess.cloud', (data: Dataset, context): Cloud => {
  const { features, target, weights } = data;
  const rows = inOrder(data);
  const count = rows.length;
  const points = sharedArray('f64', (features.length + 1) * count);
  const cells = new Float64Array(count);
  const axes = features.map(({ blocks }, feature) => {
    const axis = axisOver(gather(blocks, rows, cells));
    const places = points.subarray(feature * count, (feature + 1) * count);
    if (features.length > 1) axis.unit *= trimmedDeviation(place(axis, cells, places));
    place(axis, cells, places);
    return axis;
  });
  gather(target, rows, points.subarray(features.length * count));
  const own = sharedArray('f64', count).fill(1);
  if (weights) {
    const mean = meanOf(gather(weights, rows, own));
    for (let i = 0; i < count; i++) own[i] /= mean;
  }
  context.advance(1);
  return { axes, rows, points, weights: own };
});
