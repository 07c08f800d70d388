import type { Plugin } from 'chart.js';
import { formatMetric, formatNumber } from '$shared/format';
import type { Study } from '$shared/results';
import type { SettingValue } from '$shared/settings';
import { bestStep, flanksOf } from '$shared/sweep/reading';
import { axisTitle, isOwn, measuredSteps, valueLabel, type MeasuredStep, type Sweep } from '$shared/sweep/sweep';
import { pointMarks } from '../charts/marks';
import { axis, faded, logAxis, type Plot, type Series, type Theme } from '../charts/style';
import { banded, plotOf, pointsOf, styleOf, type Scale } from './bands';

/** Values that span more than this factor would crowd one end of an even scale. */
const WIDE_SPAN = 12;

/** It covers the values still to come, so that it holds still as they arrive. Words, and a wide span from zero, go by their order. */
function settingAxis(sweep: Sweep, theme: Theme): { scale: Scale; placeOf: (value: SettingValue) => number } {
  const title = axisTitle(sweep);
  const values = sweep.steps.filter(({ skipped }) => !skipped).map(({ value }) => value);
  const numbers = values.filter((value) => typeof value === 'number');
  const [min, max] = [numbers[0], numbers.at(-1)!];
  const wide = max / numbers.find((value) => value > 0)! > WIDE_SPAN;
  const inOrder = numbers.length < Math.max(2, values.length) || (wide && min === 0);
  if (wide && !inOrder) return { scale: logAxis(title, theme, min, max), placeOf: Number };
  const places = inOrder ? [...values.keys()] : numbers;
  const scale: Scale = {
    ...axis(title, theme, (place) => (inOrder ? valueLabel(sweep, values[place]) : formatNumber(place))),
    ...(inOrder ? { min: -0.5, max: values.length - 0.5 } : { min, max }),
    afterBuildTicks: (built) => void (built.ticks = places.map((value) => ({ value }))),
  };
  Object.assign(scale.ticks!, { maxTicksLimit: 20 });
  return { scale, placeOf: inOrder ? (value) => values.indexOf(value) : Number };
}

/** Shades the chart from each place out to that side's edge, and names it. */
function flankMarks(flanks: { at: number; side: 'down' | 'up'; name: string }[], theme: Theme): Plugin<'scatter'> {
  return {
    id: 'flankMarks',
    beforeDatasetsDraw({ ctx, chartArea, scales }) {
      ctx.save();
      ctx.font = `500 11px ${theme.font}`;
      ctx.textBaseline = 'top';
      for (const { at, side, name } of flanks) {
        const edge = side === 'down' ? chartArea.left : chartArea.right;
        ctx.fillStyle = faded(theme.muted, 0.07);
        ctx.fillRect(edge, chartArea.top, scales.x.getPixelForValue(at) - edge, chartArea.height);
        ctx.fillStyle = theme.muted;
        ctx.textAlign = side === 'down' ? 'left' : 'right';
        ctx.fillText(name, edge + (side === 'down' ? 6 : -6), chartArea.top + 5);
      }
      ctx.restore();
    },
  };
}

/** Training and validation error at each value of a setting. */
export function sweepChart(sweep: Sweep, study: Study, theme: Theme): Plot {
  const { scale, placeOf } = settingAxis(sweep, theme);
  const ordered = sweep.steps.every(({ value }) => typeof value === 'number');
  const title = ({ value }: MeasuredStep): string => `${axisTitle(sweep)}: ${valueLabel(sweep, value)}`;
  const [training, validation] = (['training', 'validation'] as const).map((set): Series => ({
    ...styleOf(set, theme),
    label: set === 'training' ? 'Training' : 'Validation',
    data: pointsOf(sweep, set, ({ value }) => placeOf(value) - (!ordered && set === 'training' ? 0.08 : 0), title),
  }));
  const datasets = [training, validation].flatMap((line) => (ordered ? banded(line, 0.14) : line));

  const steps = measuredSteps(sweep);
  const ring = (label: string, place: number, look: Partial<Series>): Series => ({
    label,
    data: [{ ...validation.data[place], yRange: undefined }],
    backgroundColor: 'transparent',
    borderWidth: 1.5,
    clip: false,
    ...look,
  });
  const best = bestStep(sweep);
  if (best) {
    const look = { borderColor: theme.accent, pointRadius: 7, pointHoverRadius: 7 };
    datasets.push(ring(`Best: ${valueLabel(sweep, best.value)}`, steps.indexOf(best), look));
  }
  const ownPlace = steps.findIndex((step) => isOwn(sweep, step));
  const own = sweep.own.measured?.validation.value;
  if (ownPlace >= 0) {
    const look = { borderColor: theme.text, pointStyle: 'rectRot', pointRadius: 11, pointHoverRadius: 11 } as const;
    datasets.push(ring(`The model’s own: ${valueLabel(sweep, sweep.own.value)}`, ownPlace, look));
  } else if (own !== undefined) {
    const label = `The model as it is: ${formatMetric(sweep.metric, own)}`;
    const data = [scale!.min, scale!.max].map((x) => ({ x: Number(x), y: own, tip: label }));
    const look = { borderColor: theme.text, borderWidth: 1, borderDash: [2, 3], pointStyle: 'line' as const };
    datasets.push({ label, data, showLine: true, pointRadius: 0, ...look });
  }

  const flanks = flanksOf(sweep, study).map(({ from, side, fault }) => {
    const [outer, inner] = [from, steps[steps.indexOf(from) + (side === 'down' ? 1 : -1)]].map(({ value }) =>
      placeOf(value),
    );
    const at = scale!.type === 'logarithmic' ? Math.sqrt(outer * inner) : (outer + inner) / 2;
    return { at, side, name: fault === 'underfits' ? 'Underfits' : 'Overfits' };
  });
  return plotOf(sweep, datasets, scale, ordered ? [flankMarks(flanks, theme)] : [pointMarks(theme)], theme);
}
