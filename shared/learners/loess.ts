import { counted } from '../format';
import type { LearnerSpec } from '../settings';
import { logTarget } from './preparation';

export const MOST_PREDICTORS = 4;
/** The automatic surface is direct up to this many rows. */
export const DIRECT_ROWS = 1000;
/** A direct surface visits every learning row for each prediction, and each thread holds a copy of the rows for any. */
const MOST_ROWS = { direct: 20_000, any: 10_000_000 };

export const loess = {
  label: 'Loess',
  summary: 'A smooth curve or surface, made of small regressions on nearby rows. For up to four columns of numbers.',
  settings: {
    span: {
      kind: 'number',
      label: 'Span',
      initial: 'auto',
      min: 0.0001,
      max: 1000,
      help: 'The share of the rows in each local fit: more is smoother, and over 1 nears one regression. Auto cross-validates it.',
    },
    degree: {
      kind: 'number',
      label: 'Degree',
      initial: 2,
      min: 1,
      max: 2,
      whole: true,
      help: '1 fits local lines, which are steadier; 2 fits parabolas, which follow peaks and valleys.',
    },
    robustness: {
      kind: 'number',
      label: 'Robustness rounds',
      initial: 0,
      min: 0,
      max: 20,
      whole: true,
      help: 'Each round fits again, giving less weight to rows far from the curve. 3 is usual against outliers.',
    },
    surface: {
      kind: 'choice',
      label: 'Surface',
      initial: 'auto',
      options: { auto: 'Auto', direct: 'Direct', interpolated: 'Interpolated' },
      help: `Direct fits at each row; interpolated blends fewer fits, and is far quicker. Auto is direct up to ${counted(DIRECT_ROWS, 'row')}.`,
    },
    logTarget,
  },
  unsuited({ classes, rows, levels }, { surface }) {
    const categories = levels.filter((count) => count > 0).length;
    if (classes > 0) return 'Loess predicts numbers, and this target is classes. Use nearest neighbours or boosting.';
    if (levels.length > MOST_PREDICTORS)
      return `Loess takes at most ${MOST_PREDICTORS} predictors, since with more no rows are near each other, and here are ${levels.length}. Ignore the others on the Data screen or with --ignore, or use boosting.`;
    if (categories > 0)
      return `Loess needs predictors with an order, and here ${categories > 1 ? 'are' : 'is'} ${counted(categories, 'column')} of categories. Ignore ${categories > 1 ? 'them' : 'it'}, or use boosting or linear regression.`;
    if (rows > MOST_ROWS.any) return `Loess can hold at most ${counted(MOST_ROWS.any, 'row')}. Use boosting.`;
    if (surface === 'direct' && rows > MOST_ROWS.direct)
      return `A direct loess compares every row with every other, which is too slow beyond ${counted(MOST_ROWS.direct, 'row')}. Use the interpolated surface.`;
    return null;
  },
} as const satisfies LearnerSpec;
