import type { Plugin } from 'chart.js';
import { counted, decimalsFor, formatDate, formatFixed, formatNumber, formatPercent } from '$shared/format';
import type { RiskMeasure, Study } from '$shared/results';
import type { Bar, CandidateSplit, ColumnProfile } from '$shared/studio';
import type { ColumnInfo } from '$shared/table';
import { chosenMark } from '../../charts/marks';
import { axis, frame, shortened, type Bars, type Plot, type Series, type Theme } from '../../charts/style';
import { classColour } from '../../styles/palette';
import { formatBound } from '../conditions';

const MOST_LEVELS = 60;
const MOST_CLASSES = 30;

const formatCell = ({ type, levels }: ColumnInfo, cell: number): string =>
  levels.length > 0 ? (levels[cell] ?? '') : type === 'date' ? formatDate(cell) : formatNumber(cell);

/** A canvas cannot read a custom property. */
const resolved = (colour: string): string =>
  colour.replace(/var\((.+)\)/, (_, name: string) => getComputedStyle(document.documentElement).getPropertyValue(name));

const LOSS_LABELS: Record<RiskMeasure, string> = {
  error: 'Error',
  cost: 'Cost',
  squared: 'MSE',
  absolute: 'MAE',
  huber: 'Huber loss',
};

export const lossLabel = ({ measure }: ColumnProfile): string => LOSS_LABELS[measure];

export const formatLoss = ({ measure }: ColumnProfile, loss: number, scale = loss): string =>
  measure !== 'error' ? formatFixed(loss, decimalsFor(scale, 5)) : formatPercent(loss);

/** What a candidate sends left. Categories join the left one at a time, so each candidate names only the last to join. */
export function cutText({ column, bars }: ColumnProfile, { threshold }: Pick<CandidateSplit, 'threshold'>): string {
  if (column.type === 'categorical') return `${threshold > 1 ? '+ ' : ''}${column.levels[bars[threshold - 1].from]}`;
  if (column.type === 'ordinal') return column.levels[Math.ceil(threshold)];
  return formatBound(column.type === 'date' ? threshold : Number(threshold.toPrecision(12)), column);
}

/** The bars to draw and the place of the split among them. Categories that go left come first. */
function arrange({ column, bars }: ColumnProfile, cut: number | number[] | null): { bars: Bar[]; mark: number | null } {
  if (column.levels.length === 0) return { bars, mark: cut as number | null };
  const goesLeft = ({ from }: Bar): boolean => (Array.isArray(cut) ? cut.includes(from) : cut !== null && from < cut);
  const commonest = new Set(bars.toSorted((a, b) => b.rows - a.rows).slice(0, MOST_LEVELS));
  const drawn = bars.filter((bar) => commonest.has(bar)).sort((a, b) => +goesLeft(b) - +goesLeft(a));
  const left = drawn.filter(goesLeft).length;
  return { bars: drawn.map((bar, centre) => ({ ...bar, centre })), mark: left > 0 ? left - 0.5 : null };
}

