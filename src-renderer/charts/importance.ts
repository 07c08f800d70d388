import { formatNumber, formatPercent } from '$shared/format';
import { axis, frame, shortened, type Bars, type Theme } from './style';

export interface Importance {
  name: string;
  share: number;
}

/** The predictors that the model used, most important first. */
export const rankedImportance = (importance: number[], predictors: string[]): Importance[] =>
  importance
    .map((share, index) => ({ name: predictors[index], share }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);

export function importanceChart(predictors: Importance[], theme: Theme): Bars {
  const options = frame(theme, { legend: false });
  const tip = ({ dataIndex }: { dataIndex: number }): string =>
    `${predictors[dataIndex].name}: ${formatPercent(predictors[dataIndex].share)}`;
  return {
    type: 'bar',
    data: {
      labels: predictors.map(({ name }) => shortened(name, 22)),
      datasets: [
        {
          data: predictors.map(({ share }) => share),
          backgroundColor: theme.accent,
          borderRadius: 2,
          maxBarThickness: 12,
        },
      ],
    },
    options: {
      ...options,
      indexAxis: 'y',
      interaction: { axis: 'y', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: { ...options.plugins?.tooltip, callbacks: { title: () => '', label: tip } },
      },
      scales: {
        x: axis('Share of importance', theme, (share) => `${formatNumber(100 * share)}%`),
        y: {
          grid: { display: false, drawTicks: false },
          border: { display: false },
          ticks: { color: theme.text, padding: 8, autoSkip: false },
        },
      },
    },
  };
}
