import Papa from 'papaparse';
import type { Analysis } from '$shared/analysis';
import type { Finding } from '$shared/health';
import type { Step } from '$shared/shaping';
import type { Session } from './session';

const MOST_CHARACTERS = 300;

/** The flag that drops duplicates compares ignored columns too, so it may have been given and have left some. */
export async function findingsOf({ worker }: Session, analysis: Analysis): Promise<Finding[]> {
  const findings = await worker.call('health', 'Checking the data', analysis);
  const dropped = analysis.source.options.steps?.some(({ kind }) => kind === 'deduplicate');
  return findings.map((finding) =>
    dropped && finding.remedy?.step?.kind === 'deduplicate' ? { ...finding, remedy: undefined } : finding,
  );
}

function stepArguments(step: Step): string[] {
  if (step.kind === 'filter') return ['--filter', step.formula];
  if (step.kind !== 'merge') return ['--drop-duplicates'];
  return step.groups.flatMap(({ into, levels }) => ['--merge', `${step.column}=${into}=${Papa.unparse([levels])}`]);
}

/** The flags that apply the remedy, an argument each. */
function argumentsFor({ columns, remedy }: Finding): string[] {
  if (remedy?.step) return stepArguments(remedy.step);
  if (!remedy?.role) return [];
  const flag = remedy.role === 'ignored' ? '--ignore' : '--use';
  return columns.some((name) => name.includes(','))
    ? columns.flatMap((name) => [flag, name])
    : [flag, columns.join(',')];
}

/** So that a pasted name is never run by the shell. */
const forShell = (text: string): string =>
  /^[\p{L}\d_.,:=-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function warningOf(finding: Finding, scoring: boolean): string {
  const { severity, title, message, remedy } = finding;
  const text = `${severity === 'grave' ? 'Grave: ' : ''}${title}. ${message}`;
  if (!remedy) return text;
  const all = argumentsFor(finding);
  const typed = all.map(forShell).join(' ');
  const flags = typed.length > MOST_CHARACTERS ? `${all[0]} with the names that --json lists` : typed;
  const how = remedy.test ? `drop --test${flags && ` and add ${flags}`}` : flags;
  return `${text} ${remedy.label}: ${scoring ? 'train again with ' : ''}${how}`;
}

export const findingWarnings = (findings: Finding[], scoring = false): string[] =>
  findings.map((finding) => warningOf(finding, scoring));

export const findingRecords = (findings: Finding[]): object[] =>
  findings.map((finding) => {
    const { kind, severity, columns, title, message, evidence, remedy } = finding;
    const mend = remedy && { label: remedy.label, flags: argumentsFor(finding), drop: remedy.test && '--test' };
    return { kind, severity, columns, title, message, evidence, remedy: mend };
  });
