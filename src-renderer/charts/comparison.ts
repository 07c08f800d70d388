import { formatMetric, formatNumber } from '$shared/format';
import { METRICS, type Metric } from '$shared/metrics';
import type { Estimate, Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import { pointMarks, rowBands } from './marks';
import { ROW_SETS, rowSetsOf, type RowSet } from './row-sets';
import { axis, frame, nameAxis, seriesStyle, shortened, type Plot, type Point, type Series, type Theme } from './style';

type Range = [number, number];

/** The normal 95% interval, cut to the values that the metric can take. */
export function interval(metric: Metric, { value, standardError }: Estimate): Range {
  const reach = 1.96 * standardError;
  const bounded = metric === 'error' || metric === 'auc' || metric === 'r2';
  return [Math.max(metric === 'r2' ? -Infinity : 0, value - reach), Math.min(bounded ? 1 : Infinity, value + reach)];
}

/** The span of the axis. It takes in the baseline only if the other models keep two thirds of the room. */
function span(models: Contender[], sets: RowSet[], metric: Metric): Range {
  const extent = (some: Contender[]): Range => {
    const estimates = some.flatMap(({ result }) => sets.flatMap((set) => result[set]?.metrics[metric] ?? []));
    const ends = estimates.flatMap((estimate) => interval(metric, estimate));
    return [Math.min(...ends), Math.max(...ends)];
  };
  const all = extent(models);
  const rivals = extent(models.filter(({ kind }) => kind !== 'baseline'));
  const room = rivals[1] - rivals[0];
  const [low, high] = room > 0 && all[1] - all[0] > 1.5 * room ? rivals : all;
  if (low > high) return [0, 1];
  const margin = 0.05 * (high - low) || 0.01;
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

/** A row for each model, with a point and interval for each set of rows. Figures off the scale are arrows at its edge. */
export function comparisonChart(models: Contender[], study: Study, metric: Metric, theme: Theme): Plot {
  const sets = rowSetsOf(study);
  const [min, max] = span(models, sets, metric);
  const within = (value: number): number => Math.min(max, Math.max(min, value));
  const { label, unit, better } = METRICS[metric];

  const series = (set: RowSet, place: number): Series[] => {
    const points = models.flatMap(({ name, result }, row): Point[] => {
      const estimate = result[set]?.metrics[metric];
      if (!estimate) return [];
      const { value } = estimate;
      const [figure, low, high] = [value, ...interval(metric, estimate)].map((end) => formatMetric(metric, end, value));
      return [
        {
          x: within(value),
          y: row + 0.29 * (place - (sets.length - 1) / 2),
          tip: `${name}, ${ROW_SETS[set].label.toLowerCase()}\n${label} ${figure} (${low} to ${high})`,
          ...(within(value) === value ? { xRange: interval(metric, estimate).map(within) as Range } : { note: figure }),
        },
      ];
    });
    const style = seriesStyle(set, theme);
    const beyond = points.filter(({ note }) => note);
    return [
      { ...style, label: ROW_SETS[set].label, data: points.filter(({ note }) => !note) },
      { ...style, data: beyond, pointStyle: 'triangle', pointRotation: beyond.map(({ x }) => (x === max ? 90 : -90)) },
    ];
  };

  const title = `${label}${unit === 'target' ? ` of ${shortened(study.target, 30)}` : ''} (${better} is better)`;
  const tick = (value: number): string => (unit === 'share' ? `${formatNumber(100 * value)}%` : formatNumber(value));
  return {
    type: 'scatter',
    data: { datasets: sets.flatMap(series) },
    plugins: [rowBands(theme), pointMarks(theme)],
    options: {
      ...frame(theme, { legend: true }),
      scales: {
        x: { ...axis(title, theme, tick), min, max },
        y: nameAxis(
          models.map(({ name }) => shortened(name, 22)),
          theme,
        ),
      },
    },
  };
}
