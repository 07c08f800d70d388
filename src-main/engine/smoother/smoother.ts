import { layOut, newMemory, type Address } from '../kernels/arena';
import { BLOCK_BYTES, loessKernels, SUMS_WIDTH, type LoessKernels } from '../kernels/loess';
import { factor, termCount, type Polynomial } from './local-fit';

/** All that a local regression needs. */
export interface Neighbourhoods extends Polynomial {
  span: number;
  /** Column by column: the rows' places along each axis, then their targets. */
  points: Float64Array;
  /** By row. Some are above zero. */
  weights: Float64Array;
}

const LEAST_BYTES = 2 ** 24;
/** A squared radius that takes in only the points that coincide with the centre. */
const LEAST_REACH = 1e-30;

/** Each thread has one memory for smoothing, so only its newest smoother works. */
let own: { cells: Float64Array; kernels: LoessKernels } | undefined;

/** As in R, whose allowance keeps 0.29 of 100 rows from being 28. */
export const neighbourCount = (span: number, rows: number): number =>
  Math.max(1, Math.min(rows, Math.floor(rows * span + 1e-5)));

/** The first of 0 … end - 1 that has passed, or else `end`. All that follow it have passed too. */
function firstThat(end: number, passed: (place: number) => boolean): number {
  let start = 0;
  while (start < end) {
    const middle = (start + end) >> 1;
    if (passed(middle)) end = middle;
    else start = middle + 1;
  }
  return start;
}

function ascends(places: Float64Array): boolean {
  for (let i = 1; i < places.length; i++) if (places[i - 1] > places[i]) return false;
  return true;
}

/** Fits a polynomial to the points around any centre (Cleveland and Devlin, 1988). */
export class Smoother {
  private readonly kernels: LoessKernels;
  private readonly centre: Float64Array;
  private readonly sums: Float64Array;
  /** The places, where there is one axis and they are in order. A neighbourhood is then a stretch of them. */
  private readonly line?: Float64Array;
  private readonly at: Record<'centre' | 'sums' | 'block' | 'points' | 'distances' | 'spare', Address>;

  constructor(private readonly source: Neighbourhoods) {
    const { points, weights, axes } = source;
    const column = 8 * (weights.length + 1);
    const { at, bytes } = layOut({
      centre: 8 * axes,
      sums: 8 * SUMS_WIDTH ** 2,
      block: BLOCK_BYTES,
      points: (axes + 2) * column,
      distances: column,
      spare: column,
    });
    if (!own || own.cells.byteLength < bytes) {
      const memory = newMemory(Math.max(LEAST_BYTES, bytes));
      own = { cells: new Float64Array(memory.buffer), kernels: loessKernels(memory) };
    }
    own.cells.set(points, at.points / 8);
    own.cells.set(weights, at.points / 8 + points.length);
    const first = points.subarray(0, weights.length);
    if (axes === 1 && ascends(first)) this.line = first;
    this.at = at;
    this.kernels = own.kernels;
    this.centre = own.cells.subarray(at.centre / 8, at.centre / 8 + axes);
    this.sums = own.cells.subarray(at.sums / 8);
  }

  /** Completes the local fit at `start`, of which only the centre is written yet. */
  fit(fits: Float64Array, start: number): void {
    const { axes, span } = this.source;
    for (let axis = 0; axis < axes; axis++) this.centre[axis] = fits[start + axis];
    let reach = Math.max(LEAST_REACH, this.farthestNeighbour() * Math.max(1, span));
    // The neighbours have no weight if all lie on the edge, or all are outliers; then the neighbourhood is widened.
    while (this.sumWithin(reach) === 0 && reach < Infinity) reach *= 2;
    fits[start + axes] = Math.sqrt(reach);
    factor(this.sums, termCount(this.source), fits, start + axes + 1);
  }

  /** Its squared distance. Unless they are in a line, this measures all the points. */
  private farthestNeighbour(): number {
    const { kernels, at, source, line } = this;
    const count = source.weights.length;
    const neighbours = neighbourCount(source.span, count);
    if (line) {
      const centre = this.centre[0];
      const first = firstThat(count - neighbours, (own) => centre - line[own] <= line[own + neighbours] - centre);
      return Math.max(centre - line[first], line[first + neighbours - 1] - centre) ** 2;
    }
    kernels.measure(at.points, 8 * count, count, source.axes, at.centre, at.distances);
    return kernels.ranked(at.distances, count, neighbours - 1, at.spare, at.block);
  }

  /** Sums the moments of the points within a squared distance, and tells their total weight. */
  private sumWithin(reach: number): number {
    const { kernels, at, source, line } = this;
    const stride = 8 * source.weights.length;
    let points = at.points;
    let count = source.weights.length;
    if (line) {
      const centre = this.centre[0];
      const radius = Math.sqrt(reach);
      const first = firstThat(count, (own) => centre - line[own] <= radius);
      points += 8 * first;
      count = firstThat(count, (own) => line[own] - centre > radius) - first;
      kernels.measure(points, stride, count, 1, at.centre, at.distances);
    }
    const terms = termCount(source);
    kernels.sumMoments(points, stride, count, source.axes, terms, at.centre, at.distances, reach, at.block, at.sums);
    return this.sums[1];
  }
}
