import { formatNumber } from '$shared/format';
import type { Swarm } from '$shared/reasons';
import { rowBands } from '../../charts/marks';
import { ticksFor } from '../../charts/ruler';
import {
  axis,
  colourAlong,
  faded,
  frame,
  nameAxis,
  shortened,
  type Plot,
  type Point,
  type Series,
  type Theme,
} from '../../charts/style';
import { cellText, type Wording } from './wording';

const [BINS, SHADES, MOST_LEVELS] = [80, 7, 14];
/** Each stands out on light and on dark. */
const LOW_TO_HIGH = ['#2f8fdd', '#9468c9', '#ee3d6b'];

/** Heights about a line, such that dots with like values pile up to either side of it. */
function heightsOf(values: number[], span: number): number[] {
  const counts = new Map<number, number>();
  const places = values.map((value) => {
    const bin = Math.round((BINS * value) / (span || 1));
    const place = counts.get(bin) ?? 0;
    counts.set(bin, place + 1);
    return place % 2 ? -(place + 1) / 2 : place / 2;
  });
  const step = Math.min(0.09, 0.8 / Math.max(...counts.values()));
  return places.map((place) => place * step);
}

/** Each cell's place in its column's order; null where it is missing or there is no order. */
const numbersOf = ({ cells, order }: Swarm): (number | null)[] =>
  cells.map((cell) => (typeof cell === 'string' ? (order.length > 0 ? order.indexOf(cell) : null) : cell));

/** By rank among the different cells, so that neither an outlier nor a crowd of zeros takes up the scale. */
function shadesOf(swarm: Swarm): (number | null)[] {
  const numbers = numbersOf(swarm);
  const distinct = [...new Set(numbers.filter((number) => number !== null))].sort((a, b) => a - b);
  const ranks = new Map(distinct.map((number, rank) => [number, rank / (distinct.length - 1 || 1)]));
  return numbers.map((number) => (number === null ? null : Math.round((SHADES - 1) * ranks.get(number)!)));
}

const spanOf = (values: number[]): number =>
  values.reduce((a, b) => Math.max(a, b), 0) - values.reduce((a, b) => Math.min(a, b), 0);

const tipOf = (swarm: Swarm, name: string, row: number, wording: Wording): string =>
  `${shortened(name, 40)} = ${shortened(cellText(swarm.cells[row], swarm.type), 40)}\n${wording.change(swarm.values[row])}`;

const dots = (data: Point[], colour: string, label?: string): Series => ({
  data,
  label,
  backgroundColor: faded(colour, 0.75),
  borderWidth: 0,
  pointRadius: 2.25,
});

function contributionAxis(wording: Wording, theme: Theme): ReturnType<typeof axis> {
  const plain = axis(`Contribution to the ${wording.subject}`, theme, (value) => (value ? wording.change(value) : '0'));
  return { ...plain, grid: { ...plain.grid, color: ({ tick }) => (tick.value === 0 ? theme.mark : theme.grid) } };
}

function onLines(datasets: Series[], names: string[], wording: Wording, theme: Theme): Plot {
  return {
    type: 'scatter',
    data: { datasets: datasets.filter(({ data }) => data.length > 0) },
    plugins: [rowBands(theme)],
    options: {
      ...frame(theme, { legend: datasets.some(({ label }) => label) }),
      scales: {
        x: contributionAxis(wording, theme),
        y: nameAxis(
          names.map((name) => shortened(name, 22)),
          theme,
        ),
      },
    },
  };
}

export function swarmChart(swarms: Swarm[], predictors: string[], wording: Wording, theme: Theme): Plot {
  const labels = new Map([
    [0, 'Low value'],
    [(SHADES - 1) / 2, 'Middle'],
    [SHADES - 1, 'High value'],
  ]);
  const shaded = Array.from({ length: SHADES }, (_, shade) =>
    dots([], colourAlong(LOW_TO_HIGH, shade / (SHADES - 1)), labels.get(shade)),
  );
  const [category, missing] = [dots([], theme.accent, 'Category'), dots([], theme.mark, 'Missing')];
  const span = spanOf(swarms.flatMap(({ values }) => values));
  swarms.forEach((swarm, line) => {
    const heights = heightsOf(swarm.values, span);
    shadesOf(swarm).forEach((shade, row) => {
      const series = shade !== null ? shaded[shade] : swarm.cells[row] === null ? missing : category;
      const tip = tipOf(swarm, predictors[swarm.column], row, wording);
      series.data.push({ x: swarm.values[row], y: line + heights[row], tip });
    });
  });
  return onLines(
    [...shaded, category, missing],
    swarms.map(({ column }) => predictors[column]),
    wording,
    theme,
  );
}

/** A line for each of the commonest levels: in their order if they have one, or else by their mean contribution. */
function levelChart(swarm: Swarm, name: string, wording: Wording, theme: Theme): Plot {
  const { cells, values, order } = swarm;
  const groups = [...new Set(cells)]
    .map((cell) => ({ cell, rows: [...cells.keys()].filter((row) => cells[row] === cell) }))
    .sort((a, b) => b.rows.length - a.rows.length);
  const rare = groups.splice(groups.length > MOST_LEVELS ? MOST_LEVELS - 1 : MOST_LEVELS).flatMap(({ rows }) => rows);
  const keyOf = ({ cell, rows }: (typeof groups)[number]): number =>
    order.length > 0 ? order.indexOf(cell as string) : -rows.reduce((sum, row) => sum + values[row], 0) / rows.length;
  const lines = groups
    .sort((a, b) => keyOf(a) - keyOf(b))
    .map(({ cell, rows }) => ({ name: cellText(cell, swarm.type), rows }));
  if (rare.length > 0) lines.push({ name: 'All others', rows: rare });
  const points = lines.flatMap(({ rows }, line) =>
    heightsOf(
      rows.map((row) => values[row]),
      spanOf(values),
    ).map((height, place) => ({
      x: values[rows[place]],
      y: line + height,
      tip: tipOf(swarm, name, rows[place], wording),
    })),
  );
  return onLines(
    [dots(points, theme.accent)],
    lines.map((line) => line.name),
    wording,
    theme,
  );
}

/** One column's contributions against its cells. */
export function columnChart(swarm: Swarm, name: string, wording: Wording, theme: Theme): Plot {
  if (swarm.type !== 'numeric' && swarm.type !== 'date') return levelChart(swarm, name, wording, theme);
  const points = numbersOf(swarm).flatMap((x, row) =>
    x === null ? [] : [{ x, y: swarm.values[row], tip: tipOf(swarm, name, row, wording) }],
  );
  const places = points.map(({ x }) => x);
  const ticks =
    swarm.type === 'date' && points.length > 0
      ? ticksFor(Math.min(...places), Math.max(...places), 'date')
      : formatNumber;
  return {
    type: 'scatter',
    data: { datasets: [dots(points, theme.accent)] },
    options: {
      ...frame(theme, { legend: false }),
      scales: { x: axis(name, theme, ticks), y: contributionAxis(wording, theme) },
    },
  };
}
