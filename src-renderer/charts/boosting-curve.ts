import { counted, formatFixed, formatNumber } from '$shared/format';
import type { FitDetails } from '$shared/results';
import { chosenMark } from './marks';
import { axis, frame, seriesStyle, type Plot, type Series, type Theme } from './style';

/** The loss after each step. There is no held-out line where early stopping was off. */
export function boostingChart(curve: NonNullable<FitDetails['curve']>, theme: Theme): Plot {
  const { loss, steps, chosen } = curve;
  const series = (label: string, set: 'learning' | 'cv', losses: number[]): Series => ({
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
      tip: `${label} at step ${formatFixed(steps[index], 0)}: ${formatNumber(y)}`,
    })),
  });
  const datasets = [series('Learning', 'learning', curve.learning), series('Held out', 'cv', curve.validation)];
  return {
    type: 'scatter',
    data: { datasets: datasets.filter(({ data }) => data.length > 0) },
    plugins: [chosenMark(chosen, `Kept: ${counted(chosen, 'step')}`, theme)],
    options: {
      ...frame(theme, { legend: true }),
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: {
          ...axis('Steps', theme, (step) => (Number.isInteger(step) ? formatNumber(step) : '')),
          min: 0,
          max: Math.max(chosen, steps.at(-1) ?? 1),
        },
        y: axis(loss, theme),
      },
    },
  };
}
