import { decimalsFor, formatFixed, formatNumber } from './format';
import { METRICS, type Metric } from './metrics';
import type { ModelResult } from './results';

/** The size of figure that sets the decimals of a metric throughout a table: the smallest in cross-validation. */
export function scaleOf(models: { result: ModelResult }[], metric: Metric): number {
  const values = models.flatMap(({ result }) => (result.cv ?? result.learning).metrics[metric]?.value || []);
  if (values.length === 0) return 1;
  // An all but perfect model would otherwise ask for a dozen decimals.
  const sizes = values.map(Math.abs);
  return Math.max(Math.min(...sizes), Math.max(...sizes) / 100);
}

const THOUSANDS = ['', 'K', 'M', 'B', 'T'];

/** The two ends, and the sign that follows both. They are kept short, since a table has one under every figure. */
function endsOf(metric: Metric, interval: [number, number], scale: number): { ends: string[]; sign: string } {
  const { unit } = METRICS[metric];
  const written = (factor: number, decimals: number): string[] =>
    interval.map((end) => formatFixed(factor * end, decimals));
  if (unit === 'share') return { ends: written(100, 1), sign: '%' };
  if (unit === 'none') return { ends: written(1, interval[0] < 0 ? 2 : 3), sign: '' };
  if (scale < 10_000) return { ends: written(1, decimalsFor(scale, 3)), sign: '' };
  const power = Math.min(THOUSANDS.length - 1, Math.floor(Math.log10(scale) / 3));
  return { ends: written(1000 ** -power, decimalsFor(scale / 1000 ** power, 3)), sign: THOUSANDS[power] };
}

/** "19.2–21.4%", "28.7–41.5K", or "-0.3 to 1.2%" where a dash could be taken for a minus. */
export function formatInterval(metric: Metric, interval: [number, number], scale: number): string {
  const { ends, sign } = endsOf(metric, interval, scale);
  return ends.join(ends[0].startsWith('-') ? ' to ' : '–') + sign;
}

export const formatChance = (p: number): string => (p < 0.001 ? '< 0.001' : formatFixed(p, p < 0.1 ? 3 : 2));

/** "310 B", "1.2 MB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const size = bytes / 1000 ** power;
  return `${power ? formatFixed(size, decimalsFor(size, 2)) : formatNumber(size)} ${['B', 'kB', 'MB', 'GB'][power]}`;
}
