import { counted } from '../format';
import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';
import { preparation } from './preparation';

/** A radial fit takes about rows² × (coded columns + 30) steps; this many are some minutes. */
const MOST_RADIAL_WORK = 4e12;
const MOST_RADIAL_ROWS = 100_000;
/** The coded table is held in single precision, once more for each machine at work. */
const MOST_CELLS = 4e8;
const MOST_CLASSES = 200;

export const svm = {
  label: 'Support vector machine',
  summary: 'A flat or smoothly curved boundary with the widest margin, or for numbers a tube around the rows.',
  settings: {
    kernel: {
      kind: 'choice',
      label: 'Kernel',
      initial: 'radial',
      options: { radial: 'Radial', linear: 'Linear' },
      help: 'Radial follows curves and interactions. Linear has one weight for each column, and suits any number of rows.',
    },
    cost: {
      kind: 'number',
      label: 'Cost',
      initial: 'auto',
      min: 1e-30,
      max: 1e9,
      help: 'The price of a row inside the margin, or outside the tube. Higher fits closer. Auto cross-validates.',
    },
    gamma: {
      kind: 'number',
      when: ['kernel', 'radial'],
      label: 'Gamma',
      initial: 'auto',
      min: 1e-30,
      max: 1e9,
      help: 'How fast a row’s influence fades with squared distance. Higher bends more. Auto cross-validates.',
    },
    epsilon: {
      kind: 'number',
      task: 'regression',
      label: 'Epsilon',
      initial: 0.1,
      min: 0,
      max: 10,
      tune: [0.02, 0.05, 0.1, 0.2, 0.4],
      help: 'Misses up to this many standard deviations of the target cost nothing.',
    },
    scale: {
      kind: 'choice',
      label: 'Standardise',
      initial: 'auto',
      options: { auto: 'Auto', true: 'Yes', false: 'No' },
      help: 'Gives every column of numbers the same spread. Columns in one unit, such as pixels, may do better without.',
    },
    tolerance: {
      kind: 'number',
      label: 'Tolerance',
      initial: 0.001,
      min: 1e-8,
      max: 0.1,
      help: 'How near to the exact solution the search must come.',
    },
    classWeights,
    ...preparation,
  },
  unsuited({ rows, width, classes }, { kernel, components }) {
    const columns = Math.min(width, Number(components) || width);
    if (classes > MOST_CLASSES)
      return `It needs a machine for each pair of classes, and ${classes} classes are too many; the most is ${MOST_CLASSES}. Use a forest or nearest neighbours.`;
    if (rows * columns > MOST_CELLS)
      return `${counted(rows, 'row')} of ${counted(columns, 'coded column')} would not fit in its memory. Use principal components, or boosting.`;
    const most = Math.min(MOST_RADIAL_ROWS, Number(Math.sqrt(MOST_RADIAL_WORK / (columns + 30)).toPrecision(2)));
    if (kernel === 'radial' && rows > most)
      return `The radial kernel’s time grows with the square of the rows, and ${counted(rows, 'row')} are too many; with these columns the most is ${counted(most, 'row')}. Use the linear kernel, or boosting.`;
    return null;
  },
} as const satisfies LearnerSpec;
