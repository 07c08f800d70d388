import { scramble } from '../random';

/** Of points that are equally far, the lower rank is nearer. It is a hash, so that a table sorted by class favours none. */
export const rankOf = (point: number): number => scramble(point + 1);

/** The `k` nearest points that have been offered: a heap with the furthest on top, until it is sorted. */
export class Nearest {
  readonly points: Int32Array;
  readonly distances: Float64Array;

  constructor(readonly k: number) {
    this.points = new Int32Array(k);
    this.distances = new Float64Array(k);
  }

  /** A point that is further than this cannot get in. */
  get limit(): number {
    return this.distances[0];
  }

  clear(): void {
    for (let place = 0; place < this.k; place++) {
      this.points[place] = -1;
      this.distances[place] = Infinity;
    }
  }

  /** Tells whether the point got in. */
  offer(point: number, distance: number): boolean {
    if (!this.isBeyond(0, point, distance)) return false;
    this.sink(point, distance, this.k);
    return true;
  }

  /** Nearest first. */
  sort(): void {
    const { points, distances } = this;
    for (let last = this.k - 1; last > 0; last--) {
      const point = points[last];
      const distance = distances[last];
      points[last] = points[0];
      distances[last] = distances[0];
      this.sink(point, distance, last);
    }
  }

  /** An empty place lies beyond even a point whose distance has overflowed. */
  private isBeyond(place: number, point: number, distance: number): boolean {
    if (this.distances[place] !== distance) return this.distances[place] > distance;
    return point >= 0 && (this.points[place] < 0 || rankOf(this.points[place]) > rankOf(point));
  }

  /** Puts a point in place of the top, among the first `size` places. */
  private sink(point: number, distance: number, size: number): void {
    const { points, distances } = this;
    let place = 0;
    for (let child = 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && this.isBeyond(child + 1, points[child], distances[child])) child++;
      if (!this.isBeyond(child, point, distance)) break;
      points[place] = points[child];
      distances[place] = distances[child];
      place = child;
    }
    points[place] = point;
    distances[place] = distance;
  }
}
