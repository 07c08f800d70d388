import { formatNumber } from '../format';
import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';
import { preparation } from './preparation';

/** The model keeps every learning row, at up to 10 bytes a cell. */
const MOST_CELLS = 1e8;
/** Beyond a few columns a search may have to scan every row, so cross-validation grows with the square of the rows. */
const FEW_COLUMNS = 10;
const MOST_STEPS = 3e13;

export const knn = {
  label: 'Nearest neighbours',
  summary: 'Predicts a row from the learning rows most like it. Good where every column matters, as in images.',
  settings: {
    k: {
      kind: 'number',
      label: 'Neighbours',
      initial: 'auto',
      min: 1,
      max: 10_000,
      whole: true,
      help: 'How many rows have a say. More give smoother predictions. Auto chooses by cross-validation.',
    },
    scale: {
      kind: 'choice',
      label: 'Scale the columns',
      initial: 'auto',
      options: { auto: 'Auto', true: 'Yes', false: 'No' },
      help: 'Scaling gives numbers in different units an equal say. Auto tries both by cross-validation.',
    },
    distance: {
      kind: 'choice',
      label: 'Distance',
      initial: 'euclidean',
      options: { euclidean: 'Euclidean', manhattan: 'Manhattan', correlation: 'One minus correlation' },
      help: 'Manhattan minds one large gap less. Correlation compares the shapes of rows, whatever their level.',
    },
    votes: {
      kind: 'choice',
      label: 'Votes',
      initial: 'equal',
      options: { equal: 'Equal', distance: 'By distance' },
      help: 'By distance, a neighbour twice as far has half the say.',
    },
    classWeights,
    ...preparation,
  },
  unsuited({ rows, width: columns }, { distance, components }) {
    const width = Math.min(columns, Number(components) || Infinity);
    if (distance === 'correlation' && width < 3)
      return 'A correlation between rows needs at least three columns. Use Euclidean or Manhattan distance.';
    const size = `${formatNumber(rows)} rows of ${formatNumber(width)} columns`;
    const remedy = `Use boosting or a random forest, or set principal components to ${FEW_COLUMNS} or fewer.`;
    if (width <= FEW_COLUMNS) return null;
    if (rows * width > MOST_CELLS) return `Nearest neighbours keep every row, and ${size} are too many. ${remedy}`;
    return rows * rows * width > MOST_STEPS ? `Searching ${size} for neighbours could take hours. ${remedy}` : null;
  },
} as const satisfies LearnerSpec;
