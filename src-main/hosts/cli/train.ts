import { DEFAULT_DESIGN } from '$shared/analysis';
import { formatMetric, formatNumber } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import { METRICS, TASK_METRICS } from '$shared/metrics';
import { analyse, describeStudy, messagesOf, valuesOf } from './analysis';
import { coefficientLines, coefficientRecords } from './coefficients';
import type { DesignFlags } from './flags';
import { kindNamed, recipesOf } from './recipes';
import type { Session } from './session';
import { layOut, type Outcome } from './terminal';

export interface TrainFlags extends DesignFlags {
  model: string;
  out?: string;
}

export async function train(session: Session, path: string, flags: TrainFlags): Promise<Outcome> {
  const [recipe] = recipesOf([kindNamed(flags.model)], flags.set);
  const modelPath = flags.out === undefined ? null : await session.stage(flags.out, [path, flags.test]);
  const split = { test: { kind: 'none' }, folds: DEFAULT_DESIGN.folds } as const;
  const { analysis, warnings, readSeconds } = await analyse(session, path, flags, split);
  const { study, notices, regression, test, timings } = await session.worker.call(
    'train',
    'Fitting',
    analysis,
    recipe,
    modelPath,
  );

  const figures = TASK_METRICS[study.task].flatMap((metric) => {
    const estimate = test?.metrics[metric];
    if (!estimate) return [];
    const shown = (value: number): string => formatMetric(metric, value, estimate.value);
    return [[`  ${METRICS[metric].label}`, shown(estimate.value), `± ${shown(estimate.standardError)}`]];
  });
  return {
    json: {
      task: study.task,
      model: recipe.kind,
      target: study.target,
      weight: study.weight,
      seed: flags.seed,
      settings: recipe.settings,
      rows: { learning: study.learningRows, test: study.testRows },
      test: test ? valuesOf(test) : undefined,
      coefficients: regression && coefficientRecords(regression, study.classes),
      timings: { read: readSeconds, ...timings },
    },
    lines: [
      describeStudy(study),
      `${LEARNERS[recipe.kind].label} fitted in ${formatNumber(timings.fit, 2)} s with seed ${flags.seed}.`,
      ...(regression ? coefficientLines(regression, study.classes) : []),
      ...(test ? ['', 'On the test rows (± one standard error):', ...layOut(figures, 'lrl')] : []),
      ...(modelPath ? ['', `Saved the model as ${flags.out}.`] : []),
    ],
    warnings: [...warnings, ...messagesOf(study.notices), ...notices],
  };
}
