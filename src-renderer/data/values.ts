import { counted, decimalsFor, formatDate, formatFixed, formatNumber, formatPercent } from '$shared/format';
import type { ColumnSummary } from '$shared/table';

const DAY = 86_400_000;
const LABEL_WORDS = /(^|[^a-z])(year|yr|id|zip|code|no|phone)($|[^a-z])|(zip|post)code/i;

/** Years and codes are labels, and "2,009" would misread as an amount. */
function grouped({ name, identifier, numbers }: ColumnSummary): boolean {
  if (!numbers?.whole) return true;
  const years = numbers.min >= 1000 && numbers.max < 2300;
  return !(years || identifier || LABEL_WORDS.test(name.replace(/([a-z])([A-Z])/g, '$1 $2')));
}

const withGrouping = (column: ColumnSummary, text: string): string =>
  grouped(column) ? text : text.replaceAll(',', '');

/** The decimals that write these values exactly or, if that is fewer, that keep neighbouring values apart. */
export function decimalsNeeded({ numbers }: ColumnSummary, values: number[]): number {
  if (!numbers || numbers.whole) return 0;
  const [lower, median, upper] = numbers.quartiles;
  const spread = upper - lower || numbers.deviation || median;
  const most = Math.min(10, Math.max(2, decimalsFor(spread, 6)));
  let decimals = 0;
  while (decimals < most && values.some((value) => Number(value.toFixed(decimals)) !== value)) decimals++;
  return decimals;
}

/** A cell of a number or date column. A value too small for the column's decimals is not passed off as zero. */
export function formatCell(column: ColumnSummary, value: number, decimals: number): string {
  if (column.type === 'date') return formatDate(value);
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 10 ** -decimals * 0.999)) return value.toExponential(2);
  return withGrouping(column, formatFixed(value, decimals));
}

/** A figure in the column's units, such as its mean, with enough digits to place it within the column's spread. */
export function formatStatistic(column: ColumnSummary, value: number): string {
  const { min = 0, max = 0, deviation = 0 } = column.numbers ?? {};
  if (column.type === 'date') {
    const unit = max - min > 7 * DAY ? DAY : 1000;
    return formatDate(Math.floor(value / unit) * unit);
  }
  const extra = deviation > 0 && value !== 0 ? Math.floor(Math.log10(Math.abs(value) / deviation)) - 1 : 0;
  return withGrouping(column, formatNumber(value, 4 + Math.min(8, Math.max(0, extra))));
}

/** A distance in the column's units, such as its standard deviation. */
export const formatSpread = (column: ColumnSummary, value: number): string =>
  column.type === 'date' ? `${formatNumber(value / DAY)} days` : formatNumber(value);

/** From the least value to the greatest, or the first few levels. */
export function formatRange(column: ColumnSummary): string {
  const { numbers, levels = [] } = column;
  if (numbers && column.distinct === 1) return `Only ${formatStatistic(column, numbers.min)}`;
  if (numbers) return `${formatStatistic(column, numbers.min)} to ${formatStatistic(column, numbers.max)}`;
  const names = levels.slice(0, 12).map(({ name }) => name);
  return [...names, ...(column.distinct > names.length ? ['…'] : [])].join(column.type === 'ordinal' ? ' < ' : ', ');
}

/** A value with all of its digits, for a tooltip or a spreadsheet. */
export const exactValue = (column: ColumnSummary, value: number | string | null): number | string | null =>
  column.type === 'date' && typeof value === 'number' ? formatDate(value) : value;

/** The range, or the number of levels. */
export const formatExtent = (column: ColumnSummary): string =>
  column.numbers ? formatRange(column) : counted(column.distinct, column.type === 'text' ? 'value' : 'level');

/** Never rounds a few to none, or nearly all to all. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  return share < 1 && share > 0.999 ? '>99.9%' : formatPercent(share, share === 0 || share === 1 ? 0 : 1);
}
