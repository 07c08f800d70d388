import type { LearnerSpec } from '../settings';

export const tree = {
  label: 'Tree',
  summary: 'One CART tree, grown large and pruned back by cross-validation. The easiest model to read.',
  settings: {
    prune: {
      kind: 'choice',
      label: 'Pruning',
      initial: 'min',
      options: { min: 'Lowest error', '1se': 'One standard error', none: 'None' },
      help: 'Keep the size with the lowest cross-validated error, or the smallest within one standard error of it.',
    },
    maxDepth: {
      kind: 'number',
      label: 'Greatest depth',
      initial: 30,
      min: 1,
      max: 100,
      whole: true,
      help: 'The most questions between the root and a leaf.',
    },
    minSplit: {
      kind: 'number',
      label: 'Fewest rows to split',
      initial: 10,
      min: 2,
      max: 1e9,
      whole: true,
      help: 'A node with fewer rows stays a leaf.',
    },
    minLeaf: {
      kind: 'number',
      label: 'Fewest rows in a leaf',
      initial: 5,
      min: 1,
      max: 1e9,
      whole: true,
      help: 'No split may leave fewer rows on either side.',
    },
    cp: {
      kind: 'number',
      label: 'Complexity (cp)',
      initial: 0,
      min: 0,
      max: 1,
      help: 'A split must remove at least this share of the error at the root.',
    },
    sequence: {
      kind: 'choice',
      label: 'Sizes to choose from',
      initial: 'rpart',
      options: { rpart: 'As in R’s rpart', exact: 'Exact' },
      help: 'The sizes that R’s rpart gives, or the best subtree at every complexity, a few of which rpart misses.',
    },
  },
} as const satisfies LearnerSpec;
