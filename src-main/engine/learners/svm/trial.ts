import type { Estimate } from '$shared/results';
import { defineTask, type TaskContext } from '../../run';
import type { Solution } from './dual';
import { boundsOf, machinesOf, problemOf, type Lesson } from './lesson';
import { addHeldOut } from './machines';
import { fitSigmoid, logLoss, type HeldOut } from './platt';
import { solverAt, type Workplace } from './workplace';

/** Enough to rank settings by. */
const TOLERANCE = 0.05;
/** A lone machine tries no higher cost, which would be slower still, once its loss is this many times the least before. */
const PAST_THE_BEST = { radial: 1.005, linear: 0.998 };

interface Trial {
  lesson: Lesson;
  workplace: Workplace;
  epsilon: number;
  /** Ascending. */
  costs: number[];
}

/** Adds each row's loss to `losses`, and returns their weighted sum. */
function addLosses(heldOut: HeldOut, { classes, deviation }: Lesson, losses: Float64Array): number {
  const { places, decisions, target, weights } = heldOut;
  const sigmoid = classes.length ? fitSigmoid(heldOut) : null;
  let sum = 0;
  for (let row = 0; row < places.length; row++) {
    const loss = sigmoid
      ? logLoss(sigmoid.slope * decisions[row] + sigmoid.offset, +(target[row] > 0)) / (classes.length - 1)
      : ((decisions[row] - target[row]) * deviation) ** 2;
    losses[places[row]] += loss;
    sum += weights[row] * loss;
  }
  return sum;
}

function estimateOf(losses: Float64Array, { weights, classes }: Lesson): Estimate {
  const value = losses.reduce((sum, loss, place) => sum + weights[place] * loss, 0) / losses.length;
  const squares = losses.reduce((sum, loss, place) => sum + (weights[place] * (loss - value)) ** 2, 0);
  const standardError = Math.sqrt(squares) / losses.length;
  if (classes.length || value === 0) return { value, standardError };
  return { value: Math.sqrt(value), standardError: standardError / (2 * Math.sqrt(value)) };
}

/** A fold's machine starts from its own solution at the cost before, and all share the kernel values. */
function tryCosts({ lesson, workplace, epsilon, costs }: Trial, context: TaskContext): Estimate[] {
  const pairs = machinesOf(lesson);
  const losses: Float64Array[] = [];
  const limit = PAST_THE_BEST[workplace.gamma === undefined ? 'linear' : 'radial'];
  const pause = (): void => context.advance(0);
  for (const pair of pairs) {
    const problem = problemOf(lesson, pair, epsilon);
    const solver = solverAt(workplace, problem);
    const solutions: Solution[] = [];
    let least = Infinity;
    for (const [step, cost] of costs.entries()) {
      const heldOut: HeldOut = { places: [], decisions: [], target: [], weights: [] };
      for (let fold = 0; fold < lesson.folds; fold++) {
        solutions[fold] = solver.solve(boundsOf(lesson, problem, cost, fold), TOLERANCE, pause, solutions[fold]);
        addHeldOut(heldOut, lesson, problem, fold, solutions[fold]);
      }
      const loss = addLosses(heldOut, lesson, (losses[step] ??= new Float64Array(lesson.target.length)));
      if (pairs.length === 1 && step >= 2 && loss > limit * least) break;
      least = Math.min(least, loss);
    }
    context.advance(1 / pairs.length);
  }
  return losses.map((own) => estimateOf(own, lesson));
}

/** The cross-validated loss at each of the first few costs: the RMSE, or the mean log loss of a row's pairs of classes. */
export const trialTask = defineTask('svm.trial', tryCosts);
