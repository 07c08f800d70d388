import { confusionAt, costOf, seenFrom, THRESHOLD_STEPS, type ThresholdCounts } from '$shared/decisions';
import { formatNumber, formatPercent } from '$shared/format';
import { chosenMark } from '../charts/marks';
import { axis, frame, type Plot, type Theme } from '../charts/style';

/** What a threshold, seen from the positive class, would do on the held-out rows. */
export interface Operating {
  threshold: number;
  confusion: number[][];
  cost: number;
  /** NaN where no row is put in the class, or is of it. */
  precision: number;
  recall: number;
}

export function operatingOf(whole: number[][], positive: number, threshold: number, costs?: number[][]): Operating {
  // Only the test rows can have a third class.
  const confusion = whole.slice(0, 2).map((row) => row.slice(0, 2));
  const found = confusion[positive][positive];
  return {
    threshold,
    confusion,
    cost: costOf(confusion, costs),
    precision: found / (found + confusion[1 - positive][positive]),
    recall: found / (found + confusion[positive][1 - positive]),
  };
}

export function operatingAt(
  counts: ThresholdCounts,
  positive: number,
  threshold: number,
  costs?: number[][],
): Operating {
  const step = Math.round(seenFrom(positive, threshold) * THRESHOLD_STEPS);
  return operatingOf(confusionAt(counts, step), positive, threshold, costs);
}

export const operatingCurve = (counts: ThresholdCounts, positive: number, costs?: number[][]): Operating[] =>
  counts.above[0].map((_, step) => operatingAt(counts, positive, step / THRESHOLD_STEPS, costs));

/** Without costs, every mistake costs 1, and the cost is the error. */
export const costLabel = (costs?: number[][]): string => (costs ? 'Cost per row' : 'Error');

export const formatCost = (cost: number, costs?: number[][]): string =>
  costs ? formatNumber(cost, 3) : formatPercent(cost);

export const formatRatio = (share: number): string => (Number.isNaN(share) ? '–' : formatPercent(share));

export function thresholdChart(
  curve: Operating[],
  at: Operating,
  className: string,
  theme: Theme,
  costs?: number[][],
): Plot {
  const tip = ({ threshold, cost, precision, recall }: Operating): string =>
    `Threshold ${formatNumber(threshold)}\n${costLabel(costs)} ${formatCost(cost, costs)}\n` +
    `Precision ${formatRatio(precision)}, recall ${formatRatio(recall)}`;
  const points = [[at], curve].map((own) => own.map((one) => ({ x: one.threshold, y: one.cost, tip: tip(one) })));
  return {
    type: 'scatter',
    data: {
      datasets: [
        { data: points[0], backgroundColor: theme.text, borderColor: theme.surface, pointRadius: 5, clip: false },
        {
          data: points[1],
          showLine: true,
          borderColor: theme.accent,
          borderWidth: 2,
          borderJoinStyle: 'round',
          pointRadius: 0,
        },
      ],
    },
    plugins: [chosenMark(at.threshold, formatNumber(at.threshold, 3), theme)],
    options: {
      ...frame(theme, { legend: false }),
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: { ...axis(`Threshold for ${className}`, theme), min: 0, max: 1 },
        y: { ...axis(costLabel(costs), theme, costs ? undefined : (share) => `${formatNumber(100 * share)}%`), min: 0 },
      },
    },
  };
}
