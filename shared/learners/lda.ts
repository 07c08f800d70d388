import { formatNumber } from '../format';
import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';
import { preparation } from './preparation';

/** The covariance matrix grows as the square of this, and the time to factor it as the cube. */
const MOST_TERMS = 5000;

const { logColumns, rareLevels, components } = preparation;

export const lda = {
  label: 'Linear discriminants',
  summary:
    'Finds the directions that part the classes best, taking each to be a bell of the same shape. Quick and steady.',
  settings: {
    shrinkage: {
      kind: 'number',
      label: 'Shrinkage',
      initial: 'auto',
      min: 0,
      max: 1,
      tune: [0, 0.01, 0.1, 0.3, 0.6, 0.9],
      help: 'From 0, which trusts the correlations, to 1, which ignores them. Auto is 0 with ten rows a term, and estimated with fewer.',
    },
    logColumns,
    rareLevels,
    components,
    classWeights: {
      ...classWeights,
      help: 'Multiplies each class’s prior probability. Balanced makes the priors equal.',
    },
  },
  unsuited({ classes, width }, settings) {
    if (classes === 0)
      return 'Linear discriminants tell classes apart, and this target is a number. Use a linear model.';
    return (Number(settings.components) || width) > MOST_TERMS
      ? `Linear discriminants take up to ${formatNumber(MOST_TERMS)} coded columns, and this table has about ${formatNumber(width)}. Use principal components, or an elastic net.`
      : null;
  },
} as const satisfies LearnerSpec;
