import { counted, formatCompact, formatFixed, formatNumber } from '$shared/format';
import { METRICS } from '$shared/metrics';
import type { Curve } from '$shared/results';
import { chosenMark } from '../../charts/marks';
import { axis, frame, seriesStyle, type Plot, type Series, type Theme } from '../../charts/style';

const LINES = [
  { part: 'learning', label: 'Learning', set: 'learning' },
  { part: 'validation', label: 'Held out', set: 'cv' },
  { part: 'outOfBag', label: 'Out of bag', set: 'cv' },
] as const;

export const AXIS_TITLES = { step: 'Steps', tree: 'Trees', member: 'Members' };

type Line = (typeof LINES)[number] & { losses: number[] };

export const linesOf = (curve: Curve): Line[] =>
  LINES.map((line) => ({ ...line, losses: curve[line.part] ?? [] })).filter(({ losses }) => losses.length > 0);

/** Squared errors run to billions, whose digits would crowd out the curve. */
export const formatLoss = (loss: number): string =>
  Math.abs(loss) >= 1e6 && Math.abs(loss) < 1e15 ? formatCompact(loss) : formatNumber(loss);

export const countAxis = (unit: Curve['unit'], max: number, theme: Theme): ReturnType<typeof axis> => ({
  ...axis(AXIS_TITLES[unit], theme, (count) => (Number.isInteger(count) ? formatNumber(count) : '')),
  min: 0,
  max,
});

/** The loss as an ensemble grows, with a line for each set of rows that it was measured on. */
export function curveChart(curve: Curve, theme: Theme): Plot {
  const { loss, unit, steps, chosen } = curve;
  const format = loss === METRICS.error.label ? (share: number) => `${formatNumber(100 * share)}%` : formatLoss;
  const datasets = linesOf(curve).map(({ label, set, losses }): Series => ({
    ...seriesStyle(set, theme),
    label,
    showLine: true,
    borderDash: set === 'learning' ? [4, 3] : [],
    pointStyle: losses.length > 1 ? 'line' : 'circle',
    pointRadius: losses.length > 1 ? 0 : 3,
    pointHoverRadius: 3,
    data: losses.map((y, index) => ({
      x: steps[index],
      y,
      tip: `${label} at ${unit} ${formatFixed(steps[index], 0)}: ${format(y)}`,
    })),
  }));
  return {
    type: 'scatter',
    data: { datasets },
    plugins: chosen === undefined ? [] : [chosenMark(chosen, `Kept: ${counted(chosen, unit)}`, theme)],
    options: {
      ...frame(theme, { legend: true }),
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: countAxis(unit, Math.max(chosen ?? 0, steps.at(-1) ?? 1), theme),
        y: axis(loss, theme, format),
      },
    },
  };
}

/** The least of 50, 100, 200, 500, 1,000 … that holds the count. */
function roomFor(count: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(50, count)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((room) => room >= Math.max(50, count))!;
}

/** A curve that is still growing. Its axes leave room for what is to come, so that they seldom move. */
export function growingChart(curve: Curve, theme: Theme): Plot {
  const plot = curveChart({ ...curve, chosen: undefined }, theme);
  const { x, y } = plot.options!.scales!;
  Object.assign(x!, { max: curve.planned ?? roomFor(curve.steps.at(-1) ?? 0) });
  Object.assign(y!, { beginAtZero: true });
  return plot;
}
