import { basename } from 'node:path';
import { DEFAULT_TEST_SHARE, type Analysis } from '$shared/analysis';
import { fromFailure, type Failure } from '$shared/errors';
import { DEFAULT_KINDS, LEARNERS, type Recipe } from '$shared/learners';
import { positiveName, rankingMetric, withPositive } from '$shared/metrics';
import { neverPredicted } from '$shared/never-predicted';
import type { ReportData } from '$shared/report';
import type { Study } from '$shared/results';
import { schemeInWords } from '$shared/schemes';
import { explainSearch, SEARCH_KINDS } from '$shared/search';
import { checkSuited } from '$shared/suitability';
import { gapsToBest, ranked, verdict } from '$shared/verdict';
import { reportedCurves } from '../../app/diagnosis';
import { reportData } from '../../app/report-data';
import { writeWhole } from '../../io/files';
import { renderReport } from '../../io/report';
import { analyse, describeStudy, messagesOf } from './analysis';
import { comparisonLines, figuresRecord, metricsNamed } from './figures';
import { decisionRecord, intervalLines, thresholdFor, thresholdLines } from './decisions';
import { findingRecords, findingsOf, findingWarnings } from './findings';
import type { DesignFlags } from './flags';
import { kindNamed, recipesOf } from './recipes';
import type { SchemeFlags } from './schemes';
import type { Session } from './session';
import type { Outcome } from './terminal';
import { trainFlags, tune, type Compared } from './tune';

export interface CompareFlags extends DesignFlags, SchemeFlags {
  models?: string;
  testShare?: number;
  figures?: string;
  timings?: true;
  report?: string;
  tune?: number;
}

async function validate(session: Session, analysis: Analysis, study: Study, recipes: Recipe[]): Promise<Compared> {
  for (const recipe of recipes) checkSuited(recipe, study);

  const models: ReportData['models'] = [];
  const failures: Failure[] = [];
  session.results.finished = (_job, place, result, tree) => {
    const { kind } = recipes[place];
    models[place] = { name: LEARNERS[kind].label, kind, result, tree };
  };
  session.results.failed = (_job, place, failure) =>
    failures.push({ ...failure, message: `${LEARNERS[recipes[place].kind].label}: ${failure.message}` });
  await session.worker.call('compare', 'Comparing', analysis, recipes);
  if (failures.length > 0) throw fromFailure(failures[0]);
  return { recipes, models };
}

export async function compare(session: Session, path: string, flags: CompareFlags): Promise<Outcome> {
  const kinds = flags.models?.split(',').map(kindNamed) ?? (flags.tune === undefined ? DEFAULT_KINDS : SEARCH_KINDS);
  const given = recipesOf([...new Set(['baseline' as const, ...kinds])], flags.set);
  const reportPath = flags.report === undefined ? null : await session.stage(flags.report, [path, flags.test]);
  const share = flags.testShare ?? DEFAULT_TEST_SHARE;
  const { analysis, table, warnings } = await analyse(session, path, flags, { kind: 'share', share });
  const study = withPositive(await session.worker.call('study', 'Dividing the rows', analysis), flags.positive);
  const metrics = metricsNamed(flags.figures, study);
  const threshold = thresholdFor(flags, study);
  const { recipes, models, search } =
    flags.tune === undefined
      ? await validate(
          session,
          analysis,
          study,
          given.map((recipe) => ({ ...recipe, ...threshold })),
        )
      : await tune(
          session,
          analysis,
          given.filter(({ kind }) => kind !== 'baseline' && kind !== 'stack'),
          flags.tune,
        );
  // The search tunes the probabilities, and the threshold is put on what it found.
  if (search && flags.threshold !== undefined) {
    for (const [place, model] of models.entries()) {
      recipes[place] = { ...recipes[place], ...threshold };
      Object.assign(model.result, await session.worker.call('judge', 'Judging', analysis, recipes[place]));
    }
  }

  const findings = await findingsOf(session, analysis);
  if (reportPath) {
    const sources = recipes.map((recipe) => ({ analysis, recipe }));
    const curves = await reportedCurves(study, models[0].result, (views) =>
      session.worker.call('curves', 'Drawing curves', sources, views),
    );
    const data = reportData({
      fileName: basename(path),
      table,
      design: analysis.design,
      study,
      findings,
      models,
      search,
      curves,
    });
    await writeWhole(reportPath, [await renderReport(data)]);
  }
  const bestFirst = ranked(models, study);
  const gaps = gapsToBest(models, study);
  const sentence = verdict(models, study);
  const explanation = search ? explainSearch(search, bestFirst, study) : [];
  const again = `To fit it again, train with: ${trainFlags(recipes[models.indexOf(bestFirst[0])], flags)}`;
  return {
    json: {
      task: study.task,
      best: bestFirst[0].kind,
      verdict: sentence,
      search: search && { seconds: search.seconds, learners: search.learners, explanation },
      rankedBy: rankingMetric(study),
      positive: positiveName(study),
      target: study.target,
      weight: study.weight,
      seed: flags.seed,
      scheme: study.scheme,
      folds: study.folds,
      rows: { learning: study.learningRows, test: study.testRows },
      models: models.map((model) => ({
        model: model.kind,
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
      `Ranked by ${schemeInWords(study)}, with seed ${flags.seed}.`,
      '',
      ...comparisonLines(bestFirst, study, metrics),
      sentence,
      ...(search ? ['', ...explanation, again] : []),
      ...thresholdLines(
        study,
        bestFirst.map(({ name, result }) => ({ name, decision: result.decision })),
      ),
      ...intervalLines(bestFirst[0].name, bestFirst[0].result.intervals),
      ...(reportPath ? [`Saved the report as ${flags.report}.`] : []),
    ],
    warnings: [
      ...findingWarnings(findings),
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
