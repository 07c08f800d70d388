import { formatPercent } from '$shared/format';
import type { RootColumn } from '$shared/stability';
import { importanceChart } from '../../charts/importance';
import { axis, shortened, type Bars, type Theme } from '../../charts/style';
import { spreadOf } from './findings';

/** A bar for each column's share of the first questions, with where it was cut written opposite its name. */
export function rootsChart(columns: RootColumn[], resamples: number, theme: Theme): Bars {
  const shares = columns.map(({ column, count }) => ({ name: column.name, value: count / resamples }));
  const chart = importanceChart(shares, theme);
  const { y } = chart.options!.scales!;
  chart.options!.scales = {
    x: {
      ...axis('Share of halves in which the column comes first', theme, (share) => formatPercent(share, 0)),
      max: 1,
    },
    y,
    cuts: {
      type: 'category',
      axis: 'y',
      position: 'right',
      offset: true,
      labels: columns.map((root) => shortened(spreadOf(root), 48)),
      grid: { display: false, drawTicks: false },
      border: { display: false },
      ticks: { color: theme.muted, padding: 8, autoSkip: false },
    },
  };
  return chart;
}
