import { formatCompact, formatNumber } from '$shared/format';
import type { Figures } from '$shared/results';
import { axis, faded, frame, shortened, type Plot, type Point, type Series, type Theme } from './style';

/** A dashed line to compare points with. */
export const guide = (data: Point[], theme: Theme, label?: string): Series => ({
  label,
  data,
  showLine: true,
  borderColor: theme.muted,
  borderWidth: 1,
  borderDash: [4, 3],
  pointStyle: 'line',
  pointRadius: 0,
  pointHitRadius: 0,
});

export const cloud = (data: Point[], theme: Theme): Series => ({
  data,
  backgroundColor: faded(theme.accent, data.length > 300 ? 0.35 : 0.65),
  borderWidth: 0,
  pointRadius: data.length > 300 ? 2 : 3,
});

/** Both axes cover the same range, so that perfect predictions lie on the diagonal. */
export function scatterChart(
  { actual, predicted }: NonNullable<Figures['scatter']>,
  target: string,
  theme: Theme,
): Plot {
  const values = [...actual, ...predicted];
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const margin = 0.03 * (high - low) || 1;
  const range = { min: low - margin, max: high + margin };
  const tick = high >= 1e5 && high - low > high / 10 ? formatCompact : formatNumber;
  const name = shortened(target, 24);
  return {
    type: 'scatter',
    data: {
      datasets: [
        guide(
          [range.min, range.max].map((end) => ({ x: end, y: end })),
          theme,
          'Perfect prediction',
        ),
        cloud(
          actual.map((x, row) => ({
            x,
            y: predicted[row],
            tip: `Actual ${formatNumber(x)}\nPredicted ${formatNumber(predicted[row])}`,
          })),
          theme,
        ),
      ],
    },
    options: {
      ...frame(theme, { legend: true }),
      scales: {
        x: { ...axis(`Actual ${name}`, theme, tick), ...range },
        y: { ...axis(`Predicted ${name}`, theme, tick), ...range },
      },
    },
  };
}
