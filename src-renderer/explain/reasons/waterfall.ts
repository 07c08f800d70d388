import type { Plugin } from 'chart.js';
import { capitalised, counted } from '$shared/format';
import type { RowReasons } from '$shared/reasons';
import { pointMarks, rowBands } from '../../charts/marks';
import { axis, frame, nameAxis, shortened, type Plot, type Point, type Theme } from '../../charts/style';
import { cellText, type Wording } from './wording';

const SHOWN = 12;
/** In pixels: a bar's thickness, and the room beside the bars for their labels. */
const [BAR, LABEL_ROOM] = [14, 64];

export interface Step {
  label: string;
  from: number;
  to: number;
  error?: number;
}

/** From the base to the prediction, the largest contributions first and the smallest together. */
export function stepsOf({ base, values, cells, types, errors }: RowReasons, predictors: string[]): Step[] {
  const ranked = [...values.keys()]
    .filter((column) => values[column] !== 0)
    .sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
  const rest = ranked.length > SHOWN + 1 ? ranked.splice(SHOWN) : [];
  let reached = base;
  const stepBy = (value: number): Pick<Step, 'from' | 'to'> => ({ from: reached, to: (reached += value) });
  const steps: Step[] = ranked.map((column) => ({
    label: `${shortened(predictors[column], 22)} = ${shortened(cellText(cells[column], types[column]), 18)}`,
    ...stepBy(values[column]),
    error: errors?.[column],
  }));
  const others = rest.reduce((sum, column) => sum + values[column], 0);
  return rest.length > 0 ? [...steps, { label: counted(rest.length, 'other column'), ...stepBy(others) }] : steps;
}

/** The steps lie on the lines between the first and the last, which hold the base and the prediction. */
const bars = (steps: Step[], labels: string[], ends: number[], theme: Theme): Plugin<'scatter'> => ({
  id: 'waterfall',
  beforeDatasetsDraw({ ctx, scales }) {
    const [x, y] = [scales.x, scales.y].map((scale) => (value: number) => scale.getPixelForValue(value));
    const lines = [{ from: ends[0], to: ends[0] }, ...steps, { from: ends[1], to: ends[1] }] as Omit<Step, 'label'>[];
    ctx.save();
    ctx.textBaseline = 'middle';
    lines.forEach(({ from, to, error = 0 }, line) => {
      const isEnd = line === 0 || line > steps.length;
      ctx.fillStyle = theme.mark;
      if (line <= steps.length) ctx.fillRect(Math.round(x(to)) - 0.5, y(line), 1, y(line + 1) - y(line));
      // Orange and blue, as in a picture of pixels.
      ctx.fillStyle = theme.colour(to > from ? 5 : 0);
      if (!isEnd)
        ctx.fillRect(Math.min(x(from), x(to)), y(line) - BAR / 2, Math.max(1, Math.abs(x(to) - x(from))), BAR);
      ctx.fillStyle = theme.text;
      ctx.font = `${isEnd ? 600 : 400} 11px ${theme.font}`;
      ctx.fillText(labels[line], x(Math.max(from, to + error)) + 8, y(line));
    });
    ctx.restore();
  },
});

export function waterfallChart({ base, total }: RowReasons, steps: Step[], wording: Wording, theme: Theme): Plot {
  const names = ['Base', ...steps.map(({ label }) => label), 'This row'];
  const changes = steps.map(({ from, to }) => wording.change(to - from));
  const moves = steps.map(({ label, to, error }, place): Point => ({
    x: to,
    y: place + 1,
    ...(error && { xRange: [to - error, to + error] }),
    tip: `${label}\n${changes[place]}${error ? ` ± ${wording.size(error)}` : ''}, to ${wording.amount(to)}`,
  }));
  const ends = [base, total].map((x, end) => ({ x, y: end * (steps.length + 1), tip: wording.amount(x) }));
  const reach = [base, total, ...moves.flatMap(({ x, xRange }) => xRange ?? x)];
  const [low, high] = [Math.min(...reach), Math.max(...reach)];
  const margin = 0.03 * (high - low) || 0.05 * Math.abs(high) || 1;
  const options = frame(theme, { legend: false });
  return {
    type: 'scatter',
    data: {
      datasets: [
        { data: moves, borderColor: theme.text, pointRadius: 0, pointHoverRadius: 0 },
        { data: ends, backgroundColor: theme.text, pointRadius: 4, clip: false },
      ],
    },
    plugins: [
      rowBands(theme),
      bars(steps, [wording.amount(base), ...changes, wording.amount(total)], [base, total], theme),
      pointMarks(theme),
    ],
    options: {
      ...options,
      layout: { padding: { top: 2, right: LABEL_ROOM } },
      interaction: { mode: 'nearest', axis: 'y', intersect: false },
      scales: {
        x: { ...axis(capitalised(wording.subject), theme, wording.amount), min: low - margin, max: high + margin },
        y: nameAxis(names, theme),
      },
    },
  };
}
