import { decimalsFor, formatFixed, formatMetric, formatNumber } from './format';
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

/** "19.2–21.4%", or "-0.3 to 1.2%" where a dash could be taken for a sign. */
export function formatInterval(metric: Metric, interval: [number, number], scale: number): string {
  const [low, high] = interval.map((end) => formatMetric(metric, end, scale));
  return `${METRICS[metric].unit === 'share' ? low.slice(0, -1) : low}${interval[0] < 0 ? ' to ' : '–'}${high}`;
}

export const formatChance = (p: number): string => (p < 0.001 ? '< 0.001' : formatFixed(p, p < 0.1 ? 3 : 2));

/** "310 B", "1.2 MB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const size = bytes / 1000 ** power;
  return `${power ? formatFixed(size, decimalsFor(size, 2)) : formatNumber(size)} ${['B', 'kB', 'MB', 'GB'][power]}`;
}
