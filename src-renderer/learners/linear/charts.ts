import { counted, formatCompact, formatNumber, formatPercent } from '$shared/format';
import type { Coefficient, Regression, ResidualBin } from '$shared/linear';
import { averageOf } from '$shared/numbers';
import { chosenMark, pointMarks, rowBands } from '../../charts/marks';
import { cloud, guide } from '../../charts/scatter';
import { axis, frame, nameAxis, rangeOf, seriesStyle, shortened } from '../../charts/style';
import type { Plot, Point, Theme } from '../../charts/style';

type Residuals = NonNullable<Regression['residuals']>;

const SHOWN = 15;

const tick = (value: number): string => (Math.abs(value) >= 1e4 ? formatCompact(value) : formatNumber(value));

/** A coefficient for a standard deviation of its term, or for having its level. */
export interface Effect {
  name: string;
  value: number;
  range?: [number, number];
}

/** The largest of those that are furthest from doubt, so that a wild estimate for a rare level does not set the scale. */
export function clearestEffects(coefficients: Coefficient[]): Effect[] {
  const strength = ({ statistic, estimate, step }: Coefficient): number => Math.abs(statistic ?? estimate! * step);
  return coefficients
    .filter(({ place, estimate }) => place > 0 && estimate !== null)
    .sort((a, b) => strength(b) - strength(a))
    .slice(0, SHOWN)
    .map(({ name, step, estimate, low, high }): Effect => ({
      name,
      value: estimate! * step,
      range: low === null ? undefined : [low * step, high! * step],
    }))
    .sort((a, b) => b.value - a.value);
}

export const describeEffect = ({ name, value, range }: Effect): string =>
  `${name}: ${formatNumber(value, 3)}${range ? ` (${range.map((end) => formatNumber(end, 3)).join(' to ')})` : ''}`;

export function effectsChart(effects: Effect[], title: string, theme: Theme): Plot {
  const data = effects.map((effect, y) => ({ x: effect.value, y, xRange: effect.range, tip: describeEffect(effect) }));
  return {
    type: 'scatter',
    data: { datasets: [{ data, ...seriesStyle('cv', theme), pointRadius: 3 }] },
    plugins: [rowBands(theme), chosenMark(0, '', theme), pointMarks(theme)],
    options: {
      ...frame(theme, { legend: false }),
      scales: {
        x: { ...axis(title, theme, tick), ...rangeOf([0, ...effects.flatMap(({ value, range }) => range ?? [value])]) },
        y: nameAxis(
          effects.map(({ name }) => shortened(name, 30)),
          theme,
        ),
      },
    },
  };
}

/** The means of even groups of the points, from left to right. */
function trendOf(points: Point[]): Point[] {
  const sorted = points.toSorted((a, b) => a.x - b.x);
  const groups = Math.min(20, Math.floor(Math.sqrt(points.length / 3)));
  return Array.from({ length: groups }, (_, group) => {
    const own = sorted.slice((group * sorted.length) / groups, ((group + 1) * sorted.length) / groups);
    return { x: averageOf(own.map(({ x }) => x)), y: averageOf(own.map(({ y }) => y)) };
  });
}

export function residualsChart({ fitted, residual }: Residuals, theme: Theme): Plot {
  const points = fitted.map((x, row) => ({
    x,
    y: residual[row],
    tip: `Fitted ${formatNumber(x)}\nResidual ${formatNumber(residual[row])}`,
  }));
  const range = rangeOf(fitted);
  const trend = {
    ...guide(trendOf(points), theme, 'Local mean'),
    borderColor: theme.text,
    borderWidth: 1.5,
    borderDash: [],
  };
  return {
    type: 'scatter',
    data: {
      datasets: [
        trend,
        guide(
          [range.min, range.max].map((x) => ({ x, y: 0 })),
          theme,
        ),
        cloud(points, theme),
      ],
    },
    options: {
      ...frame(theme, { legend: true }),
      scales: { x: { ...axis('Fitted value', theme, tick), ...range }, y: axis('Residual', theme, tick) },
    },
  };
}

/** The line passes through the quartiles, so that the tails do not tilt it. */
export function quantilesChart({ normal, residual }: Residuals, theme: Theme): Plot {
  const [low, high] = [0.25, 0.75].map((share) => Math.round(share * (normal.length - 1)));
  const slope = (residual[high] - residual[low]) / (normal[high] - normal[low]) || 0;
  const range = rangeOf(normal);
  const line = [range.min, range.max].map((x) => ({ x, y: residual[low] + slope * (x - normal[low]) }));
  const points = normal.map((x, rank) => ({ x, y: residual[rank], tip: `Residual ${formatNumber(residual[rank])}` }));
  return {
    type: 'scatter',
    data: { datasets: [guide(line, theme, 'Normal'), cloud(points, theme)] },
    options: {
      ...frame(theme, { legend: true }),
      scales: { x: { ...axis('Normal quantile', theme), ...range }, y: axis('Residual', theme, tick) },
    },
  };
}

export function binnedChart(bins: ResidualBin[], name: string, theme: Theme): Plot {
  const percent = (share: number): string => `${formatNumber(100 * share, 3)}%`;
  const data = bins.map(({ fitted, residual, bound, rows }): Point => ({
    x: fitted,
    y: residual,
    yRange: [residual - bound, residual + bound],
    tip: `${counted(rows, 'row')}\nFitted ${formatPercent(fitted)}\nActual ${formatPercent(fitted + residual)}`,
  }));
  return {
    type: 'scatter',
    data: {
      datasets: [
        { data, ...seriesStyle('cv', theme), pointRadius: 3 },
        guide(
          [0, 1].map((x) => ({ x, y: 0 })),
          theme,
        ),
      ],
    },
    plugins: [pointMarks(theme)],
    options: {
      ...frame(theme, { legend: false }),
      scales: {
        x: { ...axis(`Fitted probability of ${shortened(name, 24)}`, theme, percent), min: 0, max: 1 },
        y: {
          ...axis('Actual share − fitted', theme, percent),
          ...rangeOf([0, ...data.flatMap(({ yRange }) => yRange!)]),
        },
      },
    },
  };
}
