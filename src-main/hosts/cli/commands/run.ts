import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Analysis } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { isProjectFile, withChosenPositive, type Choices } from '$shared/project';
import type { Study } from '$shared/results';
import { objectionTo } from '$shared/suitability';
import type { ImportOptions } from '$shared/table';
import { listed as bestFirst } from '$shared/verdict';
import { deliveryOf } from '../../../app/keeping/model-files';
import { analysisKey } from '../../../app/project/analysis-key';
import { listed, quoted } from '../../../io/columns/words';
import { inputFile } from '../../../io/files';
import type { FoundData } from '../../../io/project/data';
import { modelPath } from '../../../io/project/fit-file';
import { readProject, type ReadProject } from '../../../io/project/read';
import { messagesOf } from '../analysis';
import { addTestFlags, repeated, sourceOf, testOf, type CommonFlags, type DesignFlags } from '../options/flags';
import { lossesOf } from '../options/steps';
import { outcomeOf, stageReport, type Comparison, type OutputFlags } from '../output/comparison';
import { metricsNamed } from '../output/figures';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';
import { validate } from './compare';
import { renew, type Renewed } from './renewal';

export interface RunFlags extends CommonFlags, OutputFlags, Pick<DesignFlags, 'test' | 'testSheet'> {
  data?: string;
  only?: string[];
  out?: string;
}

export const addRunFlags = (command: Command): Command =>
  addTestFlags(
    command.option('--data <DATA>', 'another file with the same columns'),
    'take the test rows from this file',
  )
    .option('--only <NAME>', 'just this model, and the baseline; may be repeated', repeated)
    .option('--out <MODEL>', 'save the best model, for predict, explain and export');

type Found = Pick<FoundData, 'path'> & { version?: string; warnings: string[] };

/** One of the project's own files, unless another is `given`. It has a version if it is the data that was saved. */
async function locate(project: ReadProject, file: 'table' | 'test', given: string | undefined): Promise<Found | null> {
  if (given !== undefined) return inputFile(given).then(() => ({ path: given, warnings: [] }));
  const found = await project.find(file);
  if (!found) return null;
  const { standing, path, record } = found;
  if (standing === 'missing')
    throw new InputError(
      `The project's file "${path}" cannot be found. Name it with --${file === 'table' ? 'data' : 'test'}.`,
    );
  if (standing === 'same') return { path, version: record.version, warnings: [] };
  return { path, warnings: [`"${path}" has changed since the project was saved, and is read as it is now.`] };
}

function modelsNamed({ models }: Choices, names?: string[]): Choices['models'] {
  const chosen = names?.map((given) => {
    const model = models.find(({ name }) => name.toLowerCase() === given.trim().toLowerCase());
    if (model) return model;
    const all = listed(
      models.map(({ name }) => name),
      15,
    );
    throw new InputError(`The project has no model ${quoted(given)}. Its models are ${all}.`);
  });
  return models.filter((model) => model.kind === 'baseline' || (chosen?.includes(model) ?? true));
}

function importOptionsOf(flags: RunFlags): ImportOptions {
  const options = Object.entries({ ...sourceOf('', flags).options, columns: undefined });
  return Object.fromEntries(options.filter(([, value]) => value !== undefined));
}

async function read(session: Session, project: ReadProject, data: Found, flags: RunFlags): Promise<Renewed> {
  const { choices, summary } = project;
  const given = importOptionsOf(flags);
  if (!data.version || Object.keys(given).length > 0) return renew(session, data.path, choices, summary, given);
  const source = { path: data.path, options: choices.options };
  return { source, table: await session.worker.call('load', 'Reading', source), design: choices.design, warnings: [] };
}

