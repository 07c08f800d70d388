import { counted, formatDate, formatNumber, someOf } from '$shared/format';
import type { ColumnSummary } from '$shared/table';
import type { Cell, Departure, OpenRow, RowColumn } from '$shared/what-if';
import { formatStatistic } from '../../data/values';

/** One of the row's values, with all that its control needs. */
export interface Entry extends RowColumn {
  summary: ColumnSummary;
  own: Cell;
}

/** Most important first. A formula's sources count for as much as its result. `importance` is by predictor. */
export function entriesOf(
  { columns, cells }: OpenRow,
  summaries: ColumnSummary[],
  predictors: string[],
  importance: number[] = [],
): Entry[] {
  const weights = new Map(predictors.map((name, place) => [name, importance[place] ?? 0]));
  const weightOf = (name: string): number => weights.get(name) ?? 0;
  for (const { name, follows = [] } of columns.toReversed())
    for (const source of follows) weights.set(source, Math.max(weightOf(source), weightOf(name)));
  const named = new Map(summaries.map((summary) => [summary.name, summary]));
  return columns
    .flatMap((column, place) => {
      const summary = named.get(column.name);
      return summary ? [{ ...column, summary, own: cells[place] }] : [];
    })
    .sort((a, b) => weightOf(b.name) - weightOf(a.name));
}

export function cellText(column: ColumnSummary, value: Cell): string {
  if (typeof value !== 'number') return value ?? 'missing';
  if (column.type === 'date') return formatDate(value);
  return Number.isInteger(value) ? formatStatistic(column, value) : formatNumber(value, 6);
}

export function departureText({ kind, value }: Departure, { summary, range }: Entry): string {
  if (kind === 'missing') return 'No learning row has it missing';
  if (kind === 'level') return `No learning row has “${value}”`;
  if (!range) return 'No learning row has a value';
  const [least, greatest] = range.map((end) => cellText(summary, end));
  return `${kind === 'below' ? 'Below' : 'Above'} the learning rows’ range, ${least} to ${greatest}`;
}

export function flagOf(departures: Departure[], { sampledRows }: OpenRow): string | null {
  if (departures.length === 0) return null;
  const names = departures.map(({ column }) => column);
  const where = names.length > 3 ? `${counted(names.length, 'column')} (${someOf(names, 3)})` : someOf(names, 3);
  const sample = sampledRows ? `, going by a sample of ${counted(sampledRows, 'learning row')}` : '';
  return `The row is outside the training range in ${where}${sample}. Predictions there are less to be trusted.`;
}
