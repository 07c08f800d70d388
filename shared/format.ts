import { METRICS, type Metric } from './metrics';

const formats = new Map<number, Intl.NumberFormat>();

/** With thousands separators and exactly that many decimals. */
export function formatFixed(value: number, decimals: number): string {
  let format = formats.get(decimals);
  if (!format) {
    format = new Intl.NumberFormat('en', {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      signDisplay: 'negative',
    });
    formats.set(decimals, format);
  }
  return format.format(value);
}

/** The decimals that show `digits` significant digits of a value of this size. */
export function decimalsFor(value: number, digits: number): number {
  return value === 0 ? 0 : Math.min(20, Math.max(0, digits - 1 - Math.floor(Math.log10(Math.abs(value)))));
}

/** Rounded for reading: whole digits are all kept, and trailing zeros are not. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return '–';
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return value.toExponential(digits - 1).replace(/\.?0+e/, 'e');
  const text = formatFixed(value, decimalsFor(value, digits));
  return text.includes('.') ? text.replace(/\.?0+$/, '') : text;
}

/** A value of a column. One of four digits may be a year, and "1,960" would misread as an amount. */
export const formatValue = (value: number, digits?: number): string =>
  formatNumber(value, digits).replace(/^(-?\d),(\d{3})(?!,)/, '$1$2');

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

/** "1.25M". */
export const formatCompact = (value: number): string => compact.format(value);

export const formatPercent = (share: number, decimals = 1): string => `${formatFixed(100 * share, decimals)}%`;

/** ISO order, with the time only where there is one. */
export const formatDate = (milliseconds: number): string =>
  new Date(milliseconds)
    .toISOString()
    .replace(/T00:00:00\.000Z|(:00)?\.000Z|Z/, '')
    .replace('T', ' ');

/** `scale` is a typical value of the column of figures, so that they all get the same decimals. */
export function formatMetric(metric: Metric, value: number, scale = value): string {
  const { unit } = METRICS[metric];
  if (unit === 'share') return formatPercent(value);
  return formatFixed(value, unit !== 'none' ? decimalsFor(scale, 4) : 3);
}

/** "1 row", "1,200 rows". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatFixed(count, 0)} ${count === 1 ? one : many}`;

/** The first few names for a message, each in quotes. */
export const someOf = (names: string[], most: number): string =>
  names
    .slice(0, most)
    .map((name) => `"${name}"`)
    .join(', ') + (names.length > most ? ', …' : '');

/** "A, B and C". */
export const allOf = (words: string[]): string => new Intl.ListFormat('en-GB').format(words);

const alternatives = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** "A, B or C". */
export const anyOf = (words: string[]): string => alternatives.format(words);

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);
