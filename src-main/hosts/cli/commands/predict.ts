import type { Command } from 'commander';
import { counted, formatPercent } from '$shared/format';
import { positiveName } from '$shared/metrics';
import { errorRowsInWords, REASON_COUNTS, USUAL_OUTPUTS, type Errors, type Outputs } from '$shared/scoring';
import { messagesOf } from '../analysis';
import { numberOption, sourceOf, type CommonFlags } from '../options/flags';
import { figureLines, intervalsOf, valuesOf } from '../output/figures';
import { findingRecords, findingWarnings } from '../output/findings';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';

export interface OutputFlags extends CommonFlags {
  out: string;
}

export type PredictFlags = OutputFlags & Outputs;

export const addOutputFlag = (command: Command): Command =>
  command.requiredOption('--out <FILE>', 'the file to write: .csv, .tsv, either with .gz, or .xlsx');

export const addPredictFlags = (command: Command): Command =>
  addOutputFlag(command)
    .option('--no-probabilities', 'leave out the probability of each class')
    .option('--no-intervals', 'leave out the prediction intervals')
    .addOption(
      numberOption('--reasons <N>', 'name the columns that contribute most to each prediction', REASON_COUNTS).default(
        USUAL_OUTPUTS.reasons,
      ),
    );

const errorsRecord = (errors: Errors): object => ({
  rows: errors.figures.rows,
  ...valuesOf(errors.figures, errors),
  intervals: intervalsOf(errors.figures, errors),
  positive: positiveName(errors),
  coverage: errors.coverage?.share,
});

function errorLines(errors: Errors): string[] {
  const { figures, coverage } = errors;
  return [
    '',
    `${errorRowsInWords(errors)} (with 90% intervals):`,
    ...figureLines(figures, errors),
    ...(coverage
      ? [`The ${formatPercent(coverage.level, 0)} prediction intervals hold ${formatPercent(coverage.share)} of them.`]
      : []),
  ];
}

export async function predict(
  session: Session,
  modelPath: string,
  path: string,
  flags: PredictFlags,
): Promise<Outcome> {
  const { out, probabilities, intervals, reasons } = flags;
  const outPath = await session.stage(out, [modelPath, path]);
  const { rows, notices, unseen, findings, errors } = await session.worker.call(
    'predict',
    'Scoring',
    modelPath,
    sourceOf(path, flags),
    outPath,
    { probabilities, intervals, reasons },
  );
  return {
    json: { rows, out, unseen, errors: errors && errorsRecord(errors), findings: findingRecords(findings) },
    lines: [`Wrote ${counted(rows, 'row')} with predictions to ${out}.`, ...(errors ? errorLines(errors) : [])],
    warnings: [...findingWarnings(findings, 'train'), ...messagesOf(notices)],
  };
}
