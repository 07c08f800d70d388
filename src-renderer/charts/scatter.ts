import { formatCompact, formatNumber } from '$shared/format';
import { endsOf, sumOf } from '$shared/numbers';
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

type Scatter = NonNullable<Figures['scatter']>;

export const rowsIn = ({ actual, counts }: Scatter): number => (counts ? sumOf(counts) : actual.length);

/** Ends a caption. */
export const gridNote = ({ counts }: Scatter): string =>
  counts ? ' Values are rounded to a grid, and a larger dot is more rows.' : '';

/** Radii that give the points areas in step with their rows. */
export function countedRadii(points: { rows?: number }[], { counts }: Scatter): Pick<Series, 'pointRadius'> {
  if (!counts) return {};
  const most = Math.max(4, ...counts);
  return { pointRadius: points.map(({ rows = 1 }) => Math.max(1.5, 5 * Math.sqrt(rows / most))) };
}

/** Both axes cover the same range, so that perfect predictions lie on the diagonal. */
export function scatterChart(scatter: Scatter, target: string, theme: Theme): Plot {
  const { actual, predicted, counts } = scatter;
  const values = [...actual, ...predicted];
  const [low, high] = endsOf(values);
  const margin = 0.03 * (high - low) || 1;
  const range = { min: low - margin, max: high + margin };
  const tick = high >= 1e5 && high - low > high / 10 ? formatCompact : formatNumber;
  const name = shortened(target, 24);
  const points = actual.map((x, row) => ({
    x,
    y: predicted[row],
    rows: counts?.[row],
    tip: `Actual ${formatNumber(x)}\nPredicted ${formatNumber(predicted[row])}`,
  }));
  return {
    type: 'scatter',
    data: {
      datasets: [
        guide(
          [range.min, range.max].map((end) => ({ x: end, y: end })),
          theme,
          'Perfect prediction',
        ),
        { ...cloud(points, theme), ...countedRadii(points, scatter) },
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
