import { formatNumber } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import { positiveName, withPositive } from '$shared/metrics';
import { resolveSettings } from '$shared/settings';
import { analyse, describeStudy, messagesOf } from '../analysis';
import { decisionRecord, intervalLines, thresholdFor, thresholdLines } from '../options/decisions';
import type { DesignFlags } from '../options/flags';
import { kindNamed, recipesOf } from '../options/recipes';
import { coefficientLines, coefficientRecords } from '../output/coefficients';
import { figureLines, intervalsOf, valuesOf } from '../output/figures';
import { findingRecords, findingsOf, findingWarnings } from '../output/findings';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';

export interface TrainFlags extends DesignFlags {
  model: string;
  out?: string;
  intervals?: number;
}

export async function train(session: Session, path: string, flags: TrainFlags): Promise<Outcome> {
  const [recipe] = recipesOf([kindNamed(flags.model)], flags.set);
  const modelPath = flags.out === undefined ? null : await session.stage(flags.out, [path, flags.test]);
  const { analysis, warnings, readSeconds } = await analyse(session, path, flags, { kind: 'none' });
  if (flags.threshold !== undefined) {
    const planned = await session.worker.call('study', 'Dividing the rows', analysis);
    Object.assign(recipe, thresholdFor(flags, withPositive(planned, flags.positive)));
  }
  const { study, notices, fittedRows, regression, test, decision, intervals, timings } = await session.worker.call(
    'train',
    'Fitting',
    analysis,
    recipe,
    modelPath,
    flags.intervals,
  );
  const findings = await findingsOf(session, analysis);
  const name = LEARNERS[recipe.kind].label;

  const judged = withPositive(study, flags.positive);
  return {
    json: {
      task: study.task,
      model: recipe.kind,
      target: study.target,
      weight: study.weight,
      seed: flags.seed,
      settings: resolveSettings(LEARNERS[recipe.kind], recipe.settings),
      rows: { learning: study.learningRows, test: study.testRows, fitted: fittedRows },
      test: test ? valuesOf(test, judged) : undefined,
      intervals: test ? { test: intervalsOf(test, judged) } : undefined,
      positive: positiveName(judged),
      ...decisionRecord(judged, decision, intervals),
      coefficients: regression && coefficientRecords(regression, study.classes),
      timings: { read: readSeconds, ...timings },
      findings: findingRecords(findings),
    },
    lines: [
      describeStudy(study),
      `${name} fitted in ${formatNumber(timings.fit, 2)} s with seed ${flags.seed}.`,
      ...(regression ? coefficientLines(regression, study.classes) : []),
      ...(test ? ['', 'On the test rows (with 90% intervals):', ...figureLines(test, judged)] : []),
      ...thresholdLines(judged, [{ name, decision }]),
      ...intervalLines(name, intervals),
      ...(modelPath ? ['', `Saved the model as ${flags.out}.`] : []),
    ],
    warnings: [...findingWarnings(findings), ...warnings, ...messagesOf(study.notices), ...notices],
  };
}
