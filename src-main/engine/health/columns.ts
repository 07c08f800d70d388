// What the summaries alone show, with or without a target.
import { rolesOf, type Design } from '$shared/analysis';
import { counted, formatFixed, someOf } from '$shared/format';
import { leaveOut, type Finding } from '$shared/health';
import type { ColumnSummary, TableSummary } from '$shared/table';
import { NAMED } from './findings';

const namesOf = (columns: ColumnSummary[]): string[] => columns.map(({ name }) => name);

function identifierFinding({ name, type, distinct }: ColumnSummary, rows: number, used: boolean): Finding {
  const values = `It has ${counted(distinct, 'different value')} in ${counted(rows, 'row')}`;
  return {
    kind: 'identifier',
    severity: used ? 'warning' : 'note',
    columns: [name],
    title: used ? `The identifier "${name}" is used to predict` : `The identifier "${name}" is left out`,
    message: `${values}, so it names the rows rather than describing them. What a model learns from it will not hold for new rows.`,
    evidence: { rows, count: distinct },
    ...(used ? { remedy: leaveOut(1) } : type !== 'text' && { remedy: { label: 'Use it anyway', role: 'predictor' } }),
  };
}

function constantFinding(columns: string[], rows: number, empty: boolean, used: boolean): Finding[] {
  if (columns.length === 0) return [];
  const one = columns.length === 1;
  const subject = one ? `"${columns[0]}" is` : `${formatFixed(columns.length, 0)} columns are`;
  const fact = `${one ? 'It has' : `${someOf(columns, NAMED)} have`} ${empty ? 'no value in any of the' : 'the same value in all'} ${counted(rows, 'row')}`;
  return [
    {
      kind: 'constant',
      severity: 'note',
      columns,
      title: `${subject} ${empty ? 'empty' : 'constant'}${used ? '' : ', and left out'}`,
      message: `${fact}, so nothing can be learned from ${one ? 'it' : 'them'}.`,
      evidence: { rows },
      ...(used && { remedy: leaveOut(columns.length) }),
    },
  ];
}

/** A column that the user has left out, or made the target, weight or group, is their affair. */
export function columnFindings({ columns, rows }: TableSummary, design: Design): Finding[] {
  const roles = rolesOf(columns, design);
  const chosen = new Set(design.roles.map(({ name }) => name));
  const used = columns.filter((_, place) => roles[place] === 'predictor');
  const unasked = columns.filter(({ name }, place) => roles[place] === 'ignored' && !chosen.has(name));
  // One value among missing cells is a flag, and can predict.
  const isConstant = ({ distinct, missing }: ColumnSummary): boolean => distinct === 0 || (distinct === 1 && !missing);
  return [
    ...used.filter(({ identifier }) => identifier).map((column) => identifierFinding(column, rows, true)),
    ...unasked.filter(({ identifier }) => identifier).map((column) => identifierFinding(column, rows, false)),
    ...constantFinding(namesOf(used.filter(isConstant)), rows, false, true),
    ...constantFinding(namesOf(unasked.filter(({ distinct }) => distinct === 0)), rows, true, false),
  ];
}
