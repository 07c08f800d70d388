import { formatFixed, formatMetric } from '$shared/format';
import { METRICS, TASK_METRICS, type Metric } from '$shared/metrics';
import type { Estimate, Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import { ROW_SETS, rowSetsOf } from '../charts/row-sets';
import type { SpreadsheetRows } from '../components/spreadsheet';

/** "21.4%" and "± 0.7". */
export function estimateText(metric: Metric, { value, standardError }: Estimate, scale = value): [string, string] {
  return [formatMetric(metric, value, scale), `± ${formatMetric(metric, standardError, scale)}`];
}

/** The size of figure that sets the decimals of a metric throughout a table: the smallest in cross-validation. */
export function scaleOf(models: Pick<Contender, 'result'>[], metric: Metric): number {
  const values = models.flatMap(({ result }) => (result.cv ?? result.learning).metrics[metric]?.value || []);
  if (values.length === 0) return 1;
  // An all but perfect model would otherwise ask for a dozen decimals.
  return Math.max(Math.min(...values), Math.max(...values) / 100);
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.1) return '< 0.1 s';
  return seconds < 120 ? `${formatFixed(seconds, seconds < 10 ? 1 : 0)} s` : `${formatFixed(seconds / 60, 0)} min`;
}

/** The comparison for a spreadsheet: unrounded, with the standard errors in columns of their own. */
export function comparisonRows(models: Pick<Contender, 'name' | 'result'>[], study: Study): SpreadsheetRows {
  const metrics = TASK_METRICS[study.task];
  const sets = rowSetsOf(study);
  const header = sets.flatMap((set) => [
    `${ROW_SETS[set].label}: rows`,
    ...metrics.flatMap((metric) =>
      ['', ', standard error'].map((part) => `${ROW_SETS[set].label}: ${METRICS[metric].label}${part}`),
    ),
  ]);
  const figures = ({ result }: (typeof models)[number]): SpreadsheetRows[number] =>
    sets.flatMap((set) => [
      result[set]?.rows,
      ...metrics.flatMap((metric) => [
        result[set]?.metrics[metric]?.value,
        result[set]?.metrics[metric]?.standardError,
      ]),
    ]);
  return [
    ['Model', ...header, 'Fit time (seconds)'],
    ...models.map((model) => [model.name, ...figures(model), model.result.fitSeconds]),
  ];
}
