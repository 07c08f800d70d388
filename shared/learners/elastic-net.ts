import { formatNumber } from '../format';
import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';
import { preparation } from './preparation';

/** The coded table must fit one thread's working memory, at four bytes a cell. */
const MOST_CELLS = 5e8;
/** Rows times coefficients. Beyond it a cross-validated path takes hours. */
const MOST_WORK = 5e9;
const MOST_COEFFICIENTS = 1e6;

export const elasticNet = {
  label: 'Elastic net',
  summary: 'Ridge, lasso or a mix: a linear model whose coefficients are shrunk, and the useless ones dropped.',
  settings: {
    mixing: {
      kind: 'number',
      label: 'Mixing',
      initial: 0.5,
      min: 0,
      max: 1,
      tune: [0, 0.1, 0.5, 0.9, 1],
      help: '0 is ridge, which keeps every column. 1 is the lasso, which keeps the fewest.',
    },
    penalty: {
      kind: 'number',
      label: 'Penalty',
      initial: 'auto',
      min: 1e-12,
      max: 1e15,
      help: 'A larger one shrinks more. Auto chooses it by cross-validation.',
    },
    rule: {
      kind: 'choice',
      when: ['penalty', 'auto'],
      label: 'Choose by',
      initial: 'min',
      options: { min: 'Lowest loss', '1se': 'One standard error' },
      help: 'One standard error takes the largest penalty whose loss is that close to the lowest.',
    },
    folds: {
      kind: 'number',
      when: ['penalty', 'auto'],
      label: 'Folds for the penalty',
      initial: 'auto',
      min: 2,
      max: 100,
      whole: true,
      help: 'Auto is 10, or 5 for a large table.',
    },
    tolerance: {
      kind: 'number',
      label: 'Tolerance',
      initial: 1e-6,
      min: 1e-12,
      max: 0.001,
      help: 'A fit ends when a step gains less than this share of the loss. Lower gives more exact coefficients.',
    },
    classWeights,
    ...preparation,
  },
  unsuited({ rows, width, classes }, { components }) {
    const columns = Math.min(width, Number(components) || width);
    const coefficients = columns * (classes > 2 ? classes : 1);
    if (rows * columns <= MOST_CELLS && rows * coefficients <= MOST_WORK && coefficients <= MOST_COEFFICIENTS)
      return null;
    return (
      `An elastic net of about ${formatNumber(coefficients)} coefficients on ${formatNumber(rows)} rows would take hours or run out of memory. ` +
      'Use boosting or a forest, or fewer columns or principal components.'
    );
  },
} as const satisfies LearnerSpec;
