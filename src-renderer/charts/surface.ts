import type { Chart, Plugin } from 'chart.js';
import { color } from 'chart.js/helpers';
import { formatPercent } from '$shared/format';
import { drawKey, KEY_ROOM, type ColourKey } from './colour-key';
import { rulerAxis, spansOf, ticksFor, tipOf, type Ruler } from './ruler';
import { colourAlong, faded, frame, shortened, type Plot, type Point, type Series, type Theme } from './style';

/** Stops of viridis, which grows lighter throughout, and so reads in grey and with any colour blindness. */
const RAMP = ['#440154', '#414487', '#2a788e', '#22a884', '#7ad151', '#fde725'];
const LEGEND_ENTRIES = 12;
/** Greyed as well as faded, or on a dark page they would pass for the ramp's dark end. */
const UNSUPPORTED = { colour: 0.4, opacity: 0.35 };

/** Numbers are painted along a ramp from one end of `range` to the other, and classes in their own colours. */
export type Paint =
  | { kind: 'numbers'; ruler: Ruler; range: [number, number] }
  | {
      kind: 'classes';
      names: string[];
      /** By cell: the probability of its class. */
      chances?: number[];
    };

export interface SurfacePicture {
  x: Ruler;
  y: Ruler;
  /** The cells' centres, ascending. */
  xs: number[];
  ys: number[];
  /** A number or a class's code for each cell, with x running fastest. */
  values: number[];
  paint: Paint;
  /** By cell: whether there are rows near it. The others are faded. */
  supported?: boolean[];
  /** Rows, whose values are painted as the cells' are. */
  points?: { xs: number[]; ys: number[]; values: number[] };
}

/** It travels with the data, so that a chart can be updated in place. */
interface Cells extends Pick<SurfacePicture, 'values' | 'paint'> {
  across: [number, number][];
  up: [number, number][];
  fills: string[];
  tipAt(column: number, row: number): string;
}

const cellsOf = (chart: Chart<'scatter'>): Cells => (chart.data.datasets[0] as Series & { cells: Cells }).cells;

const rampAt = (share: number): string => colourAlong(RAMP, share);

function painter(paint: Paint, theme: Theme): (value: number) => string {
  if (paint.kind === 'classes') {
    const colours = paint.names.map((_, code) => theme.colour(code));
    return (code) => colours[code];
  }
  const [low, high] = paint.range;
  return (value) => rampAt(high > low ? (value - low) / (high - low) : 0.5);
}

function keyOf({ range: [low, high], ruler }: Paint & { kind: 'numbers' }): ColourKey {
  const tick = ticksFor(low, high, ruler.unit);
  const unit = 10 ** Math.floor(Math.log10((high - low || Math.abs(high) || 1) / 20));
  const shares = high > low ? [0, 0.25, 0.5, 0.75, 1] : [0.5];
  return {
    stops: high > low ? RAMP : [rampAt(0.5), rampAt(0.5)],
    labels: shares.map((share) => [share, tick(Math.round((low + share * (high - low)) / unit) * unit)]),
  };
}

/** Whether a cell adjoins the one before it, as the missing cell does not. */
const touches = (spans: number[][], index: number): boolean =>
  index > 0 && Math.abs(spans[index][0] - spans[index - 1][1]) <= 1;

