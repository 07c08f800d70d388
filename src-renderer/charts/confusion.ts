import type { Plugin } from 'chart.js';
import { counted, formatFixed, formatPercent } from '$shared/format';
import { sumOf } from '$shared/numbers';
import { axis, faded, frame, nameAxis, shortened, type Plot, type Point, type Theme } from './style';

export interface Cell {
  actual: number;
  predicted: number;
  rows: number;
  /** Of the rows of the actual class. */
  share: number;
}

export const cellsOf = (confusion: number[][]): Cell[][] =>
  confusion.map((counts, actual) => {
    const total = sumOf(counts);
    return counts.map((rows, predicted) => ({ actual, predicted, rows, share: rows && rows / total }));
  });

export const commonestMistakes = (cells: Cell[][], count: number): Cell[] =>
  cells
    .flat()
    .filter(({ actual, predicted, rows }) => rows > 0 && actual !== predicted)
    .sort((a, b) => b.rows - a.rows)
    .slice(0, count);

export const widestCount = (cells: Cell[]): string =>
  formatFixed(
    cells.reduce((most, { rows }) => Math.max(most, rows), 0),
    0,
  );

/** The opacity of a cell's colour: the root lets rare mistakes show, and the cap keeps the count on it legible. */
export const shade = ({ rows, share }: Cell): number => (rows ? 0.05 + 0.45 * Math.sqrt(share) : 0);

export const describeCell = ({ actual, predicted, rows, share }: Cell, classes: string[]): string =>
  `Actual ${classes[actual]}, predicted ${classes[predicted]}\n${counted(rows, 'row')}, ${formatPercent(share)} of the class`;

/** Fills the cells, and writes the counts where every one of them fits. Cells without a count can be darker. */
function cellMarks(cells: Cell[], classes: number, theme: Theme): Plugin<'scatter'> {
  return {
    id: 'cellMarks',
    beforeDatasetsDraw({ ctx, chartArea }) {
      const width = chartArea.width / classes;
      const height = chartArea.height / classes;
      const gap = Math.min(width, height) > 8 ? 1 : 0;
      ctx.save();
      ctx.fillStyle = faded(theme.muted, 0.05);
      ctx.fillRect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
      ctx.font = `${height > 24 ? 12 : 9}px ${theme.font}`;
      ctx.textAlign = 'center';
      ctx.textBaseline = 'middle';
      const labelled = height >= 11 && ctx.measureText(widestCount(cells)).width <= width;
      for (const cell of cells) {
        const left = chartArea.left + cell.predicted * width;
        const top = chartArea.top + cell.actual * height;
        const opacity = labelled ? shade(cell) : Math.min(1, 2.2 * shade(cell));
        ctx.fillStyle = faded(cell.actual === cell.predicted ? theme.accent : theme.danger, opacity);
        ctx.fillRect(left, top, width - gap, height - gap);
        ctx.fillStyle = theme.text;
        if (labelled) ctx.fillText(formatFixed(cell.rows, 0), left + (width - gap) / 2, top + height / 2);
      }
      ctx.restore();
    },
  };
}

/** The matrix as a heat map, for any number of classes. Where names would touch, only some are written. */
export function confusionChart(confusion: number[][], classes: string[], theme: Theme): Plot {
  const cells = cellsOf(confusion)
    .flat()
    .filter(({ rows }) => rows > 0);
  const names = nameAxis(
    classes.map((name) => shortened(name, classes.length > 4 ? 12 : 24)),
    theme,
  );
  const ticks = { ...names.ticks, padding: 4, autoSkip: true, autoSkipPadding: 0, font: { size: 10, lineHeight: 1 } };
  const rotation = classes.length > 4 && classes.some((name) => name.length > 2) ? 90 : 0;
  const data = cells.map((cell): Point => ({ x: cell.predicted, y: cell.actual, tip: describeCell(cell, classes) }));
  return {
    type: 'scatter',
    data: { datasets: [{ data, pointRadius: 0, pointHoverRadius: 0, pointHitRadius: 8 }] },
    plugins: [cellMarks(cells, classes.length, theme)],
    options: {
      ...frame(theme, { legend: false }),
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x: {
          ...names,
          reverse: false,
          position: 'top',
          title: axis('Predicted', theme).title,
          ticks: { ...ticks, minRotation: rotation, maxRotation: rotation },
        },
        y: { ...names, title: axis('Actual', theme).title, ticks },
      },
    },
  };
}
