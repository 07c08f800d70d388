import { formatNumber, formatPercent } from '$shared/format';
import type { Tuning } from '$shared/results';
import { chosenMark, pointMarks } from '../../charts/marks';
import { axis, frame, logAxis, seriesStyle, type Plot, type Point, type Series, type Theme } from '../../charts/style';

/** More error bars than this would touch. */
const MOST_BARS = 30;

const formatLoss = ({ loss }: Tuning, value: number): string =>
  loss === 'Error' ? formatPercent(value) : formatNumber(value);

function chosenLabel({ series, chosen }: Tuning): string {
  const at = formatNumber(chosen.at, 3);
  return series.length > 1 ? `${at}, ${series[chosen.series].label.toLowerCase()}` : at;
}

export function describeTuning(tuning: Tuning): string {
  const { setting, loss, series, chosen } = tuning;
  const kept = series[chosen.series].points.find(({ at }) => at === chosen.at);
  return `${loss} against ${setting}. Chosen: ${chosenLabel(tuning)}${kept ? `, with ${formatLoss(tuning, kept.loss.value)}` : ''}.`;
}

export function tuningChart(tuning: Tuning, theme: Theme): Plot {
  const { setting, loss, logScale, series, chosen } = tuning;
  const datasets = series.map(({ label, points }, place): Series => {
    const isKept = place === chosen.series;
    const colour = series.length > 1 ? theme.colour(place) : theme.accent;
    const every = Math.ceil(points.length / MOST_BARS);
    const isMarked = (index: number): boolean => index % every === 0 || points[index].at === chosen.at;
    return {
      ...seriesStyle('cv', theme),
      borderColor: colour,
      backgroundColor: colour,
      label,
      showLine: true,
      pointRadius: points.map(({ at }, index) => (isKept && at === chosen.at ? 4 : isMarked(index) ? 2 : 0)),
      data: points.map(({ at, loss: { value, standardError } }, index): Point => ({
        x: at,
        y: value,
        tip: `${series.length > 1 ? `${label}, ` : ''}${formatNumber(at, 3)}: ${formatLoss(tuning, value)}`,
        ...(isKept &&
          isMarked(index) &&
          standardError > 0 && { yRange: [value - standardError, value + standardError] }),
      })),
    };
  });
  const points = datasets.flatMap(({ data }) => data);
  const heights = points.flatMap(({ y, yRange }) => yRange ?? y);
  const places = points.map(({ x }) => x);
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [pointMarks(theme), chosenMark(chosen.at, `Chosen: ${chosenLabel(tuning)}`, theme)],
    options: {
      ...frame(theme, { legend: series.length > 1 }),
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x: logScale ? logAxis(setting, theme, Math.min(...places), Math.max(...places)) : axis(setting, theme),
        y: {
          ...axis(loss, theme, loss === 'Error' ? (share) => `${formatNumber(100 * share)}%` : undefined),
          suggestedMin: Math.min(...heights),
          suggestedMax: Math.max(...heights),
        },
      },
    },
  };
}
