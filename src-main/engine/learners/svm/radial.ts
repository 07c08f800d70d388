import { roundUp } from '$shared/numbers';
import {
  fallOffset,
  interceptOf,
  isFree,
  madeFeasible,
  riseOffset,
  shareClosed,
  type Bounds,
  type Problem,
  type Solution,
} from './dual';
import { KernelRows, MOST_MEMBERS, type Site } from './kernel-rows';
import { Leaders } from './leaders';

/** A round narrows its members' gap to this share. Going further is wasted, since the other rows will move them again. */
const ROUND_GOAL = 0.2;
/** Kernel values and the members' residuals are in single precision, so a narrower gap means nothing. */
const LEAST_TOLERANCE = 1e-6;
const STEPS_PER_MEMBER = 50;
/** Kernel values read, in all, after which a solver gives up; some minutes' worth. */
const MOST_WORK = 1e12;
const MOST_ROUNDS = 100_000;

/**
 * Sequential minimal optimisation on two levels (Joachims, 1999). Each round takes the rows that break the conditions
 * of optimality most, solves for those alone in the processor's nearest caches, and then updates all other rows at once.
 */
export class RadialSolver {
  private readonly rows: KernelRows;
  private readonly size: number;
  private readonly rising: Leaders;
  private readonly falling: Leaders;
  private readonly rise: Float64Array;
  private readonly fall: Float64Array;
  private readonly isMember: Uint8Array;
  private readonly members: Int32Array;
  private readonly boxes: Float64Array;
  private readonly slopes: Float32Array;

  constructor(
    site: Site,
    private readonly problem: Problem,
    gamma: number,
  ) {
    const { count, memory } = site;
    const { at } = (this.rows = new KernelRows(site, problem, gamma));
    this.size = Math.min(MOST_MEMBERS, roundUp(2 * Math.sqrt(count), 16));
    this.rising = new Leaders(this.size / 4);
    this.falling = new Leaders(this.size / 4);
    this.rise = new Float64Array(count);
    this.fall = new Float64Array(count);
    this.isMember = new Uint8Array(count);
    this.members = new Int32Array(memory.buffer, at.members, this.size);
    this.boxes = new Float64Array(memory.buffer, at.boxes, 3 * this.size);
    this.slopes = new Float32Array(memory.buffer, at.slopes, this.size);
  }

  solve(bounds: Bounds, wanted: number, report: (done: number) => void, start?: Solution): Solution {
    const { target, epsilon } = this.problem;
    const { residuals } = this.rows;
    const tolerance = Math.max(wanted, LEAST_TOLERANCE);
    const pause = (): void => report(0);
    const beta = this.begin(bounds, pause, start);
    const rounds = Math.min(MOST_ROUNDS, MOST_WORK / (this.size * beta.length));
    let members: number[] = [];
    let [firstGap, gap] = [0, 0];
    for (let round = 0; round < rounds; round++) {
      const top = this.rising.choose(residuals, this.rise, 1);
      const bottom = -this.falling.choose(residuals, this.fall, -1);
      gap = top - bottom;
      if (gap < tolerance) break;
      report(shareClosed((firstGap ||= gap), gap, tolerance));
      const free = members.filter((row) => isFree(beta[row], bounds.low[row], bounds.high[row]));
      members = this.chooseMembers(top, bottom, free);
      const goal = Math.max(ROUND_GOAL * gap, tolerance / 2);
      if (!this.improve(members, beta, bounds, (top + bottom) / 2, goal, pause)) break;
    }
    const intercept = interceptOf(beta, residuals, bounds, epsilon);
    const decisions = new Float64Array(beta.length);
    for (let row = 0; row < beta.length; row++) decisions[row] = target[row] - residuals[row] + intercept;
    return { beta, intercept, decisions, converged: gap < tolerance };
  }

  private begin(bounds: Bounds, pause: () => void, start?: Solution): Float64Array {
    const { target } = this.problem;
    const { residuals } = this.rows;
    const beta = start ? madeFeasible(start.beta, bounds) : new Float64Array(target.length);
    const changed: number[] = [];
    for (let row = 0; row < beta.length; row++) {
      residuals[row] = target[row] - (start ? start.decisions[row] - start.intercept : 0);
      if (start && beta[row] !== start.beta[row]) changed.push(row);
      this.setOffsets(row, beta[row], bounds);
    }
    const changes = changed.map((row) => beta[row] - start!.beta[row]);
    this.rows.applyChanges(changed, changes, pause);
    return beta;
  }

  private setOffsets(row: number, beta: number, { low, high }: Bounds): void {
    this.rise[row] = riseOffset(beta, high[row], this.problem.epsilon);
    this.fall[row] = fallOffset(beta, low[row], this.problem.epsilon);
  }

  /** The worst offenders on each side. The newest `free` members stay on, which stops rounds from undoing each other. */
  private chooseMembers(top: number, bottom: number, free: number[]): number[] {
    const { rising, falling, isMember } = this;
    const members: number[] = [];
    const admit = (row: number): void => {
      if (isMember[row] || members.length === this.size) return;
      isMember[row] = 1;
      members.push(row);
    };
    for (let place = 0; place < rising.rows.length; place++) {
      if (rising.scores[place] > bottom) admit(rising.rows[place]);
      if (falling.scores[place] > -top) admit(falling.rows[place]);
    }
    for (const row of free) admit(row);
    for (const row of members) isMember[row] = 0;
    return members;
  }

  /** Residuals are measured from their `middle`, so that single precision holds their differences. False if nothing moved. */
  private improve(
    members: number[],
    beta: Float64Array,
    bounds: Bounds,
    middle: number,
    goal: number,
    pause: () => void,
  ): boolean {
    const { rows, boxes, slopes } = this;
    const { at, kernels, residuals } = rows;
    const count = roundUp(members.length, 4);
    rows.fetch(members, pause);
    for (let place = 0; place < count; place++) {
      // The members that fill up the last four cannot move.
      const real = place < members.length;
      const row = (this.members[place] = members[real ? place : 0]);
      boxes[3 * place] = real ? beta[row] : 0;
      boxes[3 * place + 1] = real ? bounds.low[row] : 0;
      boxes[3 * place + 2] = real ? bounds.high[row] : 0;
      slopes[place] = residuals[row] - middle;
    }
    const steps = STEPS_PER_MEMBER * count;
    kernels.optimisePairs(
      at.members,
      at.rows,
      count,
      at.boxes,
      at.slopes,
      at.scratch,
      this.problem.epsilon,
      goal,
      steps,
    );
    const moved: number[] = [];
    const changes: number[] = [];
    for (let place = 0; place < members.length; place++) {
      const row = members[place];
      if (boxes[3 * place] === beta[row]) continue;
      moved.push(row);
      changes.push(boxes[3 * place] - beta[row]);
      this.setOffsets(row, (beta[row] = boxes[3 * place]), bounds);
    }
    rows.applyChanges(moved, changes, pause);
    return moved.length > 0;
  }
}
