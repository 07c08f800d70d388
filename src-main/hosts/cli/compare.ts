import { basename } from 'node:path';
import { DEFAULT_DESIGN, type Task } from '$shared/analysis';
import { fromFailure, type Failure } from '$shared/errors';
import { formatMetric } from '$shared/format';
import { DEFAULT_KINDS, LEARNERS } from '$shared/learners';
import { METRICS, TASK_METRICS } from '$shared/metrics';
import type { ReportData } from '$shared/report';
import { checkSuited } from '$shared/suitability';
import { ranked, verdict, type Contender } from '$shared/verdict';
import { reportData } from '../../app/report-data';
import { writeWhole } from '../../io/files';
import { renderReport } from '../../io/report';
import { analyse, describeStudy, messagesOf, valuesOf } from './analysis';
import type { DesignFlags } from './flags';
import { kindNamed, recipesOf } from './recipes';
import type { Session } from './session';
import { layOut, type Outcome } from './terminal';

export interface CompareFlags extends DesignFlags {
  models?: string;
  cv: number;
  testShare?: number;
  report?: string;
}

const ROW_SETS = [
  ['learning', 'Learning'],
  ['cv', 'Cross-validation'],
  ['test', 'Test'],
] as const;

/** A block of columns for each set of rows, under its title. */
function figuresTable(models: Contender[], task: Task): string[] {
  const metrics = TASK_METRICS[task];
  const names = ['', 'Model', ...models.map(({ name }) => name)];
  const blocks = ROW_SETS.filter(([set]) => models[0].result[set]).map(([set, title]) => {
    const rows = models.map(({ result }) =>
      metrics.map((metric) => {
        const value = result[set]?.metrics[metric]?.value;
        return value === undefined ? '–' : formatMetric(metric, value, models[0].result.cv?.metrics[metric]?.value);
      }),
    );
    const lines = layOut([metrics.map((metric) => METRICS[metric].label), ...rows], 'r'.repeat(metrics.length));
    return [`${title} `.padEnd(lines[0].length, '─'), ...lines].map((line) => `  ${line}`);
  });
  const rows = names.map((name, line) => [name, ...blocks.map((block) => block[line])]);
  return layOut(rows, 'l'.repeat(1 + blocks.length));
}

export async function compare(session: Session, path: string, flags: CompareFlags): Promise<Outcome> {
  const kinds = flags.models?.split(',').map(kindNamed) ?? DEFAULT_KINDS;
  const recipes = recipesOf([...new Set(['baseline' as const, ...kinds])], flags.set);
  const reportPath = flags.report === undefined ? null : await session.stage(flags.report, [path, flags.test]);
  const { analysis, table, warnings } = await analyse(session, path, flags, {
    test: flags.testShare === undefined ? DEFAULT_DESIGN.test : { kind: 'share', share: flags.testShare },
    folds: flags.cv,
  });
  const study = await session.worker.call('study', 'Dividing the rows', analysis);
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

  if (reportPath) {
    const data = reportData({ fileName: basename(path), table, design: analysis.design, study, models });
    await writeWhole(reportPath, [await renderReport(data)]);
  }
  const bestFirst = ranked(models, study.task);
  const sentence = verdict(models, study.task);
  return {
    json: {
      task: study.task,
      best: bestFirst[0].kind,
      verdict: sentence,
      target: study.target,
      weight: study.weight,
      seed: flags.seed,
      folds: study.folds,
      rows: { learning: study.learningRows, test: study.testRows },
      models: models.map(({ kind, result }) => ({
        model: kind,
        settings: result.settings,
        learning: valuesOf(result.learning),
        cv: result.cv ? valuesOf(result.cv) : undefined,
        test: result.test ? valuesOf(result.test) : undefined,
      })),
    },
    lines: [
      describeStudy(study),
      `Ranked by ${study.folds}-fold cross-validation, with seed ${flags.seed}.`,
      '',
      ...figuresTable(bestFirst, study.task),
      '',
      sentence,
      ...(reportPath ? [`Saved the report as ${flags.report}.`] : []),
    ],
    warnings: [
      ...warnings,
      ...messagesOf(study.notices),
      ...models.flatMap(({ name, result }) => (result.details.notices ?? []).map((notice) => `${name}: ${notice}`)),
    ],
  };
}