/** Rows along a column, stacked by class or under the target's mean, with a line where `cut` parts them. */
export function splitChart(profile: ColumnProfile, cut: number | number[] | null, study: Study, theme: Theme): Bars {
  const { column } = profile;
  const { bars, mark } = arrange(profile, cut);
  const byLevel = column.levels.length > 0;
  const byClass = study.task === 'classification';
  const totals = study.classes.map((_, code) => bars.reduce((sum, { target }) => sum + (target[code] ?? 0), 0));
  const present = [...totals.keys()].filter((code) => totals[code] > 0).sort((a, b) => totals[b] - totals[a]);
  const drawn = present.slice(0, MOST_CLASSES).sort((a, b) => a - b);

  const stack = (data: number[], backgroundColor: string): Bars['data']['datasets'][number] => ({
    data,
    backgroundColor,
    barPercentage: 0.9,
    categoryPercentage: 1,
    maxBarThickness: 64,
    order: 1,
  });
  const classes = drawn.map((code) =>
    stack(
      bars.map(({ target }) => target[code]),
      resolved(classColour(code)),
    ),
  );
  const rest = bars.map(({ rows, target }) => drawn.reduce((left, code) => left - target[code], rows));
  const means: Series = {
    type: 'scatter',
    yAxisID: 'mean',
    data: bars.map(({ centre, target }) => ({ x: centre, y: target[0] })),
    backgroundColor: theme.accent,
    borderColor: theme.surface,
    pointRadius: 3.5,
    clip: false,
  };

  const tip = ({ from, to, rows, target }: Bar): string[] => [
    `${[...new Set([from, to])].map((cell) => formatCell(column, cell)).join(' to ')}: ${counted(rows, 'row')}`,
    ...(byClass
      ? present
          .filter((code) => target[code] > 0)
          .sort((a, b) => target[b] - target[a])
          .slice(0, 4)
          .map((code) => `${shortened(study.classes[code], 30)}: ${formatPercent(target[code] / rows, 0)}`)
      : [`Mean: ${formatNumber(target[0])}`]),
  ];
  const options = frame(theme, { legend: false });
  const tick = (value: number): string => shortened(formatCell(column, byLevel ? bars[value].from : value), 14);
  const partial = bars.length < profile.bars.length ? ` (the commonest ${bars.length} levels)` : '';
  const x = axis(column.name + partial, theme, tick);
  const y = axis('Rows', theme);
  const mean = axis(`Mean ${shortened(study.target, 16)}`, theme);
  return {
    type: 'bar',
    data: {
      labels: bars.map(({ centre }) => centre) as unknown as string[],
      datasets: [...classes, stack(rest, theme.mark), ...(byClass ? [] : [means as never])],
    },
    plugins: mark === null ? [] : [chosenMark(mark, '', theme, 'over') as unknown as Plugin<'bar'>],
    options: {
      ...options,
      layout: { padding: { top: 8, right: byClass ? 10 : 0 } },
      interaction: { mode: 'index', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: {
          ...options.plugins?.tooltip,
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: { title: () => '', label: ({ dataIndex }) => tip(bars[dataIndex]) },
        },
      },
      scales: {
        x: {
          ...x,
          type: 'linear',
          stacked: true,
          offset: true,
          grid: { display: false, drawTicks: false, offset: false },
          ...(byLevel && {
            afterBuildTicks: (scale) => void (scale.ticks = bars.map(({ centre }) => ({ value: centre }))),
            ticks: { ...x.ticks, maxTicksLimit: MOST_LEVELS, maxRotation: 60, autoSkipPadding: 2 },
          }),
        },
        y: { ...y, stacked: true, ticks: { ...y.ticks, maxTicksLimit: 5, precision: 0 } },
        ...(!byClass && {
          mean: {
            ...mean,
            position: 'right',
            title: { ...mean.title, color: theme.accent },
            grid: { display: false, drawTicks: false },
            ticks: { ...mean.ticks, color: theme.accent, maxTicksLimit: 5 },
          },
        }),
      },
    },
  };
}

/** Loss at each candidate. Classes are split by gain rather than by error, so there the gain is drawn too. */
export function candidatesChart(profile: ColumnProfile, study: Study, theme: Theme): Plot {
  const { column, candidates } = profile;
  const { outline } = candidates;
  const byClass = study.task === 'classification';
  const series = (figure: 'loss' | 'gain', colour: string): Series => ({
    label: figure === 'gain' ? 'Gain' : lossLabel(profile),
    yAxisID: figure === 'gain' ? 'gain' : 'y',
    showLine: true,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 1.5,
    pointRadius: outline.length > 40 ? 0 : 2.5,
    clip: false,
    data: outline.map((candidate) => ({
      x: candidate.threshold,
      y: candidate[figure],
      tip:
        figure === 'gain'
          ? `Gain ${formatNumber(candidate.gain)}`
          : `${cutText(profile, candidate)}\n${lossLabel(profile)} ${formatLoss(profile, candidate.loss)}`,
    })),
  });
  const best = outline.reduce((a, b) => (b.gain > a.gain ? b : a));
  const levelsLeft = (count: number): string => (Number.isInteger(count) ? String(count) : '');
  const x =
    column.type === 'categorical'
      ? axis('Levels on the left', theme, levelsLeft)
      : axis(column.name, theme, (value) => shortened(formatCell(column, value), 12));
  const gain = axis('Gain', theme);
  return {
    type: 'scatter',
    data: {
      datasets: byClass ? [series('loss', theme.muted), series('gain', theme.accent)] : [series('loss', theme.accent)],
    },
    plugins: [chosenMark(best.threshold, 'Best', theme)],
    options: {
      ...frame(theme, { legend: false }),
      layout: { padding: { top: 8, right: byClass ? 0 : 10 } },
      interaction: { mode: 'index', intersect: false },
      scales: {
        x,
        y: axis(
          lossLabel(profile),
          theme,
          profile.measure === 'error' ? (share) => `${formatNumber(100 * share)}%` : undefined,
        ),
        ...(byClass && {
          gain: {
            ...gain,
            position: 'right',
            title: { ...gain.title, color: theme.accent },
            grid: { display: false, drawTicks: false },
            ticks: { ...gain.ticks, color: theme.accent },
          },
        }),
      },
    },
  };
}
