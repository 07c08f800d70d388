import { roundUp } from '$shared/numbers';
import { layOut, type Address } from '../../kernels/arena';
import { descentKernels, RECORD, STATE, type DescentKernels } from '../../kernels/svm';
import { deriveSeed } from '../../random';
import { interceptOf, isFree, madeFeasible, shareClosed, type Bounds, type Problem, type Solution } from './dual';

/** The share of the tolerance that the duality gap may be of the objective. */
const GAP_SHARE = 0.1;
/** The rows in play are swept until their gap has shrunk to this share, and then all rows are measured again. */
const ROUND_GOAL = 0.1;
/** A solver gives up after this many passes over all rows, and this many coordinates besides; fewer if a rough answer will do. */
const MOST_PASSES = 500;
const MOST_WORK = 2e10;
const USUAL_TOLERANCE = 0.001;

/** A power of two, so that a coefficient at its bound is there again when both are multiplied. */
const COST_STEP = 8;
const MOST_STEPS = 5;
const STEPPED_ROWS = 2000;
const ROUGH_TOLERANCE = 0.01;

const recordBytesOf = (width: number): number => 8 * RECORD.point + 4 * roundUp(width, 4);

const layoutOf = (count: number, width: number): { at: Record<'state' | 'list' | 'records', Address>; bytes: number } =>
  layOut({ state: 8 * (STATE.weights + roundUp(width, 4)), list: 4 * count, records: count * recordBytesOf(width) });

export const linearBytes = (count: number, width: number): number => layoutOf(count, width).bytes;

/**
 * Dual coordinate descent with shrinking (Hsieh and others, 2008). That method penalises the intercept. Here the penalty is
 * on its distance from an anchor, which follows it after each sweep: the method of multipliers for Σβ = 0. So in the end
 * the intercept is free, as in the radial machine.
 */
export class LinearSolver {
  private readonly kernels: DescentKernels;
  private readonly at: ReturnType<typeof layoutOf>['at'];
  private readonly bytes: number;
  private readonly records: Float64Array;
  private readonly state: Float64Array;
  private readonly weights: Float64Array;
  private readonly list: Uint32Array;
  private readonly meanLength: number;

  constructor(
    memory: WebAssembly.Memory,
    private readonly problem: Problem,
  ) {
    const { points, places, width, target } = problem;
    const count = places.length;
    const { at } = layoutOf(count, width);
    const bytes = recordBytesOf(width);
    [this.at, this.bytes, this.kernels] = [at, bytes, descentKernels(memory)];
    this.state = new Float64Array(memory.buffer, at.state, STATE.weights + roundUp(width, 4));
    this.weights = this.state.subarray(STATE.weights, STATE.weights + width);
    this.list = new Uint32Array(memory.buffer, at.list, count);
    const records = (this.records = new Float64Array(memory.buffer, at.records, (count * bytes) / 8).fill(0));
    const cells = new Float32Array(memory.buffer, at.records, (count * bytes) / 4);
    let total = 0;
    for (let row = 0; row < count; row++) {
      const record = (row * bytes) / 8;
      let length = 0;
      for (let term = 0, from = places[row] * width, to = 2 * (record + RECORD.point); term < width; term++)
        length += (cells[to + term] = points[from + term]) ** 2;
      records[record + RECORD.target] = target[row];
      total += records[record + RECORD.length] = length;
    }
    this.meanLength = total / count;
  }

