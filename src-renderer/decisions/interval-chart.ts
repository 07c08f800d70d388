import { formatCompact, formatNumber } from '$shared/format';
import { covers, intervalAt, type IntervalRule } from '$shared/intervals';
import type { Figures } from '$shared/results';
import { cloud, countedRadii } from '../charts/scatter';
import { axis, faded, frame, rangeOf, shortened, type Plot, type Series, type Theme } from '../charts/style';

/** Enough for the band's bends to show. */
const BAND_POINTS = 60;

export const levelName = (level: number): string => `${formatNumber(100 * level)}%`;

/** The band that the rule gives each prediction, and the actual values inside and outside it. */
export function intervalChart(
  rule: IntervalRule,
  scatter: NonNullable<Figures['scatter']>,
  target: string,
  theme: Theme,
): Plot {
  const { actual, predicted, counts } = scatter;
  const range = rangeOf(predicted.some((own) => own !== predicted[0]) ? predicted : actual);
  const along = Array.from(
    { length: BAND_POINTS + 1 },
    (_, i) => range.min + (i / BAND_POINTS) * (range.max - range.min),
  );
  const edge = (end: 0 | 1): Series => ({
    data: along.map((x) => ({ x, y: intervalAt(rule, x)[end] })),
    showLine: true,
    borderColor: faded(theme.accent, 0.6),
    backgroundColor: faded(theme.accent, 0.12),
    borderWidth: 1,
    pointStyle: 'rect',
    pointRadius: 0,
    pointHitRadius: 0,
  });
  const points = predicted.map((x, row) => ({
    x,
    y: actual[row],
    rows: counts?.[row],
    tip: `Actual ${formatNumber(actual[row])}\nPredicted ${formatNumber(x)}\nInterval ${intervalAt(rule, x)
      .map((end) => formatNumber(end))
      .join(' to ')}`,
  }));
  const inside = points.filter(({ x, y }) => covers(rule, x, y));
  const outside = points.filter(({ x, y }) => !covers(rule, x, y));
  const tick = range.max >= 1e5 && range.max - range.min > range.max / 10 ? formatCompact : formatNumber;
  const name = shortened(target, 24);
  return {
    type: 'scatter',
    data: {
      datasets: [
        {
          label: 'Outside',
          data: outside,
          pointStyle: 'triangle',
          pointRadius: 3.5,
          borderWidth: 0,
          backgroundColor: faded(theme.danger, 0.8),
        },
        {
          ...cloud(inside, theme),
          ...countedRadii(inside, scatter),
          label: 'Inside',
        },
        edge(0),
        { ...edge(1), label: `${levelName(rule.level)} interval`, fill: '-1' },
      ],
    },
    options: {
      ...frame(theme, { legend: true }),
      scales: { x: { ...axis(`Predicted ${name}`, theme, tick), ...range }, y: axis(`Actual ${name}`, theme, tick) },
    },
  };
}
