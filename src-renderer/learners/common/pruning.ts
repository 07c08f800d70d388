import { counted, formatNumber, formatPercent } from '$shared/format';
import type { FitDetails, RiskMeasure, PruningStep } from '$shared/results';
import { chosenMark, pointMarks } from '../../charts/marks';
import { ROW_SETS } from '../../charts/row-sets';
import { axis, frame, logAxis, seriesStyle, type Plot, type Point, type Series, type Theme } from '../../charts/style';

export type Pruning = NonNullable<FitDetails['pruning']>;

/** Beyond this many leaves, the small trees that matter most would be squeezed against the axis. */
const LOG_FROM = 30;
const MOST_BARS = 30;

/** Mean squared errors are shown as their roots, in the target's units like every other RMSE. */
export const shownError = (error: number, measure: RiskMeasure): number =>
  measure === 'squared' ? Math.sqrt(Math.max(0, error)) : error;

export const formatError = (error: number, measure: RiskMeasure): string =>
  measure === 'error' ? formatPercent(error) : formatNumber(shownError(error, measure));

export const MEASURE_TITLES: Record<RiskMeasure, string> = {
  error: 'Error',
  cost: 'Cost',
  squared: 'RMSE',
  absolute: 'MAE',
  huber: 'Huber loss',
};

export const errorName = (measure: RiskMeasure): string =>
  measure === 'error' || measure === 'cost' ? measure : MEASURE_TITLES[measure];

export function describePruning({ measure, steps, chosen }: Pruning): string {
  const { leaves, learningError, cvError } = steps[chosen];
  return (
    `Of ${counted(steps.length, 'size')} of tree, the one with ${counted(leaves, 'leaf', 'leaves')} ` +
    `was kept. Its ${errorName(measure)} is ${formatError(learningError, measure)} on the learning rows` +
    (cvError ? ` and ${formatError(cvError.value, measure)} in cross-validation.` : '.')
  );
}

/** The steps that get a point and an error bar: the chosen one, and as many others as fit without touching. */
function markedSteps({ steps, chosen }: Pruning, position: (step: PruningStep) => number): Set<number> {
  const gap = (position(steps[steps.length - 1]) - position(steps[0])) / MOST_BARS;
  const marked = new Set([chosen]);
  steps.forEach((step, index) => {
    if ([...marked].every((other) => Math.abs(position(steps[other]) - position(step)) >= gap)) marked.add(index);
  });
  return marked;
}

/** Error against size. Each series has one point for each step, so a point's index is its step. */
export function pruningChart(pruning: Pruning, theme: Theme): Plot {
  const { measure, steps, chosen } = pruning;
  const largest = steps[steps.length - 1].leaves;
  const long = largest > LOG_FROM;
  const marked = markedSteps(pruning, ({ leaves }) => (long ? Math.log(leaves) : leaves));

  const series = (set: 'learning' | 'cv'): Series => ({
    ...seriesStyle(set, theme),
    label: ROW_SETS[set].label,
    showLine: true,
    pointRadius: steps.map((_, index) => (index === chosen ? 4 : marked.has(index) ? 2 : 0)),
    data: steps.map(({ leaves, learningError, cvError }, index): Point => {
      const { value, standardError } = (set === 'cv' && cvError) || { value: learningError, standardError: 0 };
      const point: Point = {
        x: leaves,
        y: shownError(value, measure),
        tip: `${ROW_SETS[set].label}, ${counted(leaves, 'leaf', 'leaves')}: ${formatError(value, measure)}`,
      };
      if (standardError > 0 && marked.has(index))
        point.yRange = [shownError(value - standardError, measure), shownError(value + standardError, measure)];
      return point;
    }),
  });

  const datasets = [series('learning'), ...(steps.every(({ cvError }) => cvError) ? [series('cv')] : [])];
  const heights = datasets.flatMap(({ data }) => data.flatMap(({ y, yRange }) => yRange ?? y));
  const whole = (size: number): string => (Number.isInteger(size) ? formatNumber(size) : '');
  const sizes = { ...axis('Leaves', theme, whole), min: 1, max: Math.max(2, largest) };
  const errors = axis(
    MEASURE_TITLES[measure],
    theme,
    measure === 'error' ? (share) => `${formatNumber(100 * share)}%` : undefined,
  );
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [
      pointMarks(theme),
      chosenMark(steps[chosen].leaves, `Kept: ${counted(steps[chosen].leaves, 'leaf', 'leaves')}`, theme),
    ],
    options: {
      ...frame(theme, { legend: true }),
      interaction: { mode: 'index', intersect: false },
      scales: {
        x: long ? logAxis('Leaves', theme, 1, largest) : sizes,
        y: {
          ...errors,
          suggestedMin: heights.reduce((a, b) => Math.min(a, b)),
          suggestedMax: heights.reduce((a, b) => Math.max(a, b)),
        },
      },
    },
  };
}
