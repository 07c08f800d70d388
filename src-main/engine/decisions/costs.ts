import { matrixOf } from '$shared/by-class';
import { COSTS } from '$shared/decisions';
import { InputError } from '$shared/errors';
import type { Study } from '$shared/results';
import type { Setup } from '../validation/study';

/** Fits and predictions are kept with a setup's learning rows, so the copy shares them: new costs fit nothing again. */
export function withCosts(setup: Setup, text: string = COSTS.initial): Setup {
  if (text === COSTS.initial) return setup;
  const { study } = setup;
  if (study.task === 'regression')
    throw new InputError(`${COSTS.label} apply to classes, and "${study.target}" is predicted as a number.`);
  const costs = matrixOf(COSTS.label, text, study.classes)!;
  if (learnedCosts({ ...study, costs })!.every((row) => row.every((cost) => cost === 0)))
    throw new InputError(`${COSTS.label}: some mistake has to cost more than 0.`);
  return { ...setup, study: { ...study, costs } };
}

/** The project's costs among the classes that a model can predict. */
export const learnedCosts = ({ costs, learnedClasses }: Study): number[][] | undefined =>
  costs?.slice(0, learnedClasses).map((row) => row.slice(0, learnedClasses));
