import type { TaskContext } from '../../run';
import { costOf, recentre, type Penalty } from './penalty';
import { Quadratic, type Point, type Secant } from './quadratic';
import type { Tiles } from './tiles';
import { WorkingSet } from './working-set';
import { MOST_SECANTS, type Workspace } from './workspace';

const MOST_STEPS = 300;
const MOST_HALVINGS = 30;
/** Up to this many columns, their whole Gram matrix costs less than the passes over the rows that it saves. */
const GRAM_COLUMNS = 600;
/** The share of the first loss that f32 arithmetic may hide. */
const LOSS_NOISE = 1e-6;
/** Coordinate descent goes on until a sweep gains this share of the tolerance. */
const SWEEP_PRECISION = 0.05;
/** What a row's exponential and logarithm cost, in multiplications. */
const LINK_WORK = 30;

export interface Solution {
  coefficients: Float64Array;
  loss: number;
  converged: boolean;
}

/**
 * Minimises loss plus penalty by proximal quasi-Newton steps, for one penalty after another. Only gradients and the
 * occasional Hessian touch the rows: the many sweeps of coordinate descent run on the quadratic model. The model about
 * the last point also predicts the next penalty's solution, so that one pass over the rows is often enough.
 */
export class Solver {
  /** The last point at which the gradient was taken. */
  point: Point;
  readonly nullLoss: number;
  private readonly sets: WorkingSet[];
  private readonly quadratic: Quadratic;
  /** With squared error and every column in the working set, the model is the loss. */
  private readonly isExact: boolean;
  private secants: Secant[] = [];
  /** The solution before the last, and the penalties so far, the latest first. */
  private earlier?: Point;
  private readonly sizes: number[] = [];
  /** Multiplications spent on gradients since the Hessians were made. */
  private staleWork = 0;

  /** `start` holds the intercepts that are best on their own. */
  constructor(
    private readonly space: Workspace,
    private readonly tiles: Tiles,
    start: Float64Array,
    private readonly tolerance: number,
    context: TaskContext,
  ) {
    this.sets = Array.from({ length: space.outputs }, (_, output) => new WorkingSet(space, tiles, output));
    this.quadratic = new Quadratic(space, this.sets, context);
    this.isExact = space.family === 'gaussian' && space.columns <= Math.min(GRAM_COLUMNS, space.capacity);
    this.point = this.pointAt(start);
    this.nullLoss = this.point.loss;
    tiles.freeze();
  }

