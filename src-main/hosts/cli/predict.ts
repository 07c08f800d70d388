import { counted } from '$shared/format';
import { messagesOf } from './analysis';
import { findingRecords, findingWarnings } from './findings';
import { sourceOf, type CommonFlags } from './flags';
import type { Session } from './session';
import type { Outcome } from './terminal';

export interface PredictFlags extends CommonFlags {
  out: string;
}

export async function predict(
  session: Session,
  modelPath: string,
  path: string,
  flags: PredictFlags,
): Promise<Outcome> {
  const outPath = await session.stage(flags.out, [modelPath, path]);
  const { rows, notices, findings } = await session.worker.call(
    'predict',
    'Scoring',
    modelPath,
    sourceOf(path, flags),
    outPath,
  );
  return {
    json: { rows, out: flags.out, findings: findingRecords(findings) },
    lines: [`Wrote ${counted(rows, 'row')} with predictions to ${flags.out}.`],
    warnings: [...findingWarnings(findings, true), ...messagesOf(notices)],
  };
}
