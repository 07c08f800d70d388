import { addMultiple, dot } from './vectors';

export interface Slope {
  value: number;
  gradient: Float64Array;
}

/** Overwrites a gradient with roughly the Newton step against it. */
export type Preconditioner = (gradient: Float64Array) => Float64Array;

export interface Objective {
  at(point: Float64Array): Promise<Slope>;
  /** Asked before each step. It may give a better preconditioner, and has to before the first. */
  precondition(point: Float64Array, step: number): Promise<Preconditioner | undefined>;
}

export interface Minimum extends Slope {
  point: Float64Array;
  converged: boolean;
}

interface Secant {
  move: Float64Array;
  turn: Float64Array;
  curvature: number;
}

const REMEMBERED = 20;
const MOST_STEPS = 500;
const MOST_RETREATS = 30;
/** A sum over many rows is only so exact. */
const ROUNDING = 1e-13;

/** The two loops of Nocedal (1980). The preconditioner is stretched to agree with the last secant. */
function directionOf(gradient: Float64Array, secants: Secant[], precondition: Preconditioner): Float64Array {
  const direction = gradient.slice();
  const shares = secants.map(({ move, turn, curvature }) => {
    const share = dot(move, direction) / curvature;
    addMultiple(direction, -share, turn);
    return share;
  });
  const [last] = secants;
  const stretch = last ? last.curvature / dot(last.turn, precondition(last.turn.slice())) : 1;
  precondition(direction).forEach((value, i) => (direction[i] = stretch * value));
  for (let i = secants.length - 1; i >= 0; i--) {
    const { move, turn, curvature } = secants[i];
    addMultiple(direction, shares[i] - dot(turn, direction) / curvature, move);
  }
  return direction;
}

/** Limited-memory BFGS for a smooth convex function. It ends when a step promises less than `tolerance`. */
export async function minimise(objective: Objective, point: Float64Array, tolerance: number): Promise<Minimum> {
  let here = await objective.at(point);
  let secants: Secant[] = [];
  let precondition!: Preconditioner;
  for (let step = 0; step < MOST_STEPS; step++) {
    const fresh = await objective.precondition(point, step);
    if (fresh) [precondition, secants] = [fresh, []];
    const direction = directionOf(here.gradient, secants, precondition);
    const promised = dot(direction, here.gradient);
    if (promised <= tolerance) return { ...here, point, converged: true };

    for (let length = 1, retreats = 0; ; length /= 3) {
      if (retreats++ === MOST_RETREATS) return { ...here, point, converged: false };
      const move = direction.map((value) => -length * value);
      const next = point.map((value, i) => value + move[i]);
      const there = await objective.at(next);
      if (!(there.value <= here.value * (1 + ROUNDING) - 1e-4 * length * promised)) continue;
      const turn = there.gradient.map((value, i) => value - here.gradient[i]);
      const curvature = dot(move, turn);
      if (curvature > 0) secants = [{ move, turn, curvature }, ...secants.slice(0, REMEMBERED - 1)];
      [point, here] = [next, there];
      break;
    }
  }
  return { ...here, point, converged: false };
}
