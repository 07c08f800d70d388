import { formatNumber } from '$shared/format';
import { barDots, whiskers } from './marks';
import { axis, frame, shortened, type Bars, type Theme } from './style';

export interface Importance {
  name: string;
  value: number;
  standardError?: number;
  /** The figures that `value` is the mean of. */
  repeats?: number[];
}

export interface Scale {
  title: string;
  format: (value: number) => string;
}

export const SHARE_SCALE: Scale = {
  title: 'Share of importance',
  format: (share) => `${formatNumber(100 * share, 3)}%`,
};

/** The predictors that the model used, most important first. */
export const rankedImportance = (importance: number[], predictors: string[]): Importance[] =>
  importance
    .map((value, index) => ({ name: predictors[index], value }))
    .filter(({ value }) => value !== 0)
    .sort((a, b) => b.value - a.value);

export const describeImportance = ({ name, value, standardError }: Importance, scale: Scale): string =>
  `${name}: ${scale.format(value)}${standardError === undefined ? '' : ` ± ${scale.format(standardError)}`}`;

export function importanceChart(predictors: Importance[], theme: Theme, scale = SHARE_SCALE): Bars {
  const options = frame(theme, { legend: false });
  const tip = ({ dataIndex }: { dataIndex: number }): string => describeImportance(predictors[dataIndex], scale);
  const intervals = predictors.flatMap(({ value, standardError }): [number, number][] =>
    standardError === undefined ? [] : [[value - standardError, value + standardError]],
  );
  const repeats = predictors.map(({ repeats = [] }) => (repeats.length > 1 ? repeats : []));
  const ends = [0, ...intervals.flat(), ...repeats.flat()];
  return {
    type: 'bar',
    data: {
      labels: predictors.map(({ name }) => shortened(name, 22)),
      datasets: [
        {
          data: predictors.map(({ value }) => value),
          backgroundColor: predictors.map(({ value }) => (value < 0 ? theme.danger : theme.accent)),
          borderRadius: 2,
          maxBarThickness: 12,
        },
      ],
    },
    plugins: [whiskers(intervals, theme), barDots(repeats, theme)],
    options: {
      ...options,
      indexAxis: 'y',
      interaction: { axis: 'y', intersect: false },
      plugins: {
        ...options.plugins,
        tooltip: { ...options.plugins?.tooltip, callbacks: { title: () => '', label: tip } },
      },
      scales: {
        x: {
          ...axis(scale.title, theme, (value) => scale.format(value)),
          // A figure a little below zero should not take a whole step of the axis.
          min: 1.05 * Math.min(...ends, ...predictors.map(({ value }) => value)),
          suggestedMax: Math.max(...ends),
        },
        y: {
          grid: { display: false, drawTicks: false },
          border: { display: false },
          ticks: { color: theme.text, padding: 8, autoSkip: false },
        },
      },
    },
  };
}
