import type { Plugin } from 'chart.js';
import { formatPercent } from '$shared/format';
import { endsOf } from '$shared/numbers';
import { readingOf, rulerAxis, spansOf, tipOf, type Ruler } from './ruler';
import { faded, frame, shortened, type Plot, type Series, type Theme } from './style';

/** The share of the chart's height that the tallest bar of the density takes. */
const DENSITY_HEIGHT = 0.12;

export interface CurveLine {
  /** Its entry in the legend. */
  label?: string;
  ys: number[];
  colour: string;
  dash?: number[];
  /** Curves over the same places, drawn faintly behind it. */
  faint?: number[][];
  /** The faint curves come in an order, and grow stronger along it. */
  staged?: boolean;
}

export interface CurvePicture {
  x: Ruler;
  y: Ruler;
  /** Ascending. */
  xs: number[];
  lines: CurveLine[];
  points?: { xs: number[]; ys: number[] };
  /** The share of the rows around each of `xs`, drawn as bars along the bottom. */
  density?: number[];
}

/** What is painted under a series. It travels with the data, so that a chart can be updated in place. */
interface Backdrop extends Pick<CurveLine, 'faint' | 'staged'>, Pick<CurvePicture, 'xs' | 'density'> {
  colour: string;
  spans: [number, number][];
  /** This many of the places lie on a curve. The rest stand alone. */
  joined: number;
}

type Backed = Series & { backdrop?: Backdrop };

/** As series, hundreds of curves would be slow to lay out, and would catch the pointer. */
const backdrops = (theme: Theme): Plugin<'scatter'> => ({
  id: 'backdrops',
  beforeDatasetsDraw({ ctx, chartArea, scales, data }) {
    const [across, up] = [scales.x, scales.y].map((scale) => (value: number) => scale.getPixelForValue(value));
    ctx.save();
    ctx.beginPath();
    ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    ctx.clip();
    ctx.lineWidth = 1;
    ctx.fillStyle = faded(theme.mark, 0.55);
    for (const { backdrop } of data.datasets as Backed[]) {
      if (!backdrop) continue;
      const { xs, spans, joined, colour, staged, faint = [], density = [] } = backdrop;
      const widths = spans.map(([from, to]) => across(to) - across(from));
      const [narrowest, tallest] = [Math.min(48, ...widths), Math.max(...density)];
      density.forEach((share, place) => {
        const height = share && Math.max(1, (DENSITY_HEIGHT * chartArea.height * share) / tallest);
        const width = Math.max(2, narrowest - 1);
        ctx.fillRect(across(xs[place]) - width / 2, chartArea.bottom - height, width, height);
      });
      faint.forEach((ys, index) => {
        const opacity = staged ? 0.15 + (0.4 * index) / faint.length : Math.min(0.4, 1.3 / Math.sqrt(faint.length));
        ctx.strokeStyle = faded(colour, opacity);
        ctx.beginPath();
        ys.forEach((y, place) => {
          if (place < joined) return ctx.lineTo(across(xs[place]), up(y));
          const half = Math.min(16, 0.3 * widths[place]);
          ctx.moveTo(across(xs[place]) - half, up(y));
          ctx.lineTo(across(xs[place]) + half, up(y));
        });
        ctx.stroke();
      });
    }
    ctx.restore();
  },
});

function heightsOf({ lines, points, density }: CurvePicture): [number, number] {
  const values = [...lines.flatMap(({ ys, faint = [] }) => [ys, ...faint].flat()), ...(points?.ys ?? [])];
  const [low, high] = endsOf(values);
  const span = high - low > 1e-9 * Math.abs(high) ? high - low : Math.abs(high) || 1;
  return [low - (density ? 1.6 * DENSITY_HEIGHT : 0.04) * span, high + 0.04 * span];
}

/** Curves over common places, each with any number of faint ones behind it, over the rows or their density. */
export function curvesChart(picture: CurvePicture, theme: Theme): Plot {
  const { x, y, xs, lines, points, density } = picture;
  const spans = spansOf(xs, x);
  const present = xs.filter((place) => place !== x.missingAt).length;
  const joined = x.levels || present < 2 ? 0 : present;
  const datasets = lines.flatMap(({ label, ys, colour, dash, faint, staged }, index): Backed[] => {
    const data = xs.map((at, place) => ({
      x: at,
      y: ys[place],
      tip: [
        tipOf(x, at),
        `${shortened(label ?? y.title, 32)}: ${readingOf(y, ys[place])}`,
        ...(density ? [`${formatPercent(density[place])} of the rows`] : []),
      ].join('\n'),
    }));
    const look = { borderColor: colour, backgroundColor: colour, pointHitRadius: 8 };
    return [
      {
        ...look,
        label: label && shortened(label, 28),
        data: data.slice(0, joined),
        showLine: true,
        borderWidth: 2.25,
        borderDash: dash,
        pointRadius: 0,
        backdrop: { xs, spans, joined, colour, faint, staged, density: index === 0 ? density : undefined },
      },
      { ...look, data: data.slice(joined), borderColor: theme.surface, pointRadius: 5, pointHoverRadius: 6 },
    ];
  });
  if (points) {
    const crowded = points.xs.length > 300;
    datasets.push({
      order: 1,
      data: points.xs.map((at, row) => ({
        x: at,
        y: points.ys[row],
        tip: `${tipOf(x, at)}\nActual: ${readingOf(y, points.ys[row])}`,
      })),
      backgroundColor: faded(theme.muted, crowded ? 0.3 : 0.55),
      borderWidth: 0,
      pointRadius: crowded ? 2 : 3,
    });
  }
  const heights = rulerAxis(y, heightsOf(picture), theme);
  // The room under the lowest curve is the density's, where a probability has no ticks.
  if (y.unit === 'share' && lines.every(({ ys, faint = [] }) => [ys, ...faint].flat().every((value) => value >= 0)))
    heights.afterBuildTicks = (scale) => void (scale.ticks = scale.ticks.filter(({ value }) => value >= 0));
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [backdrops(theme)],
    options: {
      ...frame(theme, { legend: lines.some(({ label }) => label) }),
      interaction: { mode: 'nearest', intersect: true },
      scales: { x: rulerAxis(x, [spans[0][0], spans.at(-1)![1]], theme), y: heights },
    },
  };
}
