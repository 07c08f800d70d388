import type { Plugin } from 'chart.js';
import { formatMetric, formatNumber } from '$shared/format';
import { METRICS } from '$shared/metrics';
import { measuredSteps, type MeasuredStep, type Sweep } from '$shared/sweep/sweep';
import { axis, faded, frame, seriesStyle, type Plot, type Point, type Series, type Theme } from '../charts/style';

type RowSet = 'training' | 'validation';
export type Scale = NonNullable<NonNullable<Plot['options']>['scales']>['x'];

export function pointsOf(
  sweep: Sweep,
  set: RowSet,
  placeOf: (step: MeasuredStep) => number,
  title: (step: MeasuredStep) => string,
): Point[] {
  const figure = (value: number, scale: number): string => formatMetric(sweep.metric, value, scale);
  return measuredSteps(sweep).map((step) => {
    const { value, spread } = step.measured[set];
    return {
      x: placeOf(step),
      y: value,
      yRange: [Math.max(0, value - spread), value + spread],
      tip: `${title(step)}\n${set === 'training' ? 'Training' : 'Validation'}: ${figure(value, value)} ± ${figure(spread, value)}`,
    };
  });
}

export const styleOf = (set: RowSet, theme: Theme): Omit<Series, 'data'> => ({
  ...seriesStyle(set === 'training' ? 'learning' : 'cv', theme),
  borderDash: set === 'training' ? [4, 3] : [],
  pointRadius: 3,
});

/** A line, and the points' ranges as a band around it. */
export function banded(line: Series, opacity: number): Series[] {
  const edge = (end: 0 | 1): Series => ({
    data: line.data.map(({ x, yRange, tip }) => ({ x, y: yRange![end], tip })),
    showLine: true,
    borderWidth: 0,
    pointRadius: 0,
    pointHoverRadius: 0,
    order: 1,
  });
  return [
    { ...line, showLine: true },
    edge(0),
    { ...edge(1), fill: '-1', backgroundColor: faded(line.borderColor as string, opacity) },
  ];
}

export function plotOf(
  { metric }: Sweep,
  datasets: Series[],
  x: Scale,
  plugins: Plugin<'scatter'>[],
  theme: Theme,
): Plot {
  const { label, unit } = METRICS[metric];
  const heights = datasets.flatMap(({ data }) => data.flatMap(({ y, yRange }) => yRange ?? y));
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  return {
    type: 'scatter',
    data: { datasets },
    plugins,
    options: {
      ...frame(theme, { legend: true }),
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x,
        y: {
          ...axis(label, theme, unit === 'share' ? (share) => `${formatNumber(100 * share)}%` : undefined),
          // The room above is for the names of the flanks.
          ...(heights.length > 0 && { suggestedMin: low, suggestedMax: high + 0.08 * (high - low) }),
        },
      },
    },
  };
}
