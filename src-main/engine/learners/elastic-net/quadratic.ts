import type { TaskContext } from '../../run';
import type { Penalty } from './penalty';
import type { WorkingSet } from './working-set';
import { MOST_SECANTS, type Workspace } from './workspace';

/** A step that was taken, and how it changed the loss's gradient. */
export interface Secant {
  step: Float64Array;
  change: Float64Array;
}

/** Coefficients, with the loss and its gradient there. */
export interface Point {
  coefficients: Float64Array;
  gradient: Float64Array;
  loss: number;
}

const MOST_SWEEPS = 2000;
/** A secant that finds less than this share of the expected curvature is mostly rounding. */
const LEAST_AGREEMENT = 1e-3;

/**
 * A quadratic model of the loss over the working sets. Its Hessian is theirs, which may be stale and knows nothing of
 * how the classes pull on each other, with a BFGS correction for each recent secant to make up for both.
 */
export class Quadratic {
  /** These three are packed by working set. */
  private readonly values: Float64Array;
  private readonly slopes: Float64Array;
  private readonly diagonal: Float64Array;
  /** A row for each packed coefficient, and two columns for each secant. */
  private readonly corrections: Float64Array;
  private readonly reach: Float64Array;
  private rank = 0;
  private rowLength = 0;
  private latest?: Secant;

  constructor(
    private readonly space: Workspace,
    private readonly sets: WorkingSet[],
    private readonly context: TaskContext,
  ) {
    const { at, f64 } = space;
    const length = space.outputs * space.span;
    this.values = f64(at.values, length);
    this.slopes = f64(at.slopes, length);
    this.diagonal = f64(at.diagonal, length);
    this.corrections = f64(at.corrections, 2 * MOST_SECANTS * length);
    this.reach = f64(at.reach, 2 * MOST_SECANTS);
  }

  /** Builds the Hessian from the working sets as they now are, and these secants, the oldest first. */
  build(secants: Secant[]): void {
    if (secants.at(-1) === this.latest && this.sets.every((set) => set.isCovered)) return;
    this.latest = secants.at(-1);
    this.rank = 0;
    this.rowLength = 2 * secants.length;
    for (const set of this.sets) {
      set.cover();
      for (let i = 0; i < set.count; i++) this.diagonal[set.offset + i] = set.curvatureOf(i);
    }
    for (const secant of secants) this.correct(secant);
  }

  /**
   * Writes the minimum of the model about `from`, plus the penalty, by coordinate descent. Returns the curvature along the
   * step times its square, which is about twice what the step gains.
   */
  minimise(from: Point, { lasso, ridge }: Penalty, precision: number, out: Float64Array): number {
    const { at, kernels } = this.space;
    const { sets, rank, rowLength } = this;
    for (const set of sets) {
      set.pack(from.coefficients, this.values);
      set.pack(from.gradient, this.slopes);
    }
    this.reach.fill(0);
    for (let sweeps = 0, change = Infinity; change > precision && sweeps < MOST_SWEEPS; sweeps++) {
      if (sweeps % 8 === 7) this.context.advance(0);
      change = 0;
      for (const { count, block, stride, offset } of sets) {
        const place = 8 * offset;
        change += kernels.sweep(
          count,
          block,
          stride,
          at.values + place,
          at.slopes + place,
          at.diagonal + place,
          at.corrections + place * rowLength,
          8 * rowLength,
          rank,
          at.reach,
          lasso,
          ridge,
        );
      }
    }
    out.fill(0);
    for (const set of sets) set.unpack(this.values, out);
    return this.sizeOfStep(from, ridge);
  }

  /** The gradient at the last minimum, where the model is the loss itself. */
  gradient(): Float64Array {
    const out = new Float64Array(this.slopes.length);
    for (const set of this.sets) set.unpack(this.slopes, out);
    return out;
  }

  private sizeOfStep({ coefficients, gradient }: Point, ridge: number): number {
    const { values, slopes, reach } = this;
    let size = 0;
    for (let i = 0; i < this.rank; i += 2) size += reach[i] ** 2 - reach[i + 1] ** 2;
    for (const { offset, count, members } of this.sets) {
      for (let i = 0; i < count; i++) {
        const step = values[offset + i] - coefficients[offset + members[i]];
        size += step * (slopes[offset + i] - gradient[offset + members[i]] + (i && ridge * step));
      }
    }
    return size;
  }

  /** Writes the Hessian times the packed `values` to `slopes`. */
  private multiply(): void {
    const { at, kernels } = this.space;
    const { sets, rank, rowLength, reach, values, slopes } = this;
    reach.fill(0);
    for (const set of sets) {
      const { offset, count } = set;
      const place = 8 * offset;
      slopes.fill(0, offset, offset + count);
      if (set.isDense) kernels.addRows(set.block, set.stride, count, count, at.values + place, at.slopes + place);
      else
        for (let i = offset, curvature = set.curvatureOf(0); i < offset + count; i++) slopes[i] = curvature * values[i];
      kernels.addRows(at.corrections + place * rowLength, 8 * rowLength, count, rank, at.values + place, at.reach);
    }
    for (let i = 1; i < rank; i += 2) reach[i] = -reach[i];
    for (const { offset, count } of sets)
      kernels.addDots(
        at.corrections + 8 * offset * rowLength,
        8 * rowLength,
        count,
        rank,
        at.reach,
        at.slopes + 8 * offset,
      );
  }

  private correct({ step, change }: Secant): void {
    const { sets, values, slopes, corrections, diagonal, rank, rowLength } = this;
    for (const set of sets) set.pack(step, values);
    this.multiply();
    let [found, expected] = [0, 0];
    for (const { offset, count, members } of sets) {
      for (let i = 0; i < count; i++) {
        found += values[offset + i] * change[offset + members[i]];
        expected += values[offset + i] * slopes[offset + i];
      }
    }
    if (!(expected > 0 && found > LEAST_AGREEMENT * expected)) return;
    const [addedScale, removedScale] = [1 / Math.sqrt(found), 1 / Math.sqrt(expected)];
    for (const { offset, count, members } of sets) {
      for (let i = 0, place = offset; i < count; i++, place++) {
        const added = (corrections[place * rowLength + rank] = addedScale * change[offset + members[i]]);
        const removed = (corrections[place * rowLength + rank + 1] = removedScale * slopes[place]);
        diagonal[place] = Math.max(diagonal[place] + added * added - removed * removed, 1e-9 * diagonal[place]);
      }
    }
    this.rank += 2;
  }
}
