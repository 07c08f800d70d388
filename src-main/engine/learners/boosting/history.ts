import type { Curve, Improvement } from '$shared/results';
import { sharedArray } from '../../memory';

const CURVE_POINTS = 500;

type Measure = 'learning' | 'validation' | 'improvement';

/** Mean losses before the first step and after each one. It is in shared memory, so it can be drawn while it is written. */
export type History = Record<Measure, Float64Array> & {
  length: Int32Array;
  /** The last step that brought a worthwhile gain on the held-out rows. */
  best: Int32Array;
};

export function newHistory(steps: number): History {
  const [learning, validation, improvement] = [0, 1, 2].map(() => sharedArray('f64', steps + 1));
  return { learning, validation, improvement, length: sharedArray('i32', 1), best: sharedArray('i32', 1) };
}

export function record(history: History, point: Record<Measure, number>): void {
  const step = history.length[0];
  for (const measure of ['learning', 'validation', 'improvement'] as const) history[measure][step] = point[measure];
  Atomics.add(history.length, 0, 1);
}

const pointsOf = (history: History, measure: Measure): Float64Array =>
  history[measure].subarray(0, Atomics.load(history.length, 0));

/** The mean over the runs that have begun. One that has stopped counts with its last loss. */
function meanOver(histories: History[], measure: Measure): number[] {
  const runs = histories.map((history) => pointsOf(history, measure)).filter(({ length }) => length > 0);
  const length = Math.max(0, ...runs.map((run) => run.length));
  return Array.from(
    { length },
    (_, step) => runs.reduce((sum, run) => sum + run[Math.min(step, run.length - 1)], 0) / runs.length,
  );
}

/** At most a few hundred steps out of `length`, the last and `chosen` among them. */
function stepsToDraw(length: number, chosen = 0): number[] {
  const stride = Math.ceil(length / CURVE_POINTS);
  return Array.from({ length }, (_, step) => step).filter(
    (step) => step % stride === 0 || step === chosen || step === length - 1,
  );
}

/** `chosen` is the step with the lowest validation loss or, where there is none, the last. */
export function curveOf(histories: History[], loss: string): Curve {
  const validation = meanOver(histories, 'validation');
  const learning = meanOver(histories, 'learning');
  const validates = !Number.isNaN(validation[0] ?? NaN);
  const chosen = validates
    ? validation.reduce((best, value, step) => (value < validation[best] ? step : best), 0)
    : Math.max(0, validation.length - 1);
  const steps = stepsToDraw(validation.length, chosen);
  return {
    loss,
    unit: 'step',
    steps,
    learning: steps.map((step) => learning[step]),
    ...(validates && { validation: steps.map((step) => validation[step]) }),
    chosen,
  };
}

export function improvementOf(history: History, loss: string): Omit<Improvement, 'byPredictor'> {
  const each = pointsOf(history, 'improvement');
  let sum = 0;
  const total = each.map((improvement) => (sum += improvement));
  const steps = stepsToDraw(each.length).slice(1);
  return { loss, steps, each: steps.map((step) => each[step]), total: steps.map((step) => total[step]) };
}
