import type { Tuning } from '$shared/results';
import { isLeftOut, solve, type Cholesky } from '../../algebra/cholesky';
import { addMultiple } from '../../algebra/vectors';
import type { Run } from '../../run';
import { reachOf } from './passes';
import { chooseRidge, WEAK_RIDGE } from './ridge';
import { ROUGH, type Solver } from './solver';

/** Beyond these the curvature takes too long to measure and factor: with one score, and with several. */
export const MOST_TERMS = 4000;
export const MOST_PARAMETERS = 1500;
const MOST_CLASSES = 100;
/** Separated classes need more than a weak penalty, unless there are this many rows for each parameter. */
const AMPLE_ROWS = 10;
/** For each row, where there is no curvature. */
const TOLERANCE = 2e-6;

export interface Estimate {
  point: Float64Array;
  /** Without the penalty. */
  loss: number;
  ridge: number;
  converged: boolean;
  /** Why the model has a penalty that was not asked for. */
  need?: 'few rows' | 'many terms' | 'separated';
  /** The terms whose coefficients would grow without end, the fastest first. */
  separating?: number[];
  tuning?: Tuning;
  /** Gives the curvature, where standard errors would mean something. */
  curvature?: () => Promise<Cholesky>;
}

/** A second step from the residuals wins back the digits that the normal equations lose. */
async function leastSquares(solver: Solver, ridge: number): Promise<Estimate> {
  const gram = await solver.factorGram(ridge);
  const point = solver.start();
  let loss = 0;
  for (let step = 0; step < 2; step++) {
    const { value, gradient } = await solver.slopeAt(point, ridge);
    loss = value - solver.penaltyAt(point, ridge);
    addMultiple(point, -1, solve(gram, gradient));
  }
  return { point, loss, ridge, converged: true, ...(ridge === 0 && { curvature: async () => gram }) };
}

/**
 * Ends with a Newton step, which is vanishingly small at a true maximum of the likelihood. Where classes are separated
 * there is none: the loss has stopped falling, and yet each step moves some row's log-odds by about 1.
 */
async function logistic(solver: Solver, ridge: number): Promise<Estimate> {
  const { point, value, gradient, converged } = await solver.withCurvature(ridge);
  const loss = value - solver.penaltyAt(point, ridge);
  const factor = await solver.factorCurvature(point, ridge, ROUGH);
  const step = solve(factor, gradient);
  const flat = step.some((_, at) => isLeftOut(factor, at) && !solver.dropped[at % solver.width]);
  const settled = converged && !flat && (await reachOf(solver.problem, step, solver.pace.next())) < 0.05;
  if (settled) addMultiple(point, -1, step);
  return { point, loss, ridge, converged: settled, curvature: () => solver.factorCurvature(point, ridge, 0) };
}

async function penalised(solver: Solver, given: number | 'auto', seed: number, run: Run): Promise<Estimate> {
  const { ridge, tuning, ...from } =
    given === 'auto'
      ? await chooseRidge(solver, seed, run)
      : { ridge: given || WEAK_RIDGE, point: solver.start(), tuning: undefined };
  const { point, value, converged } = await solver.withoutCurvature(ridge, from.point, TOLERANCE);
  return { point, loss: value - solver.penaltyAt(point, ridge), ridge, converged, tuning };
}

/** The terms whose coefficients the penalty held back most. */
function runaways({ units, width }: Solver, free: Float64Array, held: Float64Array): number[] {
  const gaps = new Float64Array(width);
  free.forEach(
    (value, at) => (gaps[at % width] = Math.max(gaps[at % width], units[at % width] * Math.abs(value - held[at]))),
  );
  const widest = gaps.reduce((most, gap) => Math.max(most, gap));
  return [...gaps.keys()].filter((term) => gaps[term] > widest / 4).sort((a, b) => gaps[b] - gaps[a]);
}

/** Maximum likelihood wherever that has an answer within reach, and a ridge penalty elsewhere. */
export async function estimate(solver: Solver, given: number | 'auto', seed: number, run: Run): Promise<Estimate> {
  const { width, scores } = solver;
  const { rows, classes } = solver.problem.data;
  if (scores === 0) return { point: solver.start(), loss: 0, ridge: 0, converged: true };
  const ridge = given === 'auto' ? 0 : given;
  const tooMany = scores === 1 ? width > MOST_TERMS : width * scores > MOST_PARAMETERS || scores >= MOST_CLASSES;
  const tooFew = width > 1 && width >= rows.length;
  if (tooMany || tooFew)
    return {
      ...(await penalised(solver, given, seed, run)),
      need: ridge ? undefined : tooFew ? 'few rows' : 'many terms',
    };
  if (classes === 0) return leastSquares(solver, ridge);

  await solver.factorGram(ridge);
  const free = await logistic(solver, ridge);
  if (ridge > 0) return { ...free, curvature: undefined };
  if (free.converged) return free;
  const scarce = given === 'auto' && rows.length < AMPLE_ROWS * width * scores;
  if (scarce) solver.dropped = [];
  const held = await (scarce ? penalised(solver, given, seed, run) : logistic(solver, WEAK_RIDGE));
  return { ...held, need: 'separated', separating: runaways(solver, free.point, held.point) };
}
