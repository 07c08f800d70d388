import { formatNumber } from '$shared/format';
import type { Picture } from '$shared/lab/lab';
import { curvesChart, type CurveLine } from '../charts/curves';
import { ticksFor, type Ruler } from '../charts/ruler';
import { guide } from '../charts/scatter';
import { axis, frame, logAxis, rangeOf, type Plot, type Series, type Theme } from '../charts/style';
import type { SpreadsheetRows } from '../components/spreadsheet';
import type { Figure } from '../diagnosis/figure';

export type Drawn = Pick<Figure, 'drawing' | 'rows'>;

export interface Rulers {
  x: Ruler;
  y: Ruler;
}

/** It goes by the rows, since a wild fit would flatten all else. */
export function heightsAround(values: number[]): [number, number] {
  const { min, max } = rangeOf(values);
  return [min - 0.08 * (max - min), max + 0.08 * (max - min)];
}

export function fitsFigure({ x, truth, fits, mean, dots }: Picture, rulers: Rulers, label = 'Mean of the fits'): Drawn {
  const range = rulers.y.range ?? heightsAround([...dots.y, ...(truth ?? [])]);
  const linesIn = (theme: Theme): CurveLine[] => [
    { label, ys: mean, colour: theme.accent, faint: fits },
    ...(truth ? [{ label: 'True function', ys: truth, colour: theme.text, dash: [5, 4] }] : []),
  ];
  return {
    drawing: (theme) =>
      curvesChart(
        { x: rulers.x, y: { ...rulers.y, range }, xs: x, lines: linesIn(theme), points: { xs: dots.x, ys: dots.y } },
        theme,
      ),
    rows: () => [
      [rulers.x.title, ...(truth ? ['True function'] : []), label, ...fits.map((_, fit) => `Fit ${fit + 1}`)],
      ...x.map((at, place) => [at, ...(truth ? [truth[place]] : []), mean[place], ...fits.map((fit) => fit[place])]),
    ],
  };
}

export interface ErrorPicture {
  setting: string;
  /** The ends of the setting's axis, which stay while points come in. */
  ends: [number, number];
  logSetting?: boolean;
  at: number[];
  /** The first sets the height of the axis, unless `scale` is `whole`. NaN leaves a gap. */
  series: { label: string; errors: number[] }[];
  chosen?: number;
  /** All but `whole` cut off errors far above the usual, which would flatten the rest. */
  scale: 'near' | 'whole' | 'log';
}

/** The most that an axis reaches, in multiples of these errors. The chosen one is always within it. */
const REACH = { near: { median: 3, lowest: 20 }, log: { median: Infinity, lowest: 1e4 }, chosen: 1.5 };
/** A logarithmic axis reaches this far under the lowest total. */
const LOG_DEPTH = 100;
const TINY = 1e-12;
const POINT_STYLES = ['circle', 'triangle', 'rect'] as const;

function topOf({ at, series, chosen, scale }: ErrorPicture): number {
  if (at.length === 0) return 1;
  const highest = 1.05 * Math.max(...series.flatMap(({ errors }) => errors).filter(Number.isFinite), TINY);
  if (scale === 'whole') return highest;
  const errors = series[0].errors.map((error) => Math.max(TINY, error));
  const sorted = errors.toSorted((a, b) => a - b);
  const usual = Math.min(REACH[scale].median * sorted[sorted.length >> 1], REACH[scale].lowest * sorted[0]);
  const own = chosen === undefined ? 0 : (errors[at.indexOf(chosen)] ?? 0);
  return Math.min(highest, Math.max(usual, REACH.chosen * own));
}

function errorChart(picture: ErrorPicture, theme: Theme): Plot {
  const { setting, ends, logSetting, at, series, chosen, scale } = picture;
  const top = topOf(picture);
  const bottom = scale === 'log' ? Math.max(TINY, Math.min(top, ...series[0].errors)) / LOG_DEPTH : 0;
  const colours = [theme.text, theme.colour(0), theme.colour(5)];
  const datasets = series.map(({ label, errors }, index): Series => ({
    label,
    data: at.map((x, place) => ({
      x,
      // A canvas cannot draw a line to a point that is very far off.
      y: Math.min(100 * top, Math.max(bottom, errors[place])),
      tip: [
        `${setting}: ${formatNumber(x)}`,
        ...series.map((own) => `${own.label}: ${formatNumber(own.errors[place], 3)}`),
      ].join('\n'),
    })),
    showLine: true,
    borderColor: colours[index],
    backgroundColor: colours[index],
    // The first is wider and under the others, so that one that coincides with it still shows.
    borderWidth: index === 0 ? 3 : 1.5,
    order: index === 0 ? 1 : 0,
    pointStyle: POINT_STYLES[index],
    pointRadius: index === 0 ? 2.5 : 2,
    pointHitRadius: 8,
  }));
  if (chosen !== undefined)
    datasets.push(
      guide(
        [bottom, top].map((y) => ({ x: chosen, y })),
        theme,
      ),
    );
  const title = 'Squared error';
  return {
    type: 'scatter',
    data: { datasets },
    options: {
      ...frame(theme, { legend: true }),
      scales: {
        x: logSetting
          ? logAxis(setting, theme, ends[0] / 1.1, ends[1] * 1.1)
          : { ...axis(setting, theme), ...rangeOf(ends) },
        y:
          scale === 'log'
            ? logAxis(title, theme, bottom, top)
            : { ...axis(title, theme, ticksFor(0, top)), min: 0, max: top },
      },
    },
  };
}

export const errorFigure = (picture: ErrorPicture): Drawn => ({
  drawing: (theme) => errorChart(picture, theme),
  rows: (): SpreadsheetRows => [
    [picture.setting, ...picture.series.map(({ label }) => label)],
    ...picture.at.map((at, place) => [
      at,
      ...picture.series.map(({ errors }) => (Number.isNaN(errors[place]) ? null : errors[place])),
    ]),
  ],
});
