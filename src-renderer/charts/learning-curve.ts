import { counted, formatFixed, formatNumber } from '$shared/format';
import type { Curve } from '$shared/results';
import { chosenMark } from './marks';
import { axis, frame, seriesStyle, type Plot, type Series, type Theme } from './style';

const LINES = [
  { part: 'learning', label: 'Learning', set: 'learning' },
  { part: 'validation', label: 'Held out', set: 'cv' },
  { part: 'outOfBag', label: 'Out of bag', set: 'cv' },
] as const;

export const AXIS_TITLES = { step: 'Steps', tree: 'Trees', member: 'Members' };

type Line = (typeof LINES)[number] & { losses: number[] };

export const linesOf = (curve: Curve): Line[] =>
  LINES.map((line) => ({ ...line, losses: curve[line.part] ?? [] })).filter(({ losses }) => losses.length > 0);

/** The loss as an ensemble grows, with a line for each set of rows that it was measured on. */
export function curveChart(curve: Curve, theme: Theme): Plot {
  const { loss, unit, steps, chosen } = curve;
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
      tip: `${label} at ${unit} ${formatFixed(steps[index], 0)}: ${formatNumber(y)}`,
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
        x: {
          ...axis(AXIS_TITLES[unit], theme, (step) => (Number.isInteger(step) ? formatNumber(step) : '')),
          min: 0,
          max: Math.max(chosen ?? 0, steps.at(-1) ?? 1),
        },
        y: axis(loss, theme),
      },
    },
  };
}
