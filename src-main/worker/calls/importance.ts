import { InputError } from '$shared/errors';
import type { ImportanceCalls, Shuffled } from '$shared/importance';
import type { Recipe } from '$shared/learners';
import { isEdited } from '$shared/studio';
import { drawFor, type Progress } from '../../engine/explain/importance/draws';
import { planTask } from '../../engine/explain/importance/plan';
import { summaryTask } from '../../engine/explain/importance/summary';
import { recipeKey } from '../../engine/learners';
import type { Predictor } from '../../engine/model/model';
import { shelves } from '../../engine/shelf';
import type { Dataset } from '../../engine/table/dataset';
import { fitSplit } from '../../engine/validation/held-out';
import type { Setup } from '../../engine/validation/study';
import type { AsJob, Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import { predictionsOf } from '../store/predictions';
import type { Tables } from '../store/tables';

type Measuring = Progress & Pick<Shuffled, 'split' | 'heldOutRows'>;

const shelfOf = shelves<Measuring>(2 ** 29);

/** A model, and rows that it was not fitted on. */
async function subjectOf(
  setup: Setup,
  recipe: Recipe,
  job: Job,
): Promise<{ predictor: Predictor; data: Dataset; split: number | null }> {
  const { test, learning, study } = setup;
  if (test) return { predictor: (await finalFitIn(job, setup, recipe)).predictor, data: test, split: null };
  if (isEdited(recipe.shape))
    throw new InputError(
      'An edited tree has seen all the learning rows, so it can be measured only on test rows. Hold some back on the Data screen.',
    );
  // In order of time, the last split is the one that learns from the most rows.
  const split = study.scheme.kind === 'time' ? study.folds - 1 : 0;
  const { predictor, heldOut } = await fitSplit(setup, recipe, split, job.strand(1));
  return { predictor, data: { ...learning, rows: heldOut }, split };
}

async function begin(setup: Setup, recipe: Recipe, job: Job): Promise<Measuring> {
  const { predictor, data, split } = await subjectOf(setup, recipe, job);
  if (data.rows.length < 2) throw new InputError('Shuffling takes at least two held-out rows.');
  const run = job.strand();
  const decided = recipe.threshold !== undefined || setup.study.costs ? await predictionsOf(setup, recipe, run) : null;
  const { costs } = (split === null ? decided?.test : decided?.folds[split]) ?? predictor;
  const plan = await run.spawn(
    planTask,
    { predictor, costs, data: { ...data, classes: setup.learning.classes }, seed: setup.seed },
    'urgent',
  );
  return { plan, draws: 0, secondsPerDraw: Infinity, split, heldOutRows: data.rows.length };
}

export const importanceCalls = (tables: Tables, asJob: AsJob): ImportanceCalls => ({
  importance: (name, { analysis, recipe }, view, seconds) =>
    asJob(name, async (job) => {
      const run = job.strand();
      const setup = await tables.setup(analysis, run);
      const key = JSON.stringify([recipeKey(recipe), recipe.threshold, setup.study.costs]);
      const measuring = await shelfOf(setup.learning).get(key, () => begin(setup, recipe, job));
      await drawFor(seconds, measuring, run);
      const { plan, draws, split, heldOutRows } = measuring;
      return { ...(await run.spawn(summaryTask, { plan, draws, view }, 'urgent')), split, heldOutRows };
    }),
});
