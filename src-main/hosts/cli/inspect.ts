import { basename } from 'node:path';
import { counted, formatDate, formatFixed, formatNumber } from '$shared/format';
import type { ColumnSummary } from '$shared/table';
import { load, messagesOf } from './analysis';
import type { CommonFlags } from './flags';
import type { Session } from './session';
import { stepLines } from './steps';
import { cut, layOut, type Outcome } from './terminal';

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

export async function inspect(session: Session, path: string, flags: CommonFlags): Promise<Outcome> {
  const { table: summary } = await load(session, path, flags);
  const { rows, columns, origin, dialect, notices, steps } = summary;
  const table = columns.map((column) => [
    cut(column.name, 40),
    column.type,
    formatFixed(column.missing, 0),
    (column.approximate ? 'about ' : '') + formatFixed(column.distinct, 0),
    describeValues(column),
  ]);
  return {
    json: { rows, columns: columns.map(columnJson), ...origin, dialect, steps },
    lines: [
      `${basename(path)}: ${counted(rows, 'row')}, ${counted(columns.length, 'column')}`,
      ...stepLines(summary),
      '',
      ...layOut([['Column', 'Type', 'Missing', 'Distinct', 'Values'], ...table], 'llrrl'),
    ],
    warnings: messagesOf(notices),
  };
}
