import type { Analysis } from '$shared/analysis';
import type { Finding } from '$shared/health';
import type { Step } from '$shared/shaping';
import { commandText } from '$shared/shell';
import { columnFlags, stepFlags } from '../../../app/command/flags';
import type { Session } from '../session';

const MOST_CHARACTERS = 300;

export const findingsOf = ({ worker }: Session, analysis: Analysis): Promise<Finding[]> =>
  worker.call('health', 'Checking the data', analysis);

const stepArguments = (step: Step): string[] =>
  step.kind === 'deduplicate' ? ['--drop-duplicates', ...columnFlags('ignore', step.except)] : stepFlags(step);

/** The flags that apply the remedy, an argument each. */
function argumentsFor({ columns, remedy }: Finding): string[] {
  if (remedy?.step) return stepArguments(remedy.step);
  return remedy?.role ? columnFlags(remedy.role === 'ignored' ? 'ignore' : 'use', columns) : [];
}

/** Where a remedy is applied: in this command's flags, in those of `train`, or in the project that is run. */
export type Mending = 'flags' | 'train' | 'project';

function warningOf(finding: Finding, mending: Mending): string {
  const { severity, title, message, remedy } = finding;
  const text = `${severity === 'grave' ? 'Grave: ' : ''}${title}. ${message}`;
  if (!remedy) return text;
  if (mending === 'project') return `${text} ${remedy.label}: open the project to do so.`;
  const all = argumentsFor(finding);
  const typed = commandText([all]);
  const flags = typed.length > MOST_CHARACTERS ? `${all[0]} (--json lists all that follows it)` : typed;
  const how = remedy.test ? `drop --test${flags && ` and add ${flags}`}` : flags;
  return `${text} ${remedy.label}: ${mending === 'train' ? 'train again with ' : ''}${how}`;
}

export const findingWarnings = (findings: Finding[], mending: Mending = 'flags'): string[] =>
  findings.map((finding) => warningOf(finding, mending));

export const findingRecords = (findings: Finding[]): object[] =>
  findings.map((finding) => {
    const { kind, severity, columns, title, message, evidence, remedy } = finding;
    const mend = remedy && { label: remedy.label, flags: argumentsFor(finding), drop: remedy.test && '--test' };
    return { kind, severity, columns, title, message, evidence, remedy: mend };
  });
