import { basename } from 'node:path';
import { DEFAULT_DESIGN } from '$shared/analysis';
import { InputError } from '$shared/errors';
import { counted, formatDate, formatFixed, formatNumber } from '$shared/format';
import type { ColumnSummary } from '$shared/table';
import { analyse, messagesOf, type Question } from '../analysis';
import { stepLines } from '../options/steps';
import { findingRecords, findingsOf, findingWarnings } from '../output/findings';
import { cut, layOut, type Outcome } from '../output/terminal';
import type { Session } from '../session';

function columnJson(column: ColumnSummary): object {
  const { name, type, missing, distinct, approximate, identifier, numbers, levels } = column;
  const common = { name, type, missing, distinct, approximate, identifier };
  if (type === 'categorical' || type === 'ordinal') return { ...common, levels: levels?.map((level) => level.name) };
  if (!numbers) return common;
  const { min, max, mean, deviation, quartiles } = numbers;
  if (type === 'date') return { ...common, min: new Date(min).toISOString(), max: new Date(max).toISOString() };
  return { ...common, mean, deviation, min, median: quartiles[1], max };
}

function describeValues({ type, numbers, levels = [], identifier }: ColumnSummary): string {
  if (identifier) return 'an identifier';
  if (numbers && type === 'date') return `${formatDate(numbers.min)} to ${formatDate(numbers.max)}`;
  if (numbers)
    return `${formatNumber(numbers.min)} to ${formatNumber(numbers.max)}, mean ${formatNumber(numbers.mean)}`;
  const shown = type === 'ordinal' ? levels : levels.toSorted((a, b) => b.rows - a.rows);
  return cut(shown.map(({ name, rows }) => `${name} (${formatFixed(rows, 0)})`).join(', '), 60);
}

export async function inspect(session: Session, path: string, flags: Question): Promise<Outcome> {
  if (flags.test !== undefined && flags.target === undefined) throw new InputError('--test needs --target.');
  const { analysis, table: summary } = await analyse(session, path, flags, DEFAULT_DESIGN.test);
  const findings = await findingsOf(session, analysis);
  const { rows, columns, origin, dialect, notices, steps } = summary;
  const table = columns.map((column) => [
    cut(column.name, 40),
    column.type,
    formatFixed(column.missing, 0),
    (column.approximate ? 'about ' : '') + formatFixed(column.distinct, 0),
    describeValues(column),
  ]);
  return {
    json: { rows, columns: columns.map(columnJson), ...origin, dialect, steps, findings: findingRecords(findings) },
    lines: [
      `${basename(path)}: ${counted(rows, 'row')}, ${counted(columns.length, 'column')}`,
      ...stepLines(summary),
      '',
      ...layOut([['Column', 'Type', 'Missing', 'Distinct', 'Values'], ...table], 'llrrl'),
    ],
    warnings: [...findingWarnings(findings), ...messagesOf(notices)],
  };
}
