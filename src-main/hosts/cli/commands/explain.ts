import { Option, type Command } from 'commander';
import { counted } from '$shared/format';
import { DRAWS, methodInWords, scaleName, type Scale } from '$shared/reasons';
import { messagesOf } from '../analysis';
import { numberOption, sourceOf } from '../options/flags';
import { findingRecords, findingWarnings } from '../output/findings';
import type { Outcome } from '../output/terminal';
import type { Session } from '../session';
import { addOutputFlag, type OutputFlags } from './predict';

export interface ExplainFlags extends OutputFlags {
  class?: string;
  scale: Scale;
  draws: number;
  background?: string;
}

export const addExplainFlags = (command: Command): Command =>
  addOutputFlag(command)
    .option('--class <CLASS>', 'the class to explain (default: the second of two, or else each row’s predicted one)')
    .addOption(
      new Option('--scale <SCALE>', 'add up to the prediction, or to the log-odds or logarithm behind it')
        .choices(['prediction', 'score'])
        .default('prediction'),
    )
    .addOption(
      numberOption('--draws <N>', 'draws for each row, where contributions are estimated', DRAWS).default(DRAWS.usual),
    )
    .option('--background <DATA>', 'the rows that estimates compare a row with (default: DATA)');

export async function explain(
  session: Session,
  modelPath: string,
  path: string,
  flags: ExplainFlags,
): Promise<Outcome> {
  const { out, scale, draws, background } = flags;
  const outPath = await session.stage(out, [modelPath, path, background]);
  const options = { explain: { className: flags.class, scale, draws, background } };
  const scoring = await session.worker.call(
    'predict',
    'Explaining',
    modelPath,
    sourceOf(path, flags),
    outPath,
    options,
  );
  const { rows, notices, findings, seconds } = scoring;
  const explained = scoring.explained!;
  const { methods, className, ofClasses } = explained;
  const subject = !ofClasses ? '' : className === null ? ' of its predicted class' : ` of "${className}"`;
  const comparedWith = explained.draws > 0 ? (background ?? path) : null;
  return {
    json: {
      rows,
      out,
      methods,
      scale: scaleName(explained, ofClasses),
      class: className,
      draws: explained.draws,
      background: comparedWith,
      timings: { explain: seconds },
      findings: findingRecords(findings),
    },
    lines: [
      `Wrote ${counted(rows, 'row')} with contributions to ${out}.`,
      `Each row’s base and contributions add up to the ${scaleName(explained, ofClasses)}${subject}.`,
      methodInWords(explained),
      comparedWith === null
        ? 'Rows are compared with the learning rows.'
        : `The estimates compare each row with rows of ${comparedWith}.`,
    ],
    warnings: [...findingWarnings(findings, 'train'), ...messagesOf(notices)],
  };
}
