import type { Sigmoid } from '$shared/svm';
import { defineTask, inLanes, ranges, type Run, type TaskContext } from '../../run';
import type { Problem, Solution } from './dual';
import { boundsOf, machinesOf, problemOf, type Choice, type Lesson, type Pair, type Settings } from './lesson';
import { fitSigmoid, type HeldOut } from './platt';
import { viewOf, type View } from './view';
import { solverAt, withWorkplace, type Workplace } from './workplace';

/** A sigmoid has two numbers, so no further fold is held out once it has this many rows, and this many of the rarer class. */
const CALIBRATION_ROWS = 2000;
const CALIBRATION_RARE_ROWS = 300;
/** A fold's machine only places its held-out rows along the sigmoid. */
const FOLD_TOLERANCE = 0.01;
/** Each thread takes about this many batches of machines, so that all finish together. */
const BATCHES_PER_THREAD = 6;

export interface Machine extends Pick<Solution, 'intercept' | 'weights' | 'converged'> {
  /** The support vectors, as places in the lesson, and their coefficients. */
  places: Int32Array;
  coefficients: Float64Array;
  /** What turns a decision value into log odds, or into the target's units. */
  link: Sigmoid;
  view?: View;
}

interface Batch {
  lesson: Lesson;
  pairs: Pair[];
  workplace: Workplace;
  settings: Settings;
  cost: number;
  withViews: boolean;
}

/** Adds the rows of one fold, as its machine sees them. */
export function addHeldOut(
  heldOut: HeldOut,
  lesson: Lesson,
  { places, target }: Problem,
  fold: number,
  { decisions }: Solution,
): void {
  for (let row = 0; row < places.length; row++) {
    if (lesson.foldOf[places[row]] !== fold) continue;
    heldOut.places.push(places[row]);
    heldOut.decisions.push(decisions[row]);
    heldOut.target.push(target[row]);
    heldOut.weights.push(lesson.weights[places[row]]);
  }
}

function calibrationFolds({ folds }: Lesson, { target }: Problem): number {
  const positives = target.reduce((count, sign) => count + +(sign > 0), 0);
  const rare = Math.min(positives, target.length - positives);
  return Math.min(folds, Math.ceil(folds * Math.max(CALIBRATION_ROWS / target.length, CALIBRATION_RARE_ROWS / rare)));
}

function fitMachine(
  { lesson, workplace, settings, cost, withViews }: Batch,
  pair: Pair,
  advance: TaskContext['advance'],
): Machine {
  const problem = problemOf(lesson, pair, settings.epsilon);
  const solver = solverAt(workplace, problem);
  const folds = pair ? calibrationFolds(lesson, problem) : 0;
  // A fold starts from the whole solution, with its kernel values at hand, and so costs about a third as much.
  const solve = (fold: number, start?: Solution): Solution => {
    const share = (start ? 1 : 3) / (3 + folds);
    let reported = 0;
    const report = (done: number): void => {
      advance(share * Math.max(0, done - reported));
      reported = Math.max(reported, done);
    };
    const tolerance = Math.max(settings.tolerance, start ? FOLD_TOLERANCE : 0);
    const solution = solver.solve(boundsOf(lesson, problem, cost, fold), tolerance, report, start);
    report(1);
    return solution;
  };
  const solution = solve(-1);
  const heldOut: HeldOut = { places: [], decisions: [], target: [], weights: [] };
  for (let fold = 0; fold < folds; fold++) addHeldOut(heldOut, lesson, problem, fold, solve(fold, solution));
  const link = pair ? fitSigmoid(heldOut) : { slope: lesson.deviation, offset: lesson.mean };
  const { beta, intercept, weights, converged } = solution;
  return {
    intercept,
    weights,
    converged,
    link,
    places: problem.places.filter((_, row) => beta[row] !== 0),
    coefficients: beta.filter((value) => value !== 0),
    ...(withViews && { view: viewOf(pair, problem, solution, heldOut, link) }),
  };
}

export const machinesTask = defineTask('svm.machines', (batch: Batch, context) =>
  batch.pairs.map((pair) => fitMachine(batch, pair, (share) => context.advance(share / batch.pairs.length))),
);

/** In the order of `machinesOf`. */
export async function fitMachines(
  lesson: Lesson,
  { cost, gamma }: Choice,
  settings: Settings,
  withViews: boolean,
  run: Run,
): Promise<Machine[]> {
  const all = machinesOf(lesson);
  const batches = ranges(all.length, BATCHES_PER_THREAD * run.threads).map((range) => all.slice(...range));
  const fitted = await inLanes(batches.length, run.threads, (piece) =>
    withWorkplace(lesson, gamma, run, (workplace) => {
      const pairs = batches[piece];
      const batch = { lesson, pairs, workplace, settings, cost, withViews };
      return run.spawn(machinesTask, batch, 'normal', pairs.length / all.length);
    }),
  );
  return fitted.flat();
}
