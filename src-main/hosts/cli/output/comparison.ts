import type { Command } from 'commander';
import type { Analysis } from '$shared/analysis';
import type { Recipe } from '$shared/learners';
import { positiveName, rankingMetric, type Metric } from '$shared/metrics';
import { neverPredicted } from '$shared/never-predicted';
import type { ReportChoices, ReportData } from '$shared/report';
import type { Study } from '$shared/results';
import { schemeInWords } from '$shared/schemes';
import { explainSearch, type Search } from '$shared/search';
import type { TableSummary } from '$shared/table';
import { gapsToBest, listed, ranked, verdict } from '$shared/verdict';
import { reportData, reportedCurves } from '../../../app/project/report-data';
import { reportFormatOf, writeReport } from '../../../io/report';
import { describeStudy, messagesOf } from '../analysis';
import { decisionRecord, intervalLines, thresholdLines } from '../options/decisions';
import type { Session } from '../session';
import { comparisonLines, figuresRecord } from './figures';
import { findingRecords, findingsOf, findingWarnings, type Mending } from './findings';
import type { Outcome } from './terminal';

export interface Compared {
  recipes: Recipe[];
  /** In the same order, with the baseline first. */
  models: ReportData['models'];
  search?: Search;
  /** After a search: how to fit each again. */
  again?: string[];
}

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