/** The models to fit. A search's correction holds only for the splits that it saw, which are those of `key`. */
function plan(
  models: Choices['models'],
  { choices, searchedOn }: ReadProject,
  study: Study,
  key: string,
): { asked: Choices['models']; refusals: string[]; warnings: string[] } {
  const suited = models.filter((model) => !objectionTo(model, study));
  const uncorrected = suited.filter((model) => model.tuned && searchedOn[choices.models.indexOf(model)] !== key);
  return {
    asked: suited.map((model) => (uncorrected.includes(model) ? { ...model, tuned: undefined } : model)),
    refusals: models.flatMap((model) => (suited.includes(model) ? [] : `${model.name}: ${objectionTo(model, study)}`)),
    warnings: uncorrected.map(
      ({ name }) => `${name}: it was tuned on other splits, and its figures are not corrected for that.`,
    ),
  };
}

/** Writes the very fit that was tested. What else is written beside it goes with the session's folder. */
async function saveModel(
  { worker }: Session,
  { analysis, study, recipes, models }: Comparison,
  model: Comparison['models'][number],
  path: string,
): Promise<void> {
  await worker.call(
    'keepModel',
    'Saving',
    analysis,
    recipes[models.indexOf(model)],
    deliveryOf(model.result, study),
    path,
  );
  await rename(modelPath(path), path);
}

/** Repeats a project's comparison. The project is only read. */
export async function runProject(session: Session, path: string, flags: RunFlags): Promise<Outcome> {
  const project = await readProject(path);
  const { choices } = project;
  if (choices.design.target === '')
    throw new InputError(`The project "${path}" has no target yet. Open it and pick one.`);
  if (flags.out !== undefined && isProjectFile(flags.out))
    throw new InputError('--out saves a model, not a project. Give it a name such as best.model.');
  const chosen = modelsNamed(choices, flags.only);
  const data = (await locate(project, 'table', flags.data))!;
  const testData = await locate(project, 'test', flags.test);
  const files = testData ? [data, testData] : [data];
  const inputs = [path, ...files.map((file) => file.path), ...project.paths.filter(existsSync)];
  const reportPath = await stageReport(session, flags, inputs);
  const outPath = flags.out === undefined ? null : await session.stage(flags.out, inputs);

  const { source, table, design, warnings: aboutColumns } = await read(session, project, data, flags);
  const test = testOf(flags, design.test.kind === 'file' ? { ...design.test, path: testData!.path } : design.test);
  const analysis: Analysis = { source, fingerprint: table.fingerprint, design: { ...design, test } };
  const study = withChosenPositive(await session.worker.call('study', 'Dividing the rows', analysis), choices.positive);
  const metrics = metricsNamed(flags.figures, study);
  const versions = files.map(({ version = '' }) => version);
  const key = analysisKey({ source, summary: table }, analysis.design, versions, flags.memory);
  const planned = plan(chosen, project, study, key);
  const compared = await validate(session, analysis, planned.asked);
  const leftOut = [...planned.refusals, ...compared.refusals];
  const best = bestFirst(compared.models, study).find(({ kind }) => kind !== 'baseline');
  if (leftOut.length > 0 && (!best || flags.only)) throw new InputError(leftOut[0]);

  const warnings = [
    ...leftOut.map((refusal) => `Left out ${refusal}`),
    ...files.flatMap((file) => file.warnings),
    ...aboutColumns,
    ...planned.warnings,
    ...messagesOf(table.notices),
    ...lossesOf(table),
  ];
  const fileName = basename(data.path);
  const comparison = { ...compared, fileName, analysis, table, study, metrics, reportPath, warnings };
  const saved = best ?? compared.models[0];
  if (outPath) await saveModel(session, comparison, saved, outPath);
  const outcome = await outcomeOf(session, { ...comparison, reportChoices: choices.report, mending: 'project' }, flags);
  return {
    json: { ...outcome.json, leftOut, saved: outPath ? saved.name : undefined },
    lines: [...outcome.lines, ...(outPath ? [`Saved ${saved.name} as ${flags.out}.`] : [])],
    warnings: outcome.warnings,
  };
}
