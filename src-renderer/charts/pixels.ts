import type { Chart, Plugin } from 'chart.js';
import { formatNumber } from '$shared/format';
import type { PixelGrid } from '$shared/pixel-grid';
import { drawKey, KEY_ROOM, type ColourKey } from './colour-key';
import { colourAlong, frame, type Plot, type Point, type Series, type Theme } from './style';

export interface PixelPicture {
  grid: PixelGrid;
  /** These two are in the order of the grid's `cells`. A value of NaN is left blank. */
  names: string[];
  values: number[];
  /** A row's own values, in grey; amounts from zero up; or amounts of either sign, orange above zero and blue below. */
  shading: 'image' | 'heat' | 'signed';
  /** The values at the ends of the scale, if they are not to be the picture's own. */
  range?: [number, number];
  format?: (value: number) => string;
}

/** It travels with the data, so that a chart can be updated in place. */
interface Painting extends Pick<PixelGrid, 'width' | 'height'> {
  /** By cell. */
  fills: string[];
  tips: string[];
  key: ColourKey | null;
}

/** Inferno, which grows lighter throughout. */
const HEAT = ['#000004', '#420a68', '#932667', '#dd513a', '#fca50a', '#fcffa4'];

const paintingOf = (chart: Chart<'scatter'>): Painting =>
  (chart.data.datasets[0] as Series & { painting: Painting }).painting;

function rangeOf({ values, grid, shading }: PixelPicture): [number, number] {
  const known = values.filter((value, place) => grid.cells[place] >= 0 && Number.isFinite(value));
  const [low, high] = [Math.min, Math.max].map((end) => known.reduce((a, b) => end(a, b), known[0] ?? 0));
  if (shading === 'image') return [low, high];
  const size = Math.max(high, -low);
  return shading === 'heat' ? [0, Math.max(0, high)] : [-size, size];
}

/** Cells are square, and the picture is in the middle. */
function placeOf(chart: Chart<'scatter'>): { left: number; top: number; side: number } {
  const { width, height, key } = paintingOf(chart);
  const room = key ? KEY_ROOM : 0;
  const side = Math.min((chart.width - room) / width, chart.height / height);
  return { left: (chart.width - room - side * width) / 2, top: (chart.height - side * height) / 2, side };
}

const pixelPainting = (theme: Theme): Plugin<'scatter'> => ({
  id: 'pixelPainting',
  beforeDatasetsDraw(chart) {
    const { ctx, currentDevicePixelRatio: ratio } = chart;
    const { width, height, fills, key } = paintingOf(chart);
    const { left, top, side } = placeOf(chart);
    // On whole pixels, neighbours neither overlap nor leave a seam.
    const edge = (start: number, cells: number): number => Math.round(ratio * (start + cells * side)) / ratio;
    ctx.save();
    fills.forEach((fill, cell) => {
      const [column, row] = [cell % width, Math.floor(cell / width)];
      const [x, y] = [edge(left, column), edge(top, row)];
      ctx.fillStyle = fill;
      ctx.fillRect(x, y, edge(left, column + 1) - x, edge(top, row + 1) - y);
    });
    ctx.strokeStyle = theme.grid;
    ctx.strokeRect(left, top, width * side, height * side);
    if (key) drawKey(ctx, key, { right: left + width * side, top, bottom: top + height * side }, theme);
    ctx.restore();
  },
  /** One unseen point follows the pointer and carries the tooltip. */
  beforeEvent(chart, { event }) {
    const { width, height, tips } = paintingOf(chart);
    const { left, top, side } = placeOf(chart);
    const [column, row] = [Math.floor((event.x! - left) / side), Math.floor((event.y! - top) / side)];
    const tip = column >= 0 && column < width && row >= 0 && row < height ? tips[row * width + column] : '';
    (chart.data.datasets[0].data[0] as Point).tip = tip;
    const at = { x: left + (column + 0.5) * side, y: top + (row + 0.5) * side };
    Object.assign(chart.getDatasetMeta(0).data[0], at, { skip: !tip });
  },
});

/** Numbers by column, each in its column's place in the grid. */
export function pixelChart(picture: PixelPicture, theme: Theme): Plot {
  const { grid, names, values, shading, format = (value: number): string => formatNumber(value, 3) } = picture;
  const { width, height, cells } = grid;
  const [low, high] = picture.range ?? rangeOf(picture);
  const stops = {
    image: [theme.surface, theme.text],
    heat: HEAT,
    signed: [theme.colour(0), theme.surface, theme.colour(5)],
  }[shading];
  const fills = new Array<string>(width * height).fill(theme.grid);
  const tips = new Array<string>(width * height).fill('');
  cells.forEach((cell, place) => {
    const value = values[place];
    if (cell < 0 || !Number.isFinite(value)) return;
    fills[cell] = colourAlong(stops, high > low ? (value - low) / (high - low) : shading === 'signed' ? 0.5 : 0);
    tips[cell] = `${names[place]}: ${format(value)}`;
  });
  const labels: ColourKey['labels'] = [low, high].map((end, share) => [share, format(end)]);
  const key = shading === 'image' ? null : { stops, labels };
  const probe: Series & { painting: Painting } = {
    data: [{ x: 0, y: 0 }],
    pointRadius: 0,
    pointHoverRadius: 0,
    pointHitRadius: 1000,
    painting: { width, height, fills, tips, key },
  };
  return {
    type: 'scatter',
    data: { datasets: [probe] },
    plugins: [pixelPainting(theme)],
    options: {
      ...frame(theme, { legend: false }),
      layout: { padding: 0 },
      interaction: { mode: 'nearest', intersect: true },
      scales: { x: { display: false }, y: { display: false } },
    },
  };
}
