import type { Plugin } from 'chart.js';
import { counted, formatMetric, formatNumber } from '$shared/format';
import { METRICS } from '$shared/metrics';
import type { Study } from '$shared/results';
import type { SettingValue } from '$shared/settings';
import { bestStep, flanksOf } from '$shared/sweep/reading';
import {
  axisTitle,
  isOwn,
  measuredSteps,
  valueLabel,
  type MeasuredStep,
  type NamedSweep,
  type Sweep,
} from '$shared/sweep/sweep';
import { pointMarks } from '../charts/marks';
import {
  axis,
  faded,
  frame,
  logAxis,
  seriesStyle,
  shortened,
  type Plot,
  type Point,
  type Series,
  type Theme,
} from '../charts/style';
import { overlaid } from '../diagnosis/series';

/** Values that span more than this factor would crowd one end of an even scale. */
const WIDE_SPAN = 12;

type RowSet = 'training' | 'validation';
type Scale = NonNullable<NonNullable<Plot['options']>['scales']>['x'];

function pointsOf(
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

const styleOf = (set: RowSet, theme: Theme): Omit<Series, 'data'> => ({
  ...seriesStyle(set === 'training' ? 'learning' : 'cv', theme),
  borderDash: set === 'training' ? [4, 3] : [],
  pointRadius: 3,
});

/** A line, and the points' ranges as a band around it. */
function banded(line: Series, opacity: number): Series[] {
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

function plotOf({ metric }: Sweep, datasets: Series[], x: Scale, plugins: Plugin<'scatter'>[], theme: Theme): Plot {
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

/** Error against the rows learned from. Several models each have their colour among `all`, and a band for their validation error only. */
export function learningChart(
  sweeps: NamedSweep[],
  all: Pick<NamedSweep, 'name' | 'kind'>[],
  study: Study,
  theme: Theme,
): Plot {
  const models = all.map(({ name, kind }) => ({ id: name, kind }));
  const alone = sweeps.length === 1;
  const datasets = sweeps.flatMap((sweep) => {
    const title = ({ measured }: MeasuredStep): string => `${sweep.name}, ${counted(measured.rows, 'row')}`;
    const [training, validation] = (['training', 'validation'] as const).map((set): Series => ({
      ...styleOf(set, theme),
      data: pointsOf(sweep, set, ({ measured }) => measured.rows, title),
    }));
    if (alone)
      return [
        { ...training, label: 'Training' },
        { ...validation, label: 'Validation' },
      ].flatMap((line) => banded(line, 0.14));
    const { colour: place } = overlaid({ id: sweep.name, name: sweep.name }, models);
    const colour = place === null ? theme.mark : theme.colour(place);
    return [
      { ...training, borderColor: colour, borderWidth: 1, pointRadius: 2, showLine: true },
      ...banded({ ...validation, label: shortened(sweep.name, 30), borderColor: colour, backgroundColor: colour }, 0.1),
    ];
  });
  const most = study.learningRows / (1 + study.heldOutRatio);
  const places = datasets.flatMap(({ data }) => data.map(({ x }) => x));
  const fewest = most * Math.min(...sweeps.map(({ steps }) => Number(steps[0].value)));
  const scale = logAxis(
    axisTitle(sweeps[0]),
    theme,
    0.95 * Math.min(fewest, ...places),
    1.05 * Math.max(most, ...places),
  );
  return plotOf(sweeps[0], datasets, scale, [], theme);
}
