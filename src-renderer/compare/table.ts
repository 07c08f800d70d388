import { formatFixed } from '$shared/format';
import { measuresOf, metricsOf, metricTitle, rankingMetric, METRICS, type Metric } from '$shared/metrics';
import type { Gap } from '$shared/paired';
import type { Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import { ROW_SETS, rowSetsOf } from '../charts/row-sets';
import type { SpreadsheetRows } from '../components/spreadsheet';

export function formatSeconds(seconds: number): string {
  if (seconds < 0.1) return '< 0.1 s';
  return seconds < 120 ? `${formatFixed(seconds, seconds < 10 ? 1 : 0)} s` : `${formatFixed(seconds / 60, 0)} min`;
}

type Line = Pick<Contender, 'name' | 'result'> & { gap?: Gap };

/** The comparison for a spreadsheet: every figure, unrounded, with the ends of its interval in columns of their own. */
export function comparisonRows(models: Line[], study: Study, metrics: Metric[] = metricsOf(study)): SpreadsheetRows {
  const sets = rowSetsOf(study);
  const header = sets.flatMap((set) => [
    `${ROW_SETS[set].label}: rows`,
    ...metrics.flatMap((metric) =>
      ['', ', 90% from', ', 90% to'].map((part) => `${ROW_SETS[set].label}: ${metricTitle(metric, study)}${part}`),
    ),
  ]);
  const figures = ({ result }: Line): SpreadsheetRows[number] =>
    sets.flatMap((set) => [
      result[set]?.rows,
      ...metrics.flatMap((metric) => {
        const measure = measuresOf(result[set], study)[metric];
        return [measure?.value, measure?.interval?.[0], measure?.interval?.[1]];
      }),
    ]);
  const paired = models.some(({ gap }) => gap);
  const gapHeader = ['', ', 95% from', ', 95% to', ', p'].map(
    (part) => `Behind the best in ${METRICS[rankingMetric(study)].noun}${part}`,
  );
  return [
    ['Model', ...header, ...(paired ? gapHeader : []), 'Fit time (seconds)', 'Size (bytes)'],
    ...models.map((model) => {
      const { name, gap, result } = model;
      const behind = paired ? [gap?.difference, gap?.interval[0], gap?.interval[1], gap?.p] : [];
      return [name, ...figures(model), ...behind, result.fitSeconds, result.bytes];
    }),
  ];
}
