import { encode } from '../prepare/encode';
import type { Preparation } from '../prepare/preparation';
import type { Feature } from '../table/dataset';

export type Distance = 'euclidean' | 'manhattan' | 'correlation';

/** How rows become points, and how those are compared. */
export interface Geometry {
  preparation: Preparation;
  distance: Distance;
}

/**
 * Centres a point on its own mean and gives it length 1, so that a squared distance is twice one minus the correlation.
 * A point whose cells are all equal is put at a right angle to all others, as if it had no correlation with them.
 */
function normalise(point: Float64Array): void {
  const first = point[0];
  let [mean, largest, squares] = [0, 0, 0];
  for (let i = 0; i < point.length; i++) mean += (point[i] -= first) / point.length;
  for (let i = 0; i < point.length; i++) largest = Math.max(largest, Math.abs((point[i] -= mean)));
  if (!(largest > 0 && largest < Infinity)) return void point.fill(1 / Math.sqrt(point.length));
  for (let i = 0; i < point.length; i++) squares += (point[i] /= largest) ** 2;
  const length = Math.sqrt(squares);
  for (let i = 0; i < point.length; i++) point[i] /= length;
}

/** Row by row, at the start of `room`. */
export function pointsOf(
  { preparation, distance }: Geometry,
  features: Feature[],
  rows: Int32Array,
  room: Float64Array = new Float64Array(rows.length * preparation.width),
): Float64Array {
  const { width } = preparation;
  const points = encode(preparation, features, rows, room.subarray(0, rows.length * width), 'byRow');
  if (distance === 'correlation')
    for (let at = 0; at < points.length; at += width) normalise(points.subarray(at, at + width));
  return points;
}

/** Hands over the points of `rows` in batches of about `cells` cells, which overwrite each other. */
export function inBatches(
  geometry: Geometry,
  features: Feature[],
  rows: Int32Array,
  cells: number,
  use: (points: Float64Array, first: number) => void,
): void {
  const { width } = geometry.preparation;
  const size = Math.min(rows.length, Math.ceil(cells / width));
  const room = new Float64Array(size * width);
  for (let first = 0; first < rows.length; first += size)
    use(pointsOf(geometry, features, rows.subarray(first, first + size), room), first);
}

/** From the sum of gaps that a search compares. */
export const distanceOf = (distance: Distance, sum: number): number =>
  distance === 'euclidean' ? Math.sqrt(sum) : distance === 'correlation' ? sum / 2 : sum;
