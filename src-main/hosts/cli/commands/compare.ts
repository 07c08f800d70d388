import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Analysis } from '$shared/analysis';
import { fromFailure, InputError, type Failure } from '$shared/errors';
import { DEFAULT_KINDS } from '$shared/learners';
import { positiveName, rankingMetric, withPositive, type Metric } from '$shared/metrics';
import { neverPredicted } from '$shared/never-predicted';
import type { ReportChoices } from '$shared/report';
import type { Study } from '$shared/results';
import { schemeInWords } from '$shared/schemes';
import { explainSearch, SEARCH_KINDS } from '$shared/search';
import { checkSuited } from '$shared/suitability';
import type { TableSummary } from '$shared/table';
import { gapsToBest, listed, ranked, verdict } from '$shared/verdict';
import { recipeOf } from '../../../app/project/model-list';
import { reportData } from '../../../app/project/report-data';
import { reportedCurves } from '../../../app/requests/diagnosis';
import { reportFormatOf, writeReport } from '../../../io/report';
import { analyse, describeStudy, messagesOf } from '../analysis';
import { decisionRecord, intervalLines, thresholdFor, thresholdLines } from '../options/decisions';
import { shareSplit, type DesignFlags } from '../options/flags';
import { modelsOf, type ModelFlags, type NamedRecipe } from '../options/models';
import type { SchemeFlags } from '../options/schemes';
import { comparisonLines, figuresRecord, metricsNamed } from '../output/figures';
import { findingRecords, findingsOf, findingWarnings, type Mending } from '../output/findings';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';
import { tune, type Compared } from './tune';

export interface OutputFlags {
  figures?: string;
  timings?: true;
  report?: string;
}

export const addOutputFlags = (command: Command): Command =>
  command
    .option('--figures <NAME,...>', 'the figures to print, or all; --json always has all')
    .option('--timings', 'add the fit times to --json')
    .option('--report <FILE>', 'save a report as .html, or its tables as .xlsx');

export interface CompareFlags extends DesignFlags, SchemeFlags, ModelFlags, OutputFlags {
  testShare?: number;
  tune?: number;
}

/** A comparison that has been made, and what it was asked. */
export interface Comparison extends Compared {
  fileName: string;
  analysis: Analysis;
  table: TableSummary;
  study: Study;
  metrics: Metric[];
  /** Where to write the report for now. */
  reportPath: string | null;
  reportChoices?: ReportChoices;
  mending?: Mending;
  warnings: string[];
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

/** Refuses a report that cannot be written before any long work. */
export async function stageReport(
  session: Session,
  { report }: OutputFlags,
  inputs: (string | undefined)[],
): Promise<string | null> {
  if (report === undefined) return null;
  reportFormatOf(report);
  return session.stage(report, inputs);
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

/** What the JSON calls each model: its kind, and a number from the second of a kind on. */
function idsOf(models: Compared['models']): string[] {
  return models.map(({ kind }, place) => {
    const earlier = models.slice(0, place).filter((other) => other.kind === kind).length;
    return earlier > 0 ? `${kind}-${earlier + 1}` : kind;
  });
}

export async function outcomeOf(session: Session, comparison: Comparison, flags: OutputFlags): Promise<Outcome> {
  const { fileName, analysis, table, study, metrics, reportPath, recipes, models, search, warnings } = comparison;
  const { seed } = analysis.design;
  const findings = await findingsOf(session, analysis);
  if (reportPath) {
    const sources = recipes.map((recipe) => ({ analysis, recipe }));
    const curves = await reportedCurves(study, models[0].result, (views) =>
      session.worker.call('curves', 'Drawing curves', sources, views),
    );
    const data = reportData({
      fileName,
      table,
      design: analysis.design,
      study,
      findings,
      models,
      search,
      curves,
    });
    await writeReport(reportPath, reportFormatOf(reportPath), data, comparison.reportChoices);
  }
  const bestFirst = ranked(models, study);
  const gaps = gapsToBest(models, study);
  const sentence = verdict(models, study);
  const explanation = search ? explainSearch(search, bestFirst, study) : [];
  const best = models.indexOf(bestFirst[0]);
  const ids = idsOf(models);
  return {
    json: {
      task: study.task,
      best: ids[best],
      verdict: sentence,
      search: search && { seconds: search.seconds, learners: search.learners, explanation },
      rankedBy: rankingMetric(study),
      positive: positiveName(study),
      target: study.target,
      weight: study.weight,
      seed,
      scheme: study.scheme,
      folds: study.folds,
      rows: { learning: study.learningRows, test: study.testRows },
      models: models.map((model, place) => ({
        model: ids[place],
        kind: model.kind,
        name: model.name,
        settings: model.result.settings,
        tuned: model.result.tuned,
        ...figuresRecord(model.result, study, gaps.get(model)),
        // Only on request, since everything else is the same in every run.
        fitSeconds: flags.timings && model.result.fitSeconds,
        ...decisionRecord(study, model.result.decision, model.result.intervals),
      })),
      findings: findingRecords(findings),
    },
    lines: [
      describeStudy(study),
      `Ranked by ${schemeInWords(study)}, with seed ${seed}.`,
      '',
      ...comparisonLines(listed(models, study), study, metrics),
      sentence,
      ...(comparison.again ? ['', ...explanation, comparison.again[best]] : []),
      ...thresholdLines(
        study,
        bestFirst.map(({ name, result }) => ({ name, decision: result.decision })),
      ),
      ...intervalLines(bestFirst[0].name, bestFirst[0].result.intervals),
      ...(reportPath ? [`Saved the report as ${flags.report}.`] : []),
    ],
    warnings: [
      ...findingWarnings(findings, comparison.mending),
      ...warnings,
      ...messagesOf(study.notices),
      ...models.flatMap(({ name, kind, result }) =>
        [...(result.details.notices ?? []), ...neverPredicted(kind, result, study)].map(
          (notice) => `${name}: ${notice}`,
        ),
      ),
    ],
  };
}
