import { formatNumber } from '$shared/format';
import type { Improvement } from '$shared/results';
import { axis, faded, frame, type Plot, type Point, type Theme } from '../../charts/style';
import { countAxis, formatLoss } from './learning-curve';

/** A few round values, zero among them. The chart's own would stretch a panel far below zero for one small loss. */
function roundTicks(min: number, max: number): { value: number }[] {
  const step = Number(((max - min) / 3).toPrecision(1));
  return Array.from({ length: 9 }, (_, place) => ({ value: (place - 4) * step })).filter(
    ({ value }) => value >= min && value <= max,
  );
}

/** Two panels over the same steps, since one step's improvement is far smaller than the sum. */
export function improvementChart({ steps, each, total }: Improvement, theme: Theme): Plot {
  const points = (label: string, values: number[]): Point[] =>
    values.map((y, index) => ({
      x: steps[index],
      y,
      tip: `${label} ${formatNumber(steps[index])}: ${formatNumber(y)}`,
    }));
  const panel = (title: string): ReturnType<typeof axis> => {
    const plain = axis(title, theme, formatLoss);
    return {
      ...plain,
      type: 'linear',
      position: 'left',
      stack: 'panels',
      offset: true,
      beginAtZero: true,
      bounds: 'data',
      ticks: { ...plain.ticks, autoSkip: false },
      afterBuildTicks: (scale) => void (scale.ticks = roundTicks(scale.min, scale.max)),
      grid: { drawTicks: false, color: ({ tick }) => (tick?.value === 0 ? theme.muted : theme.grid) },
    };
  };
  return {
    type: 'scatter',
    data: {
      datasets: [
        {
          label: 'Running sum',
          yAxisID: 'total',
          data: points('Sum up to step', total),
          showLine: true,
          borderColor: theme.accent,
          backgroundColor: theme.accent,
          borderWidth: 1.5,
          pointRadius: total.length > 1 ? 0 : 3,
        },
        {
          label: 'Each step',
          yAxisID: 'y',
          data: points('Step', each),
          backgroundColor: each.map((value) => faded(value < 0 ? theme.danger : theme.accent, 0.8)),
          borderWidth: 0,
          pointRadius: each.length > 100 ? 1.5 : 2.5,
        },
      ],
    },
    options: {
      ...frame(theme, { legend: false }),
      interaction: { mode: 'index', intersect: false },
      scales: { x: countAxis('step', steps.at(-1) ?? 1, theme), y: panel('Each step'), total: panel('Running sum') },
    },
  };
}
