import type { JudgedModel } from '$shared/diagnosis';
import type { EffectCalls } from '$shared/effects';
import { InputError } from '$shared/errors';
import { deciding, decide } from '../../engine/decisions/decide';
import { dependenceTask, type Inquiry } from '../../engine/explain/effects/dependence';
import { fittedTask } from '../../engine/explain/effects/fitted';
import { interactionsTask } from '../../engine/explain/effects/interactions';
import { effectPaceTask, effectSampleTask, type Sample } from '../../engine/explain/effects/sample';
import type { Varied } from '../../engine/explain/effects/steps';
import { recipeKey } from '../../engine/learners';
import type { Predictor } from '../../engine/model/model';
import { settle } from '../../engine/run';
import { shelves } from '../../engine/shelf';
import type { Setup } from '../../engine/validation/study';
import type { AsJob, Job } from '../pool/job';
import { finalFitIn } from '../store/fits';
import { keptPredictions } from '../store/predictions';
import type { Tables } from '../store/tables';

/** What each view may spend on predicting. The first three are asked for together. */
const SECONDS = { curve: 0.2, map: 0.4, interactions: 0.4, fitted: 0.7 };

const sampleShelfOf = shelves<Sample>(2 ** 25);
/** A model is timed once, so that a view which is opened again has the same rows. */
const paceShelfOf = shelves<number>(2 ** 16);

function variedOf({ columns }: Setup, names: string[]): Varied[] {
  return names.map((name) => {
    const feature = columns.findIndex((column) => column.name === name);
    if (feature < 0) throw new InputError(`"${name}" is not one of the predictors.`);
    return { feature, column: columns[feature] };
  });
}

const sampleFor = ({ learning: data, seed }: Setup, job: Job): Promise<Sample> =>
  sampleShelfOf(data).get('', () => job.strand().spawn(effectSampleTask, { data, seed }, 'urgent'));

async function timed(setup: Setup, { recipe }: JudgedModel, job: Job): Promise<{ predictor: Predictor; pace: number }> {
  const [{ predictor }, sample] = await Promise.all([finalFitIn(job, setup, recipe), sampleFor(setup, job)]);
  const pace = await paceShelfOf(setup.learning).get(recipeKey(recipe), () =>
    job.strand().spawn(effectPaceTask, { predictor, sample }, 'urgent'),
  );
  return { predictor, pace };
}

/** Those by which the model's figures put rows in classes, where they are not its own. */
async function costsOf(setup: Setup, { recipe }: JudgedModel, job: Job): Promise<number[][] | undefined> {
  const run = job.strand();
  const folds = recipe.threshold === 'auto' ? (await keptPredictions(setup, recipe, run)).folds : [];
  return (await decide(setup, recipe.threshold, folds, run)).costs;
}

export function effectCalls(tables: Tables, asJob: AsJob): EffectCalls {
  async function inquiry(
    job: Job,
    model: JudgedModel,
    names: string[],
    seconds: number,
  ): Promise<Omit<Inquiry, 'positive'>> {
    const setup = await tables.setup(model.analysis, job.strand());
    const varied = variedOf(setup, names);
    const { predictor, pace } = await timed(setup, model, job);
    return { predictor, varied, sample: await sampleFor(setup, job), affordable: pace * seconds };
  }

  return {
    dependence: (name, model, columns, positive) =>
      asJob(name, async (job) => {
        const asked = await inquiry(job, model, columns, columns.length === 1 ? SECONDS.curve : SECONDS.map);
        return job.strand(1).spawn(dependenceTask, { ...asked, positive }, 'urgent');
      }),

    interactions: (name, model, columns, positive) =>
      asJob(name, async (job) => {
        const asked = await inquiry(job, model, columns, SECONDS.interactions);
        return job.strand(1).spawn(interactionsTask, { ...asked, positive }, 'urgent');
      }),

    fitted: (name, sources, columns, positive) =>
      asJob(name, async (job) => {
        const setup = await tables.setup(sources[0].analysis, job.strand());
        const varied = variedOf(setup, columns);
        const models = await settle(
          sources.map(async (source) => {
            const { predictor, pace } = await timed(setup, source, job);
            const costs = positive === null ? await costsOf(setup, source, job) : undefined;
            const boosted = source.recipe.kind === 'boosting' || source.recipe.kind === 'adaboost';
            return { predictor: deciding(predictor, costs), pace, boosted };
          }),
        );
        const affordable = SECONDS.fitted / models.reduce((seconds, { pace }) => seconds + 1 / pace, 0);
        const sample = await sampleFor(setup, job);
        const asked = { models, sample, columns: setup.columns, varied, positive, affordable };
        return job.strand(1).spawn(fittedTask, asked, 'urgent');
      }),
  };
}
