import { counted, someOf } from '$shared/format';
import { leaveOut, SEVERITIES, type Finding, type FindingKind } from '$shared/health';

const LISTED_OF_A_KIND = 5;
export const NAMED = 10;

/** The kinds that are found column by column, and what several such columns do. */
const BY_COLUMN = new Map<FindingKind, string>([
  ['leak', 'may give the target away'],
  ['missingness', 'predict the target by being missing'],
  ['shift', 'differ from the learning rows'],
]);

const sizeOf = ({ evidence: { explained, share = 0, expected = 0 } }: Finding): number => explained ?? share - expected;

const gravestFirst = (a: Finding, b: Finding): number =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

/** Gravest first. Of many findings of one kind the largest stay, and the rest become one. */
export function ranked(findings: Finding[]): Finding[] {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  return kinds
    .flatMap((kind): Finding[] => {
      const all = findings
        .filter((own) => own.kind === kind)
        .sort((a, b) => gravestFirst(a, b) || sizeOf(b) - sizeOf(a));
      if (!BY_COLUMN.has(kind) || all.length <= LISTED_OF_A_KIND + 1) return all;
      const rest = all.splice(LISTED_OF_A_KIND);
      const columns = rest.flatMap((own) => own.columns);
      const title = `${counted(columns.length, 'more column')} ${BY_COLUMN.get(kind)}`;
      const message = `They are ${someOf(columns, NAMED)}.`;
      const { severity } = rest[0];
      return [...all, { kind, severity, columns, title, message, evidence: {}, remedy: leaveOut(columns.length) }];
    })
    .sort(gravestFirst);
}
