import type { Chart, Plugin } from 'chart.js';
import { faded, type Point, type Theme } from './style';

function line({ ctx }: Pick<Chart, 'ctx'>, fromX: number, fromY: number, toX: number, toY: number): void {
  ctx.beginPath();
  ctx.moveTo(fromX, fromY);
  ctx.lineTo(toX, toY);
  ctx.stroke();
}

/** Draws the intervals and notes that points carry. */
export function pointMarks(theme: Theme): Plugin<'scatter'> {
  return {
    id: 'pointMarks',
    beforeDatasetDraw(chart, { index, meta }) {
      const { ctx, scales, chartArea } = chart;
      const dataset = chart.data.datasets[index];
      ctx.save();
      ctx.strokeStyle = dataset.borderColor as string;
      ctx.fillStyle = theme.muted;
      ctx.lineWidth = 1.25;
      ctx.font = `10px ${theme.font}`;
      ctx.textBaseline = 'middle';
      (dataset.data as Point[]).forEach(({ xRange, yRange, note }, place) => {
        const { x, y } = meta.data[place];
        if (xRange) line(chart, scales.x.getPixelForValue(xRange[0]), y, scales.x.getPixelForValue(xRange[1]), y);
        if (yRange) line(chart, x, scales.y.getPixelForValue(yRange[0]), x, scales.y.getPixelForValue(yRange[1]));
        if (!note) return;
        const onRight = x > (chartArea.left + chartArea.right) / 2;
        ctx.textAlign = onRight ? 'right' : 'left';
        ctx.fillText(note, x + (onRight ? -9 : 9), y);
      });
      ctx.restore();
    },
  };
}

/** Draws an interval over each of a chart's level bars. */
export function whiskers(intervals: [number, number][], theme: Theme): Plugin<'bar'> {
  return {
    id: 'whiskers',
    afterDatasetDraw(chart, { meta }) {
      const { ctx, scales } = chart;
      ctx.save();
      ctx.strokeStyle = theme.text;
      ctx.lineWidth = 1;
      intervals.forEach((interval, place) => {
        const { y } = meta.data[place];
        const [low, high] = interval.map((end) => scales.x.getPixelForValue(end));
        line(chart, low, y, high, y);
        for (const x of [low, high]) line(chart, x, y - 3, x, y + 3);
      });
      ctx.restore();
    },
  };
}

/** Draws single figures as dots over each of a chart's level bars. */
export function barDots(figures: number[][], theme: Theme): Plugin<'bar'> {
  return {
    id: 'barDots',
    afterDatasetDraw({ ctx, scales }, { meta }) {
      ctx.save();
      ctx.fillStyle = theme.surface;
      ctx.strokeStyle = theme.text;
      ctx.lineWidth = 0.75;
      figures.forEach((own, place) => {
        for (const figure of own) {
          ctx.beginPath();
          ctx.arc(scales.x.getPixelForValue(figure), meta.data[place].y, 1.75, 0, 2 * Math.PI);
          ctx.fill();
          ctx.stroke();
        }
      });
      ctx.restore();
    },
  };
}

/** Shades every other row of a `nameAxis`, so that a row's marks read as one group. */
export function rowBands(theme: Theme): Plugin<'scatter'> {
  return {
    id: 'rowBands',
    beforeDraw({ ctx, chartArea, scales }) {
      const height = chartArea.height / (scales.y.max - scales.y.min);
      ctx.save();
      ctx.fillStyle = faded(theme.muted, 0.06);
      for (let row = 0; row < scales.y.max; row += 2)
        ctx.fillRect(chartArea.left, chartArea.top + row * height, chartArea.width, height);
      ctx.restore();
    },
  };
}

/** A labelled upright line at the value that was chosen. */
export function chosenMark(
  value: number,
  label: string,
  theme: Theme,
  layer: 'under' | 'over' = 'under',
): Plugin<'scatter'> {
  return {
    id: 'chosenMark',
    [layer === 'under' ? 'beforeDatasetsDraw' : 'afterDatasetsDraw'](chart: Chart<'scatter'>) {
      const { ctx, chartArea } = chart;
      const x = chart.scales.x.getPixelForValue(value);
      const onRight = x > (chartArea.left + chartArea.right) / 2;
      ctx.save();
      ctx.strokeStyle = ctx.fillStyle = theme.text;
      ctx.lineWidth = 1;
      ctx.setLineDash([3, 3]);
      line(chart, x, chartArea.top, x, chartArea.bottom);
      ctx.font = `500 11px ${theme.font}`;
      ctx.textAlign = onRight ? 'right' : 'left';
      ctx.textBaseline = 'top';
      ctx.fillText(label, x + (onRight ? -6 : 6), chartArea.top + 4);
      ctx.restore();
    },
  };
}
