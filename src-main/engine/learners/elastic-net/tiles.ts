import type { Address } from '../../kernels/arena';
import type { TaskContext } from '../../run';
import type { Design } from './design';
import { tilingOf, WEIGHED_COLUMNS, type Workspace } from './workspace';

/** What is known of some rows. Their weights add up to 1. */
export interface Rows {
  places: Int32Array;
  target: Float64Array;
  weights: Float64Array;
}

/** As in glmnet, so that one confident mistake cannot decide a cross-validation. */
const LEAST_HELD_OUT_CHANCE = 1e-5;
const LEAST_CHANCE = 1e-8;
/** A wild held-out cell can overflow an f32, and its loss must still be a number. */
const MOST_LOSS = 1e30;

/**
 * Rows in tiles of a few hundred, each with all its columns, then its target and weights. A pass scores a tile and takes
 * its gradient while it is still in the cache.
 */
export class Tiles {
  private readonly starts: Address[];
  private readonly tileRows: number;

  constructor(
    private readonly space: Workspace,
    part: 'learning' | 'heldOut',
    design: Design,
    { places, target, weights }: Rows,
    private readonly context: TaskContext,
  ) {
    const { tiles, tileRows } = tilingOf(places.length);
    const cells = (space.columns + 2) * tileRows;
    this.tileRows = tileRows;
    this.starts = Array.from({ length: tiles }, (_, tile) => space.at[part] + 4 * tile * cells);
    this.starts.forEach((start, tile) => {
      context.advance(0);
      const range = [tile * tileRows, (tile + 1) * tileRows];
      const out = space.f32(start, cells).fill(0).fill(1, 0, tileRows);
      design.write(places.subarray(...range), out.subarray(tileRows), tileRows);
      out.set(target.subarray(...range), space.columns * tileRows);
      out.set(weights.subarray(...range), (space.columns + 1) * tileRows);
    });
  }

  /** The mean log loss, or half the mean squared error. */
  loss(coefficients: Float64Array): number {
    const counts = this.listNonzero(coefficients);
    const { unused } = this.space.at;
    const loss = this.starts.reduce((sum, start) => sum + this.lossOf(start, counts, unused, LEAST_HELD_OUT_CHANCE), 0);
    return loss < MOST_LOSS ? loss : MOST_LOSS;
  }

  /** As `loss`, and writes its gradient. The rows' curvatures are kept for `freeze`. */
  lossAndGradient(coefficients: Float64Array, gradient: Float64Array): number {
    const { space, tileRows } = this;
    const { at, kernels, outputs, columns, span } = space;
    const counts = this.listNonzero(coefficients);
    const sums = space.f64(at.gradient, gradient.length).fill(0);
    let loss = 0;
    this.starts.forEach((start, tile) => {
      this.context.advance(0);
      loss += this.lossOf(start, counts, at.curvatures + 4 * tile * outputs * tileRows, LEAST_CHANCE);
      for (let k = 0; k < outputs; k++)
        kernels.multiply(at.residuals + 4 * k * tileRows, this.column(start, columns + 1), tileRows);
      kernels.addProducts(start, tileRows, at.everyColumn, columns, at.residuals, outputs, at.gradient, 8 * span);
    });
    gradient.set(sums);
    for (let k = 0; k < outputs; k++) gradient.fill(0, k * span + columns, (k + 1) * span);
    return loss;
  }

  /** Makes the curvatures of the last gradient those that `addHessian` uses. */
  freeze(): void {
    const { at, kernels, outputs, columns } = this.space;
    const { tileRows } = this;
    this.starts.forEach((start, tile) => {
      for (let k = 0, offset = 4 * tile * outputs * tileRows; k < outputs; k++, offset += 4 * tileRows)
        kernels.weigh(at.curvatures + offset, this.column(start, columns + 1), tileRows, at.frozen + offset);
    });
  }

  /** Adds rows `from` … `to` of the lower triangle of an output's Hessian, over the listed columns, to `block`. */
  addHessian(output: number, list: Int32Array, from: number, to: number, block: Address): void {
    const { at, kernels, outputs, blockSpan } = this.space;
    const { tileRows } = this;
    const stride = 8 * blockSpan;
    this.starts.forEach((start, tile) => {
      this.context.advance(0);
      const curvatures = at.frozen + 4 * (tile * outputs + output) * tileRows;
      for (let row = from; row < to; row += WEIGHED_COLUMNS) {
        const count = Math.min(WEIGHED_COLUMNS, to - row);
        for (let i = 0; i < count; i++)
          kernels.weigh(this.column(start, list[row + i]), curvatures, tileRows, this.column(at.weighed, i));
        const out = block + row * stride;
        kernels.addProducts(start, tileRows, list.byteOffset, row + count, at.weighed, count, out, stride);
      }
    });
  }

  private column(start: Address, column: number): Address {
    return start + 4 * column * this.tileRows;
  }

  /** Lists each output's columns and factors for `combine`, and returns how many it has. */
  private listNonzero(coefficients: Float64Array): number[] {
    const { at, outputs, columns, span, i32, f32 } = this.space;
    const list = i32(at.nonzero, outputs * span);
    const factors = f32(at.factors, outputs * span).fill(0);
    return Array.from({ length: outputs }, (_, k) => {
      let next = k * span;
      for (let column = 0; column < columns; column++) {
        if (coefficients[k * span + column] === 0) continue;
        list[next] = column;
        factors[next++] = coefficients[k * span + column];
      }
      return next - k * span;
    });
  }

  /** Leaves the gradient of each row's loss by its scores among the residuals. */
  private lossOf(start: Address, counts: number[], curvatures: Address, leastChance: number): number {
    const { at, kernels, family, outputs, columns, span } = this.space;
    const { tileRows } = this;
    for (let k = 0; k < outputs; k++) {
      const [list, factors] = [at.nonzero + 4 * k * span, at.factors + 4 * k * span];
      kernels.combine(start, tileRows, list, factors, counts[k], this.column(at.scores, k));
    }
    const stretch = [at.scores, this.column(start, columns), at.residuals, curvatures, tileRows] as const;
    const weights = this.column(start, columns + 1);
    if (family === 'gaussian') {
      kernels.clippedLoss(...stretch, 1, -Infinity, Infinity);
      return kernels.squaredLoss(at.residuals, weights, tileRows);
    }
    if (family === 'binomial') kernels.logisticLoss(...stretch);
    else kernels.softmaxLoss(...stretch, outputs, 4 * tileRows);
    return kernels.logLoss(at.residuals, weights, tileRows, outputs, leastChance);
  }
}
