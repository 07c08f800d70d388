import { counted, formatCompact, formatNumber, formatPercent } from '$shared/format';
import type { PixelGrid } from '$shared/pixel-grid';
import type { FitDetails, Study } from '$shared/results';
import { rankedImportance, SHARE_SCALE, type Importance, type Scale } from './importance';
import type { PixelPicture } from './pixels';

export const SHOWN = 15;

/** One way of telling how much each predictor matters. */
export interface Measure {
  label: string;
  scale: Scale;
  /** Highest first. */
  ranked: Importance[];
  shown: Importance[];
  /** What was measured; and what the bars show of it. */
  caption: string;
  reach: string;
}

export const PERMUTATION = 'Permutation';

function byRiskDecrease(importance: number[], { predictors }: Study): Measure {
  const ranked = rankedImportance(importance, predictors);
  const shown = ranked.slice(0, SHOWN);
  const all = counted(predictors.length, 'predictor');
  const held = shown.reduce((sum, { value }) => sum + value, 0);
  const reach =
    ranked.length > SHOWN
      ? `These ${SHOWN} of ${all} hold ${formatPercent(held, 0)}.`
      : `The model uses ${ranked.length} of ${all}.`;
  return {
    label: 'Risk decrease',
    scale: SHARE_SCALE,
    ranked,
    shown,
    caption: 'Each predictor’s share of the fit, on the learning rows.',
    reach,
  };
}

function byPermutation({ byPredictor, rows }: NonNullable<FitDetails['permutation']>, study: Study): Measure {
  const ranked = byPredictor
    .map((estimate, index) => ({ name: study.predictors[index], ...estimate }))
    .sort((a, b) => b.value - a.value);
  const sample = rows < study.learningRows ? ` From a sample of ${counted(rows, 'learning row')}.` : '';
  const top = ranked.length > SHOWN ? ` The top ${SHOWN} of ${counted(ranked.length, 'predictor')}.` : '';
  return {
    label: PERMUTATION,
    scale:
      study.task === 'classification'
        ? { title: 'Rise in error', format: SHARE_SCALE.format }
        : { title: 'Rise in mean squared error', format: formatAmount },
    ranked,
    shown: ranked.slice(0, SHOWN),
    caption: `How much worse a tree does on its out-of-bag rows when the predictor is shuffled.${sample}`,
    reach: `Lines are ± one standard error.${top}`,
  };
}

function byImprovement({ byPredictor, loss }: NonNullable<FitDetails['improvement']>, study: Study): Measure {
  const ranked = rankedImportance(byPredictor, study.predictors);
  // Harm matters as much as help, so the largest of either sign are shown.
  const largest = new Set(ranked.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, SHOWN));
  const top = ranked.length > SHOWN ? ` The ${SHOWN} largest of ${formatNumber(ranked.length)}.` : '';
  return {
    label: 'Out of bag',
    scale: { title: `Improvement: ${loss}`, format: formatAmount },
    ranked,
    shown: ranked.filter((predictor) => largest.has(predictor)),
    caption: 'What each predictor’s splits did for the rows that their step left out.',
    reach: `Below zero they did harm.${top}`,
  };
}

export const formatAmount = (value: number): string =>
  Math.abs(value) >= 1e5 ? formatCompact(value) : formatNumber(value, 3);

/** A predictor that is not ranked counts for nothing. */
export function heatOf({ ranked, scale }: Measure, names: string[], grid: PixelGrid): PixelPicture {
  const valueOf = new Map(ranked.map(({ name, value }) => [name, value]));
  return { grid, names, values: names.map((name) => valueOf.get(name) ?? 0), shading: 'heat', format: scale.format };
}

/** Those that the fit has, and that say anything. */
export function measuresOf({ importance, permutation, improvement }: FitDetails, study: Study): Measure[] {
  return [
    importance && byRiskDecrease(importance, study),
    permutation && byPermutation(permutation, study),
    improvement && byImprovement(improvement, study),
  ].filter((measure): measure is Measure => Boolean(measure?.ranked.length));
}
