import type { Dependence } from '$shared/effects';
import type { Predictor } from '../../model/model';
import { defineTask, type TaskContext } from '../../run';
import { scorerOf, weightedMean, within, type Sample } from './sample';
import { casesOf, gridOf, supportOf, type Varied } from './steps';

const MOST_STEPS = 40;
const INDIVIDUAL_CURVES = 60;

export interface Inquiry {
  predictor: Predictor;
  sample: Sample;
  varied: Varied[];
  positive: number;
  /** How many predictions there is time for. */
  affordable: number;
}

/** Partial dependence (Friedman, 2001) on one or two columns, with individual curves (Goldstein and others, 2015). */
export function dependence(inquiry: Inquiry, context?: TaskContext): Dependence {
  const { predictor, sample, varied, positive, affordable } = inquiry;
  const { outputs, weights } = sample;
  const single = varied.length === 1;
  // A slow model gets coarser steps before it gets very few rows.
  const count = within((affordable / 40) ** (1 / varied.length), 8, MOST_STEPS);
  const grids = varied.map((column) => gridOf(sample, column, count));
  const settings = casesOf(grids);
  const cases = settings[0].cells.length;
  const rows = Math.min(weights.length, within(affordable / cases, single ? 30 : 10, single ? 1000 : 200));
  const answers = scorerOf(sample, rows, cases, context)(predictor, settings);
  const answerAt = (at: number, row: number): number => answers[(at * rows + row) * outputs + positive];
  const overCases = (valueAt: (at: number) => number): number[] =>
    Array.from({ length: cases }, (_, at) => valueAt(at));
  return {
    steps: grids.map(({ steps }) => steps),
    rows,
    mean: overCases((at) => weightedMean((row) => answerAt(at, row), rows, weights)),
    individual: Array.from({ length: single ? Math.min(rows, INDIVIDUAL_CURVES) : 0 }, (_, row) =>
      overCases((at) => answerAt(at, row)),
    ),
    supported: single ? [] : supportOf(grids),
  };
}

export const dependenceTask = defineTask('dependence', dependence);