  /** The solution has converged once a step gains less than the tolerance's share of the null loss. */
  solve(penalty: Penalty): Solution {
    const { family, span } = this.space;
    const enough = this.tolerance * Math.max(this.nullLoss, LOSS_NOISE);
    if (this.isExact) this.extrapolate(penalty);
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      if (family === 'multinomial') recentre(this.point.coefficients, span, penalty);
      this.model(penalty);
      const coefficients = new Float64Array(this.point.gradient.length);
      const size = this.quadratic.minimise(this.point, penalty, SWEEP_PRECISION * enough, coefficients);
      if (this.isExact) this.moveExactly(coefficients, this.quadratic.gradient());
      if (size <= enough) {
        const loss = this.point.loss + this.riseTo({ coefficients, gradient: this.point.gradient });
        return { coefficients, loss, converged: true };
      }
      if (!this.isExact && !this.moveTowards(coefficients, penalty)) break;
    }
    return { coefficients: this.point.coefficients.slice(), loss: this.point.loss, converged: false };
  }

  private pointAt(coefficients: Float64Array): Point {
    const gradient = new Float64Array(coefficients.length);
    this.staleWork += this.gradientWork;
    return { coefficients, gradient, loss: this.tiles.lossAndGradient(coefficients, gradient) };
  }

  private get gradientWork(): number {
    const { rows, outputs, columns } = this.space;
    return rows * (outputs * (columns + LINK_WORK) + this.total(({ count }) => count));
  }

  private total(of: (set: WorkingSet) => number): number {
    return this.sets.reduce((sum, set) => sum + of(set), 0);
  }

  private model({ lasso }: Penalty): void {
    const { family, rows } = this.space;
    const { sets, point } = this;
    const admit = (set: WorkingSet): void => set.admit(point.coefficients, point.gradient, this.isExact ? 0 : lasso);
    // Renewing the Hessians whenever the gradients have cost as much as they do can at worst double the work.
    if (family !== 'gaussian' && this.staleWork > (rows * this.total(({ cellCount }) => cellCount)) / 2) {
      this.tiles.freeze();
      this.staleWork = 0;
      for (const set of sets) set.clear();
      if (family === 'binomial' && sets[0].isDense) this.secants = this.secants.slice(-1);
    }
    for (const set of sets) {
      admit(set);
      if (set.isDense || lasso === 0) continue;
      // Members that have gone back to zero may be all that crowds it.
      set.clear();
      admit(set);
    }
    this.quadratic.build(this.needsSecants ? this.secants.slice(-this.affordableSecants()) : []);
  }

  /** Squared error has one Hessian everywhere, which needs no correction. */
  private get needsSecants(): boolean {
    return this.space.family !== 'gaussian' || !this.sets[0].isDense;
  }

  private remember(from: Point, to: Point): void {
    const secant = {
      step: difference(to.coefficients, from.coefficients),
      change: difference(to.gradient, from.gradient),
    };
    this.secants = [...this.secants.slice(1 - MOST_SECANTS), secant];
  }

  /** As many as make building the model no dearer than a gradient. Its f64 work counts double. */
  private affordableSecants(): number {
    const work = this.gradientWork / 2;
    const byBlocks = work / (2 * this.total(({ cellCount }) => cellCount));
    const byCorrections = Math.sqrt(work / (8 * this.total(({ count }) => count)));
    return Math.max(4, Math.floor(Math.min(byBlocks, byCorrections)));
  }

  /** Between the entries of columns a lasso's path is straight, so its last stretch shows where the next solution lies. */
  private extrapolate({ lasso, ridge }: Penalty): void {
    const { point, earlier, sizes } = this;
    this.earlier = point;
    sizes.unshift(lasso + ridge);
    if (!earlier || sizes.length < 3) return;
    const factor = Math.min(1, (sizes[0] - sizes[1]) / (sizes[1] - sizes[2]));
    const onward = (now: Float64Array, before: Float64Array): Float64Array =>
      now.map((value, i) => value + factor * (value - before[i]));
    this.moveExactly(onward(point.coefficients, earlier.coefficients), onward(point.gradient, earlier.gradient));
  }

  private moveExactly(coefficients: Float64Array, gradient: Float64Array): void {
    this.point = { coefficients, gradient, loss: this.point.loss + this.riseTo({ coefficients, gradient }) };
  }

  /** The change in the loss by the trapezium rule: exact for a quadratic, and free of rounding for a short step. */
  private riseTo({ coefficients, gradient }: Omit<Point, 'loss'>): number {
    const from = this.point;
    let rise = 0;
    for (let i = 0; i < gradient.length; i++)
      rise += (coefficients[i] - from.coefficients[i]) * (gradient[i] + from.gradient[i]);
    return rise / 2;
  }

  /** Halves the step until it gains something, and returns whether it did. */
  private moveTowards(coefficients: Float64Array, penalty: Penalty): boolean {
    const { span } = this.space;
    const from = this.point;
    const cost = costOf(from.coefficients, span, penalty);
    for (let halvings = 0; halvings < MOST_HALVINGS; halvings++) {
      const to = this.pointAt(coefficients);
      const [measured, estimated] = [to.loss - from.loss, this.riseTo(to)];
      const rise = Math.abs(measured - estimated) < LOSS_NOISE * this.nullLoss ? estimated : measured;
      if (rise + costOf(coefficients, span, penalty) <= cost) {
        if (this.needsSecants) this.remember(from, to);
        this.point = to;
        return true;
      }
      for (let i = 0; i < coefficients.length; i++) coefficients[i] = (coefficients[i] + from.coefficients[i]) / 2;
    }
    return false;
  }
}

function difference(a: Float64Array, b: Float64Array): Float64Array {
  const out = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) out[i] = a[i] - b[i];
  return out;
}