  solve(bounds: Bounds, tolerance: number, report: (done: number) => void, start?: Solution): Solution {
    const { kernels, at, bytes, state, list } = this;
    const { epsilon, width } = this.problem;
    const count = list.length;
    const meanCost = bounds.high.reduce((sum, high, row) => sum + high - bounds.low[row], 0) / count;
    const stiffness = 0.1 * Math.max(this.meanLength, 1 / (meanCost || 1));
    const sweep = (rows: number, slack: number, moving: boolean): number =>
      kernels.sweep(at.list, rows, bytes, at.state, epsilon, stiffness, slack, moving);

    const hardness = meanCost * this.meanLength;
    if (count > STEPPED_ROWS && hardness > COST_STEP / 2 && hardness < COST_STEP ** MOST_STEPS)
      start ??= this.fromLowerCost(bounds, report);
    // How far the intercept is from its anchor: stiffness times Σβ.
    let pull = stiffness * this.begin(bounds, start);
    let visits = MOST_PASSES * count + (MOST_WORK * Math.min(1, USUAL_TOLERANCE / tolerance)) / (width + 32);
    let [firstGap, slack, sweeps] = [0, 1, 0];
    for (;;) {
      for (let row = 0; row < count; row++) list[row] = at.records + row * bytes;
      let inPlay = sweep(count, slack, false);
      const gap = state[STATE.gap];
      const objective = state[STATE.loss] + this.weights.reduce((sum, weight) => sum + weight * weight, 0) / 2;
      const goal = GAP_SHARE * tolerance * objective;
      const converged = (gap <= goal || state[STATE.worst] < tolerance / 10) && Math.abs(pull) < tolerance;
      if (converged || (visits -= count) < 0) return this.solution(bounds, converged);
      const done = shareClosed((firstGap ||= gap), gap, goal);
      slack = Math.max(slack, state[STATE.worst]);
      // A round ends in any case after the work of some whole passes, since it may have dropped rows that matter.
      for (const until = visits - 10 * count; visits > until;) {
        report(done);
        visits -= inPlay + 4;
        const anchor = state[STATE.intercept];
        state[STATE.intercept] += pull;
        kernels.shuffle(at.list, inPlay, deriveSeed(sweeps++, 'sweep'));
        inPlay = sweep(inPlay, slack, true);
        pull = state[STATE.intercept] - anchor;
        slack = Math.max(state[STATE.worst], Math.abs(pull));
        if (state[STATE.gap] < Math.max(goal / 2, ROUND_GOAL * gap) && Math.abs(pull) < Math.max(tolerance, slack / 2))
          break;
      }
    }
  }

  /**
   * At a high cost a coefficient needs many sweeps to reach its bound. At a lower cost it needs few, and with many rows much the
   * same ones end there.
   */
  private fromLowerCost({ low, high }: Bounds, report: (done: number) => void): Solution {
    const lowered = (bound: number): number => bound / COST_STEP;
    const rough = this.solve({ low: low.map(lowered), high: high.map(lowered) }, ROUGH_TOLERANCE, () => report(0));
    return { ...rough, beta: rough.beta.map((value) => value * COST_STEP) };
  }

  /** Returns the sum of the coefficients. */
  private begin(bounds: Bounds, start?: Solution): number {
    const { records, bytes, at } = this;
    const beta = start ? madeFeasible(start.beta, bounds) : new Float64Array(this.list.length);
    this.state.fill(0);
    this.state[STATE.intercept] = start?.intercept ?? 0;
    let sum = 0;
    for (let row = 0; row < beta.length; row++) {
      const record = (row * bytes) / 8;
      sum += records[record + RECORD.beta] = beta[row];
      records[record + RECORD.low] = bounds.low[row];
      records[record + RECORD.high] = bounds.high[row];
      if (beta[row] !== 0) this.kernels.addPoint(at.records + row * bytes, bytes, at.state, beta[row]);
    }
    return sum;
  }

  private solution(bounds: Bounds, converged: boolean): Solution {
    const { records, bytes } = this;
    const { target, epsilon } = this.problem;
    const reached = this.state[STATE.intercept];
    const beta = target.map((_, row) => records[(row * bytes) / 8 + RECORD.beta]);
    const residuals = target.map((_, row) => records[(row * bytes) / 8 + RECORD.residual] + reached);
    const pinned = beta.some((value, row) => isFree(value, bounds.low[row], bounds.high[row]));
    const intercept = pinned ? reached : interceptOf(beta, residuals, bounds, epsilon);
    const decisions = residuals.map((residual, row) => target[row] - residual + intercept);
    return { beta, intercept, decisions, weights: this.weights.slice(), converged };
  }
}
