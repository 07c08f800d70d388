import { fromFailure, InputError, type Failure } from '$shared/errors';
import { formatMetric, formatNumber } from '$shared/format';
import { LEARNERS } from '$shared/learners';
import { METRICS, withPositive } from '$shared/metrics';
import { schemeInWords } from '$shared/schemes';
import { planSweep, trialsOf } from '$shared/sweep/plan';
import { bestStep, readSweep } from '$shared/sweep/reading';
import {
  axisTitle,
  isOwn,
  measuredSteps,
  ROWS,
  skippedLines,
  type Errors,
  type Step,
  type Sweep,
} from '$shared/sweep/sweep';
import { analyse, describeStudy, messagesOf } from '../analysis';
import { thresholdFor } from '../options/decisions';
import { shareSplit, type DesignFlags } from '../options/flags';
import { kindNamed, recipesOf } from '../options/recipes';
import type { SchemeFlags } from '../options/schemes';
import { findingRecords, findingsOf, findingWarnings } from '../output/findings';
import { layOut, type Outcome } from '../output/terminal';
import type { Session } from '../session';

export interface SweepFlags extends DesignFlags, SchemeFlags {
  model: string;
  over: string;
  testShare?: number;
}

function pointsTable(sweep: Sweep): string[] {
  const best = sweep.over === ROWS ? undefined : bestStep(sweep);
  const steps = measuredSteps(sweep);
  const figure = (value: number): string => formatMetric(sweep.metric, value, steps[0].measured.validation.value);
  const rows = steps.map((step) => {
    const { rows, training, validation } = step.measured;
    const marks = [step === best && 'best', sweep.over !== ROWS && isOwn(sweep, step) && 'the model’s own'];
    return [
      sweep.over === ROWS ? formatNumber(rows) : String(step.value),
      ...[training, validation].flatMap(({ value, spread }) => [figure(value), `± ${figure(spread)}`]),
      marks.filter(Boolean).join(', '),
    ];
  });
  return layOut([[axisTitle(sweep), 'Training', '', 'Validation', '', ''], ...rows], 'rrlrll');
}

function pointJson({ metric }: Sweep, { value, measured, skipped }: Step): object {
  const errors = ({ value, spread, splits }: Errors): object => ({
    value,
    spread,
    splits: splits.map(({ metrics }) => metrics[metric]!.value),
  });
  if (!measured) return { value, skipped };
  return { value, rows: measured.rows, training: errors(measured.training), validation: errors(measured.validation) };
}

export async function sweep(session: Session, path: string, flags: SweepFlags): Promise<Outcome> {
  const [recipe] = recipesOf([kindNamed(flags.model)], flags.set);
  const [over, ...values] = flags.over.split('=');
  const { analysis, warnings } = await analyse(session, path, flags, shareSplit(flags.testShare));
  const study = withPositive(await session.worker.call('study', 'Dividing the rows', analysis), flags.positive);
  const swept = planSweep(recipe, over.trim(), values.join('='), study);
  const planned = trialsOf(swept, { ...recipe, ...thresholdFor(flags, study) });

  const faults: Failure[] = [];
  session.results.measured = (_job, place, measured) => (planned[place].step.measured = measured);
  session.results.failed = (_job, place, failure) => {
    planned[place].step.skipped = failure.message;
    if (failure.kind === 'fault') faults.push(failure);
  };
  await session.worker.call(
    'sweep',
    'Sweeping',
    analysis,
    planned.map(({ trial }) => trial),
  );
  if (faults.length > 0) throw fromFailure(faults[0]);
  if (measuredSteps(swept).length === 0) throw new InputError(`No value could be measured. ${swept.steps[0].skipped}`);

  const findings = await findingsOf(session, analysis);
  const reading = readSweep(swept, study);
  return {
    json: {
      task: study.task,
      model: recipe.kind,
      over: swept.over,
      metric: swept.metric,
      points: swept.steps.map((step) => pointJson(swept, step)),
      ...(swept.over !== ROWS && { best: bestStep(swept)!.value, own: pointJson(swept, swept.own) }),
      note: swept.note,
      reading,
      findings: findingRecords(findings),
    },
    lines: [
      describeStudy(study),
      `${LEARNERS[recipe.kind].label}: ${METRICS[swept.metric].noun} by ${schemeInWords(study)}, ± its standard deviation across splits.`,
      ...(swept.note ? [swept.note] : []),
      '',
      ...pointsTable(swept),
      ...(reading ? ['', reading] : []),
    ],
    warnings: [...findingWarnings(findings), ...warnings, ...messagesOf(study.notices), ...skippedLines(swept)],
  };
}
