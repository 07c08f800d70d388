import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';

export const forest = {
  label: 'Random forest',
  summary: 'The average of many deep trees, each grown on a resample of the rows. Accurate with no tuning.',
  settings: {
    trees: {
      kind: 'number',
      label: 'Trees',
      initial: 500,
      min: 1,
      max: 10_000,
      whole: true,
      help: 'More trees are steadier and slower; they do not overfit.',
    },
    columnsPerSplit: {
      kind: 'number',
      label: 'Columns per split',
      initial: 'auto',
      min: 1,
      max: 1e6,
      whole: true,
      help: 'Columns tried at each split. Auto is the square root of their number for classes, a third for numbers.',
    },
    minSplit: {
      kind: 'number',
      label: 'Fewest rows to split',
      initial: 'auto',
      min: 2,
      max: 1e9,
      whole: true,
      tune: [2, 5, 10, 20, 50],
      help: 'A node with fewer rows stays a leaf. Auto is 2 for classes and 5 for numbers.',
    },
    maxDepth: {
      kind: 'number',
      label: 'Greatest depth',
      initial: 200,
      min: 1,
      max: 1000,
      whole: true,
      help: 'The most questions between the root and a leaf.',
    },
    classWeights,
  },
} as const satisfies LearnerSpec;
