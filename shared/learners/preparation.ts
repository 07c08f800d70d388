import type { LearnerSpec } from '../settings';

export const logTarget = {
  kind: 'choice',
  task: 'regression',
  label: 'Target',
  initial: 'false',
  options: { false: 'As it is', true: 'Its logarithm' },
  help: 'The logarithm suits prices and counts, whose misses grow with their size. Figures stay in the target’s units.',
} as const satisfies LearnerSpec['settings'][string];

/** How the columns become numbers, for the learners that need numbers. */
export const preparation = {
  logTarget,
  logColumns: {
    kind: 'choice',
    label: 'Logarithms',
    initial: 'none',
    options: { none: 'Of no column', skewed: 'Of skewed columns' },
    help: 'Takes the logarithm of each column that is never negative and has a long upper tail.',
  },
  rareLevels: {
    kind: 'number',
    label: 'Fewest rows in a level',
    initial: 3,
    min: 1,
    max: 1e9,
    whole: true,
    help: 'A column’s levels with fewer learning rows than this are pooled into one.',
  },
  components: {
    kind: 'number',
    label: 'Principal components',
    initial: 0,
    min: 0,
    max: 1000,
    whole: true,
    help: 'Replaces the columns by this many of the directions in which they vary most. 0 keeps the columns.',
  },
} as const satisfies LearnerSpec['settings'];