const cellPainting = (theme: Theme): Plugin<'scatter'> => ({
  id: 'cellPainting',
  beforeDatasetsDraw(chart) {
    const { ctx, scales, chartArea, currentDevicePixelRatio: ratio } = chart;
    const { across, up, fills, values, paint } = cellsOf(chart);
    // On whole pixels, neighbours neither overlap nor leave a seam.
    const [columns, rows] = [across, up].map((spans, side) =>
      spans.map((span) => span.map((end) => Math.round(ratio * scales['xy'[side]].getPixelForValue(end)) / ratio)),
    );
    ctx.save();
    if (paint.kind === 'numbers') drawKey(ctx, keyOf(paint), chartArea, theme);
    ctx.beginPath();
    ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
    ctx.clip();
    const boundary = new Path2D();
    rows.forEach(([bottom, top], row) =>
      columns.forEach(([left, right], column) => {
        const cell = row * columns.length + column;
        ctx.fillStyle = fills[cell];
        ctx.fillRect(left, top, right - left, bottom - top);
        if (paint.kind === 'numbers') return;
        if (touches(columns, column) && values[cell] !== values[cell - 1])
          boundary.rect(left - 0.5, top, 1, bottom - top);
        if (touches(rows, row) && values[cell] !== values[cell - columns.length])
          boundary.rect(left, bottom - 0.5, right - left, 1);
      }),
    );
    ctx.fillStyle = theme.text;
    ctx.fill(boundary);
    ctx.restore();
  },
  /** One unseen point follows the pointer from cell to cell and carries the tooltip, in place of thousands. */
  beforeEvent(chart, { event }) {
    const { x, y } = chart.scales;
    const { across, up, tipAt } = cellsOf(chart);
    const [column, row] = [across, up].map((spans, side) => {
      const value = side ? y.getValueForPixel(event.y!)! : x.getValueForPixel(event.x!)!;
      return spans.findIndex(([from, to]) => value >= from && value <= to);
    });
    if (column < 0 || row < 0) return;
    const middle = ([from, to]: [number, number]): number => (from + to) / 2;
    (chart.data.datasets[0].data[0] as Point).tip = tipAt(column, row);
    Object.assign(chart.getDatasetMeta(0).data[0], {
      x: x.getPixelForValue(middle(across[column])),
      y: y.getPixelForValue(middle(up[row])),
    });
  },
});

/** A heat map, or the regions of classes with the boundaries between them, under any rows. */
export function surfaceChart(picture: SurfacePicture, theme: Theme): Plot {
  const { x, y, xs, ys, values, paint, supported, points } = picture;
  const [across, up] = [spansOf(xs, x), spansOf(ys, y)];
  const colourOf = painter(paint, theme);
  const fills = values.map((value, cell) => {
    if (paint.kind === 'classes') return faded(colourOf(value), 0.06 + 0.36 * (paint.chances?.[cell] ?? 0.8) ** 2);
    if (supported?.[cell] !== false) return colourOf(value);
    return color(colourOf(value)).mix(color(theme.mark), UNSUPPORTED.colour).alpha(UNSUPPORTED.opacity).rgbString()!;
  });
  const tipAt = (column: number, row: number): string => {
    const cell = row * xs.length + column;
    const lines = [tipOf(x, xs[column]), tipOf(y, ys[row])];
    if (paint.kind === 'numbers') lines.push(tipOf(paint.ruler, values[cell]));
    else {
      const chance = paint.chances ? ` (${formatPercent(paint.chances[cell])})` : '';
      lines.push(`Predicted: ${shortened(paint.names[values[cell]], 40)}${chance}`);
    }
    if (supported?.[cell] === false) lines.push('No rows near here');
    return lines.join('\n');
  };
  const probe: Series & { cells: Cells } = {
    data: [{ x: xs[0], y: ys[0] }],
    pointRadius: 0,
    pointHoverRadius: 0,
    pointHitRadius: 1000,
    cells: { across, up, fills, values, paint, tipAt },
  };
  const datasets: Series[] = [probe];
  if (points) {
    const actual: Ruler = { ...(paint.kind === 'numbers' ? paint.ruler : { levels: paint.names }), title: 'Actual' };
    // One series for all rows, so that no class is drawn over another.
    datasets.push({
      data: points.values.map((value, row) => ({
        x: points.xs[row],
        y: points.ys[row],
        tip: [tipOf(x, points.xs[row]), tipOf(y, points.ys[row]), tipOf(actual, value)].join('\n'),
      })),
      backgroundColor: points.values.map(colourOf),
      borderColor: faded(theme.surface, 0.8),
      borderWidth: 0.6,
      pointRadius: points.values.length > 300 ? 2.4 : 3.2,
    });
  }
  const named = paint.kind === 'classes' && paint.names.length <= LEGEND_ENTRIES ? paint.names : [];
  datasets.push(
    ...named.map((name, code) => ({ label: shortened(name, 20), data: [], backgroundColor: colourOf(code) })),
  );
  const scaleOf = (ruler: Ruler, spans: [number, number][]): ReturnType<typeof rulerAxis> => ({
    ...rulerAxis(ruler, [spans[0][0], spans.at(-1)![1]], theme),
    grid: { display: false, drawTicks: false },
  });
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [cellPainting(theme)],
    options: {
      ...frame(theme, { legend: named.length > 0 }),
      layout: { padding: { top: 2, right: paint.kind === 'numbers' ? KEY_ROOM : 10 } },
      interaction: { mode: 'nearest', intersect: true },
      scales: { x: scaleOf(x, across), y: scaleOf(y, up) },
    },
  };
}
