import { parsePairs } from '../by-class';
import { MOST_CODED_LEVELS, type Extent } from '../extent';
import { formatNumber } from '../format';
import { sumOf } from '../numbers';
import type { LearnerSpec, SettingValues } from '../settings';
import { HIGHEST_DEGREE } from '../terms';
import { classWeights } from './class-weights';
import { preparation } from './preparation';

export const MOST_TERMS = 20_000;

/** Roughly the multiplications of a quarter of an hour, which cross-validation repeats for every fold. */
const MOST_WORK = 5e12;

export const tooManyTerms = (terms: number): string =>
  `A linear model of this table would have about ${formatNumber(terms)} terms, and the limit is ${formatNumber(MOST_TERMS)}. ` +
  'Choose fewer powers and interactions, or use principal components or boosting.';

/** Chosen powers and pairs are few, and are counted when the model is fitted. */
function unsuited(
  { levels, rows, classes }: Extent,
  { degree, powers, interactions, components }: SettingValues,
): string | null {
  if (Number(components) > 0 && (powers !== 'none' || parsePairs(String(interactions))))
    return 'Principal components replace the columns, so no column can have a power or an interaction of its own. Use the degree, or all pairs.';
  const widths = (Number(components) > 0 ? levels.slice(0, Number(components)).fill(0) : levels).map((count) =>
    count ? Math.min(count - 1, MOST_CODED_LEVELS) : 1,
  );
  const width = sumOf(widths);
  const products = interactions === 'all' ? widths.reduce((sum, own) => sum + own * (width - own), 0) / 2 : 0;
  const terms = width + products + (Number(degree) - 1) * widths.filter((own) => own === 1).length;
  if (terms > MOST_TERMS) return tooManyTerms(terms);
  return rows * terms * (terms + 200 * classes) > MOST_WORK
    ? `A linear model of about ${formatNumber(terms)} terms would take too long on ${formatNumber(rows)} rows. Use fewer terms, principal components or boosting.`
    : null;
}

export const linear = {
  label: 'Linear model',
  summary:
    'Least squares for numbers, logistic regression for classes. Each column gets a coefficient that can be read.',
  settings: {
    degree: {
      kind: 'number',
      label: 'Degree',
      initial: 1,
      min: 1,
      max: HIGHEST_DEGREE,
      whole: true,
      help: 'The highest power of every column of numbers: 1 is a straight line, 2 can bend once.',
    },
    powers: {
      kind: 'powers',
      label: 'Powers',
      initial: 'none',
      help: 'Gives chosen columns a degree of their own.',
    },
    interactions: {
      kind: 'pairs',
      label: 'Interactions',
      initial: 'none',
      help: 'Lets the effect of one column depend on another.',
    },
    ridge: {
      kind: 'number',
      label: 'Ridge penalty',
      initial: 'auto',
      min: 0,
      max: 1e12,
      help: 'Pulls coefficients towards zero. Auto is none, unless the classes are separated or the terms too many.',
    },
    ...preparation,
    classWeights,
  },
  unsuited,
} as const satisfies LearnerSpec;
