import { basename } from 'node:path';
import type { Analysis } from '$shared/analysis';
import { fromFailure, InputError, type Failure } from '$shared/errors';
import { DEFAULT_KINDS } from '$shared/learners';
import { withPositive } from '$shared/metrics';
import type { Study } from '$shared/results';
import { SEARCH_KINDS } from '$shared/search';
import { checkSuited } from '$shared/suitability';
import { recipeOf } from '../../../app/project/model-list';
import { analyse } from '../analysis';
import { thresholdFor } from '../options/decisions';
import { shareSplit, type DesignFlags } from '../options/flags';
import { modelsOf, type ModelFlags, type NamedRecipe } from '../options/models';
import type { SchemeFlags } from '../options/schemes';
import { outcomeOf, stageReport, type Compared, type OutputFlags } from '../output/comparison';
import { metricsNamed } from '../output/figures';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';
import { tune } from './tune';

export interface CompareFlags extends DesignFlags, SchemeFlags, ModelFlags, OutputFlags {
  testShare?: number;
  tune?: number;
}

/** A model that refuses the table is left out, and named among the `refusals`. */
export async function validate(
  session: Session,
  analysis: Analysis,
  asked: NamedRecipe[],
): Promise<Compared & { refusals: string[] }> {
  const recipes = asked.map(recipeOf);
  const models = new Map<number, Compared['models'][number]>();
  const failures: Failure[] = [];
  session.results.finished = (_job, place, result, tree) => {
    const { name, kind, shape } = asked[place];
    models.set(place, { name, kind, ...(shape && { shape }), result, tree });
  };
  session.results.failed = (_job, place, failure) =>
    failures.push({ ...failure, message: `${asked[place].name}: ${failure.message}` });
  await session.worker.call('compare', 'Comparing', analysis, recipes);
  const fault = failures.find(({ kind }) => kind !== 'input');
  if (fault) throw fromFailure(fault);
  return {
    recipes: recipes.filter((_, place) => models.has(place)),
    models: recipes.flatMap((_, place) => models.get(place) ?? []),
    refusals: failures.map(({ message }) => message),
  };
}

async function validateAll(
  session: Session,
  analysis: Analysis,
  study: Study,
  asked: NamedRecipe[],
): Promise<Compared> {
  for (const recipe of asked) checkSuited(recipe, study);
  const { refusals, ...compared } = await validate(session, analysis, asked);
  if (refusals.length > 0) throw new InputError(refusals[0]);
  return compared;
}

export async function compare(session: Session, path: string, flags: CompareFlags): Promise<Outcome> {
  const given = modelsOf(flags, flags.tune === undefined ? DEFAULT_KINDS : SEARCH_KINDS);
  const reportPath = await stageReport(session, flags, [path, flags.test]);
  const { analysis, table, warnings } = await analyse(session, path, flags, shareSplit(flags.testShare));
  const study = withPositive(await session.worker.call('study', 'Dividing the rows', analysis), flags.positive);
  const metrics = metricsNamed(flags.figures, study);
  const asked = given.map((model) => ({ ...model, ...thresholdFor(model, study) }));
  const compared =
    flags.tune === undefined
      ? await validateAll(session, analysis, study, asked)
      : await tune(session, analysis, asked, flags.tune, flags);
  const fileName = basename(path);
  return outcomeOf(session, { ...compared, fileName, analysis, table, study, metrics, reportPath, warnings }, flags);
}
