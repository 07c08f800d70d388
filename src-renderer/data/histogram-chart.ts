import { counted } from '$shared/format';
import type { ColumnSummary, NumberSummary } from '$shared/table';
import { axis, frame, type Bars, type Theme } from '../charts/style';
import { formatStatistic } from './values';

export interface Bin {
  from: number;
  to: number;
  rows: number;
}

export function binsOf({ min, whole, binWidth, histogram }: NumberSummary): Bin[] {
  const edge = (place: number): number => min + binWidth * place;
  return histogram.map((rows, place) => ({
    from: edge(place),
    to: edge(place + 1) - (whole && binWidth ? 1 : 0),
    rows,
  }));
}

export function histogramChart(column: ColumnSummary, bins: Bin[], theme: Theme): Bars {
  const options = frame(theme, { legend: false });
  const value = (figure: number): string => formatStatistic(column, figure);
  const tip = ({ dataIndex }: { dataIndex: number }): string => {
    const { from, to, rows } = bins[dataIndex];
    return `${from === to ? value(from) : `${value(from)} to ${value(to)}`}: ${counted(rows, 'row')}`;
  };
  const x = axis(column.name, theme, value);
  const y = axis('Rows', theme);
  return {
    type: 'bar',
    data: {
      labels: bins.map(({ from, to }) => (from + to) / 2) as unknown as string[],
      datasets: [
        { data: bins.map(({ rows }) => rows), backgroundColor: theme.mark, barPercentage: 0.9, categoryPercentage: 1 },
      ],
    },
    options: {
      ...options,
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: { ...options.plugins?.tooltip, callbacks: { title: () => '', label: tip } },
      },
      scales: {
        x: {
          ...x,
          type: 'linear',
          offset: bins[0].from === bins[0].to,
          suggestedMin: bins[0].from,
          suggestedMax: bins[bins.length - 1].to,
          grid: { display: false, drawTicks: false, offset: false },
          ticks: { ...x.ticks, maxTicksLimit: 6, precision: column.numbers?.whole ? 0 : undefined },
        },
        y: { ...y, ticks: { ...y.ticks, maxTicksLimit: 4, precision: 0 } },
      },
    },
  };
}
