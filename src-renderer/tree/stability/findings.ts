import { counted, formatDate, formatNumber, formatPercent } from '$shared/format';
import type { Likeness, RootColumn, RootSplits } from '$shared/stability';

/** The ends of the middle 90% of a column's thresholds, and their median between them. */
export const thresholdRange = ({ thresholds }: RootColumn): number[] =>
  thresholds.length ? [0.05, 0.5, 0.95].map((share) => thresholds[Math.round(share * (thresholds.length - 1))]) : [];

/** A threshold on ordered categories is named by the first level above it. */
export function formatThreshold(value: number, { column }: RootColumn): string {
  if (column.type === 'ordinal') return column.levels[Math.ceil(value)];
  return column.type === 'date' ? formatDate(Math.round(value / 1000) * 1000) : formatNumber(value);
}

/** Where the column was cut. */
export function spreadOf(root: RootColumn): string {
  if (root.thresholds.length === 0) return `${counted(root.groupings, 'grouping')} of its categories`;
  const [low, , high] = thresholdRange(root).map((value) => formatThreshold(value, root));
  return low === high ? `cut at ${low}` : `cut from ${low} to ${high}`;
}

export function rootSentence({ columns, resamples }: RootSplits): string {
  if (columns.length === 0) return 'No half of the rows could be split at all.';
  const [first, second] = columns;
  const share = first.count / resamples;
  const verdict = share >= 0.9 ? 'stable' : share >= 0.6 ? 'not certain' : 'largely chance';
  const lead = `${first.column.name} comes first in ${first.count} of ${resamples} random halves`;
  return `The choice of first column is ${verdict}: ${lead}${second ? `, and ${second.column.name} in ${second.count}` : ''}.`;
}

export function likenessSentence(likeness: Likeness, target: string): string {
  if ('agreement' in likeness) {
    const { agreement, chance } = likeness;
    return `These two trees predict the same class for ${formatPercent(agreement)} of the learning rows; chance alone would give ${formatPercent(chance)}.`;
  }
  const [distance, spread] = [likeness.distance, likeness.spread].map((value) => formatNumber(value, 3));
  return `These two trees’ predictions are ${distance} apart on average, while ${target} itself lies ${spread} from its mean.`;
}
