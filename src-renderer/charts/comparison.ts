import { formatInterval } from '$shared/figure-text';
import { formatMetric, formatNumber } from '$shared/format';
import { measuresOf, metricTitle, METRICS, type Metric } from '$shared/metrics';
import type { ModelResult, Study } from '$shared/results';
import type { Contender } from '$shared/verdict';
import { pointMarks, rowBands } from './marks';
import { ROW_SETS, rowSetsOf, type RowSet } from './row-sets';
import {
  axis,
  faded,
  frame,
  nameAxis,
  seriesStyle,
  shortened,
  type Plot,
  type Point,
  type Series,
  type Theme,
} from './style';

type Range = [number, number];

/** The span of the axis. It takes in the baseline only if the other models keep two thirds of the room. */
function span(models: Contender[], valuesOf: (result: ModelResult) => number[]): Range {
  const extent = (some: Contender[]): Range => {
    const values = some.flatMap(({ result }) => valuesOf(result));
    return [Math.min(...values), Math.max(...values)];
  };
  const all = extent(models);
  const rivals = extent(models.filter(({ kind }) => kind !== 'baseline'));
  const room = rivals[1] - rivals[0];
  const [low, high] = room > 0 && all[1] - all[0] > 1.5 * room ? rivals : all;
  if (low > high) return [0, 1];
  const margin = 0.05 * (high - low) || 0.01;
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

const within = (value: number, [min, max]: Range): number => Math.min(max, Math.max(min, value));

/** Points that are off the scale, as arrows at its edge. */
const arrows = (points: Point[], range: Range): Pick<Series, 'data' | 'pointStyle' | 'pointRotation'> => ({
  data: points.map((point) => ({ ...point, x: within(point.x, range), xRange: undefined })),
  pointStyle: 'triangle',
  pointRotation: points.map(({ x }) => (x > range[1] ? 90 : -90)),
});

/** A row for each model, along the scale of one figure. */
function byModel(
  datasets: Series[],
  models: Contender[],
  study: Study,
  metric: Metric,
  [min, max]: Range,
  theme: Theme,
): Plot {
  const { unit, better } = METRICS[metric];
  const title = `${metricTitle(metric, study)}${unit === 'target' ? ` of ${shortened(study.target, 30)}` : ''} (${better} is better)`;
  const tick = (value: number): string => (unit === 'share' ? `${formatNumber(100 * value)}%` : formatNumber(value));
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [rowBands(theme), pointMarks(theme)],
    options: {
      ...frame(theme, { legend: datasets.some(({ label }) => label) }),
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

/** A point and interval for each set of rows. */
export function comparisonChart(models: Contender[], study: Study, metric: Metric, theme: Theme): Plot {
  const sets = rowSetsOf(study);
  const range = span(models, (result) =>
    sets.flatMap((set) => {
      const measure = measuresOf(result[set], study)[metric];
      return measure?.interval ?? measure?.value ?? [];
    }),
  );

  const series = (set: RowSet, place: number): Series[] => {
    const points = models.flatMap(({ name, result }, row): Point[] => {
      const measure = measuresOf(result[set], study)[metric];
      if (!measure) return [];
      const { value, interval } = measure;
      const figure = formatMetric(metric, value);
      const reach = interval ? ` (${formatInterval(metric, interval, value)})` : '';
      return [
        {
          x: value,
          y: row + 0.29 * (place - (sets.length - 1) / 2),
          tip: `${name}, ${ROW_SETS[set].label.toLowerCase()}\n${METRICS[metric].label} ${figure}${reach}`,
          ...(within(value, range) === value
            ? { xRange: interval?.map((end) => within(end, range)) as Range | undefined }
            : { note: figure }),
        },
      ];
    });
    const style = seriesStyle(set, theme);
    return [
      { ...style, label: ROW_SETS[set].label, data: points.filter(({ note }) => !note) },
      {
        ...style,
        ...arrows(
          points.filter(({ note }) => note),
          range,
        ),
      },
    ];
  };
  return byModel(sets.flatMap(series), models, study, metric, range, theme);
}

/** Undefined in a split where the figure is. */
export const bySplit = ({ splits }: ModelResult, study: Study, metric: Metric): (number | undefined)[] =>
  splits.map((split) => measuresOf(split, study)[metric]?.value);

/** A dot for each split, at the same height in every model's row, so that a split that is hard for all shows as such. */
export function spreadChart(models: Contender[], study: Study, metric: Metric, theme: Theme): Plot {
  const overall = (result: ModelResult): number | undefined => measuresOf(result.cv, study)[metric]?.value;
  const range = span(models, (result) =>
    [...bySplit(result, study, metric), overall(result)].filter((value) => value !== undefined),
  );
  const pointOf = (x: number | undefined, y: number, whose: string): Point[] =>
    x === undefined ? [] : [{ x, y, tip: `${whose}\n${METRICS[metric].label} ${formatMetric(metric, x)}` }];
  const dots = models.flatMap(({ name, result }, row) =>
    bySplit(result, study, metric).flatMap((value, split, { length }) =>
      pointOf(value, row + 0.6 * ((split + 0.5) / length - 0.5), `${name}, split ${split + 1}`),
    ),
  );
  const bars = models.flatMap(({ name, result }, row) => pointOf(overall(result), row, `${name}, all splits`));
  const shown = ({ x }: Point): boolean => within(x, range) === x;
  const beyond = bars.filter((bar) => !shown(bar)).map((bar) => ({ ...bar, note: formatMetric(metric, bar.x) }));
  const style = seriesStyle('cv', theme);
  const datasets: Series[] = [
    {
      ...style,
      data: bars.filter(shown),
      borderColor: theme.text,
      borderWidth: 2,
      pointStyle: 'line',
      pointRotation: 90,
      pointRadius: 13,
      pointHoverRadius: 13,
      pointHitRadius: 0,
    },
    {
      ...style,
      data: dots.filter(shown),
      backgroundColor: faded(theme.accent, 0.6),
      borderWidth: 0,
      pointRadius: study.folds > 20 ? 2.5 : 3.5,
    },
    { ...style, ...arrows(beyond, range) },
  ];
  return byModel(datasets, models, study, metric, range, theme);
}
