import { InputError } from './errors';
import { studyExtent, whyUnsuited } from './extent';
import { LEARNERS, type Recipe } from './learners';
import type { Study } from './results';

/** Why a recipe does not suit a study's table, and what to use instead; null if it does. */
export const objectionTo = ({ kind, settings }: Recipe, study: Study): string | null =>
  whyUnsuited(LEARNERS[kind], settings, studyExtent(study));

export function checkSuited(recipe: Recipe, study: Study): void {
  const objection = objectionTo(recipe, study);
  if (objection) throw new InputError(objection);
}
