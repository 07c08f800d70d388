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

/** Fits a polynomial to the points around any centre (Cleveland and Devlin, 1988). */
export class Smoother {
  private readonly kernels: LoessKernels;
  private readonly centre: Float64Array;
  private readonly sums: Float64Array;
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
    this.at = at;
    this.kernels = own.kernels;
    this.centre = own.cells.subarray(at.centre / 8, at.centre / 8 + axes);
    this.sums = own.cells.subarray(at.sums / 8);
  }

  /** Completes the local fit at `start`, of which only the centre is written yet. */
  fit(fits: Float64Array, start: number): void {
    const { kernels, at, source } = this;
    const { axes, span } = source;
    const count = source.weights.length;
    const terms = termCount(source);
    for (let axis = 0; axis < axes; axis++) this.centre[axis] = fits[start + axis];
    kernels.measure(at.points, count, axes, at.centre, at.distances);
    const farthest = kernels.ranked(at.distances, count, neighbourCount(span, count) - 1, at.spare, at.block);
    let reach = Math.max(LEAST_REACH, farthest * Math.max(1, span));
    // The neighbours have no weight if all lie on the edge, or all are outliers; then the neighbourhood is widened.
    for (; reach < Infinity; reach *= 2) {
      kernels.sumMoments(at.points, count, axes, terms, at.centre, at.distances, reach, at.block, at.sums);
      if (this.sums[1] > 0) break;
    }
    fits[start + axes] = Math.sqrt(reach);
    factor(this.sums, terms, fits, start + axes + 1);
  }
}
