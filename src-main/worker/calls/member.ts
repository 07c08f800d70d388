import { InputError } from '$shared/errors';
import type { Recipe } from '$shared/learners';
import { memberAt } from '../../engine/members/members';
import { memberTask } from '../../engine/members/view';
import type { Setup } from '../../engine/validation/study';
import type { Job } from '../pool/job';
import { finalFit } from '../store/fits';

/** More than a boosted tree can have, whose inner figures need all of its leaves. */
const MOST_LEAVES = 5000;

export async function memberTree(setup: Setup, recipe: Recipe, place: number, job: Job): Promise<string> {
  const run = job.strand(1);
  const member = memberAt((await finalFit(setup, recipe, run)).predictor, recipe, place);
  if (!member) throw new InputError('The model does not have that many trees.');
  return run.spawn(
    memberTask,
    { member, data: setup.learning, columns: setup.columns, mostLeaves: MOST_LEAVES },
    'urgent',
  );
}
