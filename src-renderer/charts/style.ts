import type { ChartConfiguration, ChartDataset, ChartOptions, ScaleOptions } from 'chart.js';
import { color } from 'chart.js/helpers';
import { formatNumber } from '$shared/format';
import type { RowSet } from './row-sets';

/** The design tokens that charts use. */
export interface Theme {
  font: string;
  text: string;
  muted: string;
  grid: string;
  surface: string;
  accent: string;
  mark: string;
  danger: string;
  /** Of the class, or other series, at this place. */
  colour(index: number): string;
}

export interface Point {
  x: number;
  y: number;
  /** The ends of an interval along each axis. */
  xRange?: [number, number];
  yRange?: [number, number];
  /** Written beside the point. */
  note?: string;
  /** Shown on hover. */
  tip?: string;
}

export type Plot = ChartConfiguration<'scatter', Point[]>;
export type Bars = ChartConfiguration<'bar', number[], string>;
export type Series = ChartDataset<'scatter', Point[]>;

/** A chart is a function of the theme, so that it can be drawn again when that changes, and for paper. */
export type Drawing = (theme: Theme) => Plot | Bars;

export const faded = (colour: string, opacity: number): string => color(colour).alpha(opacity).rgbString()!;

/** The colour at that share of the way along the stops. */
export function colourAlong(stops: string[], share: number): string {
  const place = Math.min(1, Math.max(0, share)) * (stops.length - 1);
  const stop = Math.min(stops.length - 2, Math.floor(place));
  return color(stops[stop + 1])
    .mix(color(stops[stop]), place - stop)
    .rgbString()!;
}

/** Cuts out the middle, since names that begin alike differ at their ends. No character is split. */
export function shortened(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const end = Math.ceil(length / 3);
  return [...characters.slice(0, length - end - 1), '…', ...characters.slice(-end)].join('');
}

/** Each set of rows has one look in every chart, and differs in shape as well as colour. */
export function seriesStyle(set: RowSet, theme: Theme): Omit<Series, 'data'> {
  const colour = { learning: theme.muted, cv: theme.accent, test: theme.text }[set];
  return {
    borderColor: colour,
    backgroundColor: set === 'learning' ? theme.surface : colour,
    borderWidth: 1.5,
    pointStyle: set === 'test' ? 'rectRot' : 'circle',
    pointRadius: set === 'learning' ? 3 : 4,
    pointHoverRadius: 5,
    pointHitRadius: 6,
    clip: false,
  };
}

type Axis = ScaleOptions<'linear'> & { type?: 'linear' };

export function axis(title: string, theme: Theme, format: (value: number) => string = formatNumber): Axis {
  return {
    title: { display: true, text: shortened(title, 60), color: theme.muted, font: { weight: 500 } },
    grid: { color: theme.grid, drawTicks: false },
    border: { display: false },
    ticks: {
      color: theme.muted,
      padding: 6,
      maxRotation: 0,
      maxTicksLimit: 7,
      autoSkipPadding: 12,
      includeBounds: false,
      callback: (value) => format(Number(value)),
    },
  };
}

/** Marked at 1, 2, 5, 10 …, or over a long range at powers of ten alone. */
export function logAxis(
  title: string,
  theme: Theme,
  min: number,
  max: number,
): ScaleOptions<'logarithmic'> & { type: 'logarithmic' } {
  const [lowest, highest] = [min, max].map((end) => Math.floor(Math.log10(end)));
  const digits = max / min > 2000 ? [1] : [1, 2, 5];
  const marks = Array.from({ length: highest - lowest + 1 })
    .flatMap((_, power) => digits.map((digit) => Number(`${digit}e${lowest + power}`)))
    .filter((value) => value >= min && value <= max);
  const plain = axis(`${title} (log scale)`, theme) as ScaleOptions<'logarithmic'>;
  return {
    ...plain,
    type: 'logarithmic',
    min,
    max,
    ticks: { ...plain.ticks, maxTicksLimit: 20 },
    afterBuildTicks: (scale) =>
      void (scale.ticks = (marks.length > 1 ? marks : [min, max]).map((value) => ({ value }))),
  };
}

/** Names at 0, 1, 2 … from the top, on a scale of numbers so that marks can sit between them. */
export function nameAxis(names: string[], theme: Theme): Axis {
  return {
    min: -0.5,
    max: names.length - 0.5,
    reverse: true,
    grid: { display: false, drawTicks: false },
    border: { display: false },
    afterBuildTicks: (scale) => void (scale.ticks = names.map((_, value) => ({ value }))),
    ticks: { color: theme.text, padding: 8, autoSkip: false, callback: (value) => names[Number(value)] },
  };
}

/** What all charts have in common. */
export function frame(theme: Theme, { legend }: { legend: boolean }): ChartOptions<'scatter'> & ChartOptions<'bar'> {
  return {
    animation: false,
    maintainAspectRatio: false,
    layout: { padding: { top: 2, right: 10 } },
    plugins: {
      legend: {
        display: legend,
        align: 'end',
        onClick: () => {},
        labels: {
          color: theme.muted,
          usePointStyle: true,
          boxWidth: 7,
          boxHeight: 7,
          padding: 8,
          filter: ({ text }) => Boolean(text),
        },
      },
      tooltip: {
        backgroundColor: theme.text,
        titleColor: theme.surface,
        bodyColor: theme.surface,
        displayColors: false,
        cornerRadius: 5,
        padding: 8,
        callbacks: {
          title: () => '',
          label: ({ raw }: { raw: unknown }) => (raw as Point).tip?.split('\n') ?? '',
        },
      },
    },
  };
}

/** The ends of an axis that leave a small margin around the values. */
export function rangeOf(values: number[]): { min: number; max: number } {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = 0.03 * (high - low) || 1;
  return { min: low - margin, max: high + margin };
}
