import { Chart, type ActiveDataPoint } from 'chart.js';
import type { Point } from './style';

const pointAt = (chart: Chart, { datasetIndex, index }: ActiveDataPoint): Point =>
  chart.data.datasets[datasetIndex].data[index] as Point;

/** Only a point with a tooltip can be chosen: the others are guides. */
export function pointUnder(canvas: HTMLCanvasElement, event: MouseEvent): Point | undefined {
  const chart = Chart.getChart(canvas);
  if (!chart?.isPointInArea({ x: event.offsetX, y: event.offsetY })) return;
  const { intersect } = chart.options.interaction!;
  const under = chart.getElementsAtEventForMode(event, 'nearest', { intersect }, false);
  return under.map((place) => pointAt(chart, place)).find(({ tip }) => tip);
}

/** The keyboard's place on a chart: how far along which of its series. */
export interface Cursor {
  series: number;
  point: number;
}

const MOVES = new Map<string, Cursor>([
  ['ArrowLeft', { series: 0, point: -1 }],
  ['ArrowRight', { series: 0, point: 1 }],
  ['PageUp', { series: 0, point: -10 }],
  ['PageDown', { series: 0, point: 10 }],
  ['Home', { series: 0, point: -Infinity }],
  ['End', { series: 0, point: Infinity }],
  ['ArrowUp', { series: -1, point: 0 }],
  ['ArrowDown', { series: 1, point: 0 }],
]);

export const moveOf = (key: string): Cursor | undefined => MOVES.get(key);

/** Moves the cursor, and shows the tooltip of the point that it reaches. */
export function moveCursor(canvas: HTMLCanvasElement, cursor: Cursor, move?: Cursor): Point | undefined {
  const chart = Chart.getChart(canvas)!;
  const series = chart.data.datasets
    .map(({ data }, datasetIndex) =>
      (data as Point[]).flatMap(({ tip }, index) => (tip ? { datasetIndex, index } : [])),
    )
    .filter((points) => points.length > 0);
  if (series.length === 0) return;
  const within = (place: number, { length }: unknown[]): number => Math.max(0, Math.min(length - 1, place));
  cursor.series = within(cursor.series + (move?.series ?? 0), series);
  cursor.point = within(cursor.point + (move?.point ?? 0), series[cursor.series]);
  const place = series[cursor.series][cursor.point];
  highlight(canvas, [place]);
  return pointAt(chart, place);
}

export function highlight(canvas: HTMLCanvasElement, places: ActiveDataPoint[]): void {
  const chart = Chart.getChart(canvas);
  chart?.setActiveElements(places);
  chart?.tooltip?.setActiveElements(places, { x: 0, y: 0 });
  chart?.render();
}
