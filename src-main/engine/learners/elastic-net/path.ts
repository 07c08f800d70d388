import { defineTask, type TaskContext } from '../../run';
import type { Dataset } from '../../table/dataset';
import { linesOf, type ScorePath } from './lines';
import { withProblem, type Problem, type Source, type Step } from './problem';

const STEPS = 100;
/** A path has levelled off when a step changes the loss by less than this share. */
const LEAST_GAIN = 1e-5;
/** Classes count as separated when this share of the null loss is left. */
const SEPARATED = 1e-3;

/**
 * Even steps on a log scale, from the penalty that keeps every coefficient at zero. They are glmnet's, except that near
 * ridge they go on further, since its best penalty often lies beyond glmnet's last.
 */
export const penaltiesTask = defineTask('elasticNet.penalties', (whole: Source & { width: number }, context) =>
  withProblem(whole, context, (problem) => {
    const { data, width, settings } = whole;
    // The margin keeps rounding from letting a column in at the first step.
    const steepest = problem.steepest() * (1 + 1e-6);
    const first = steepest / Math.max(settings.mixing, 1e-3);
    const last = (steepest / Math.max(settings.mixing, 0.1)) * (data.rows.length < width ? 1e-2 : 1e-4);
    return Array.from({ length: STEPS }, (_, step) => first * (last / first) ** (step / (STEPS - 1)));
  }),
);

export interface Walk {
  penalties: number[];
  /** Steps that are taken even if the path has levelled off. */
  least: number;
  /** Of the fit's progress. */
  share: number;
}

/** Solves for one penalty after another, until the path levels off or `visit` returns false. */
export function walk(
  problem: Problem,
  { penalties, least, share, data }: Walk & { data: Dataset },
  context: TaskContext,
  visit: (step: Step) => boolean,
): void {
  let [taken, before] = [0, 1];
  while (taken < penalties.length) {
    const step = problem.solve(penalties[taken++]);
    const { unexplained } = step;
    context.advance(share / penalties.length);
    const level = before - unexplained < LEAST_GAIN * Math.min(unexplained, 1 - unexplained) && unexplained < 0.999;
    const separated = data.classes > 0 && unexplained < SEPARATED;
    if (!visit(step) || (taken >= least && (level || separated))) break;
    before = unexplained;
  }
  context.advance(share * (1 - taken / penalties.length));
}

export interface Path extends ReturnType<Step['read']> {
  unexplained: number;
  converged: boolean;
  steps: number;
  scores: ScorePath[];
}

/** The path on all rows, and the model at its `least`th step. Only a path that is `drawn` keeps its other steps. */
export const pathTask = defineTask('elasticNet.path', (input: Source & Walk & { drawn: boolean }, context) =>
  withProblem(input, context, (problem): Path => {
    const steps: Step[] = [];
    walk(problem, input, context, (step) => steps.push(step) < input.least || input.drawn);
    const { read, unexplained, converged } = steps[input.least - 1];
    const scores = input.drawn
      ? linesOf(
          steps.map((step) => step.read()),
          input.least - 1,
        )
      : [];
    return { ...read(), unexplained, converged, steps: steps.length, scores };
  }),
);
