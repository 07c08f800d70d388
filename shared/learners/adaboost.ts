import type { LearnerSpec } from '../settings';
import { classWeights } from './class-weights';

export const adaboost = {
  label: 'AdaBoost',
  summary: 'A weighted vote of trees, each paying more heed to the rows that those before it got wrong.',
  settings: {
    trees: {
      kind: 'number',
      label: 'Trees',
      initial: 300,
      min: 1,
      max: 5000,
      whole: true,
      help: 'The most to grow. It stops sooner at a tree that is perfect, or no better than chance.',
    },
    maxDepth: {
      kind: 'number',
      label: 'Greatest depth',
      initial: 'auto',
      min: 1,
      max: 30,
      whole: true,
      help: 'Depth 1 gives stumps. Auto is deeper for more rows, for more classes and for numbers.',
    },
    learningRate: {
      kind: 'number',
      label: 'Learning rate',
      initial: 0.5,
      min: 0.0001,
      max: 2,
      help: 'Shrinks each tree’s say, and so the change in the rows’ weights. 1 is the original method.',
    },
    adapt: {
      kind: 'choice',
      label: 'Adapt by',
      initial: 'auto',
      options: { auto: 'Auto', reweighting: 'Reweighting', resampling: 'Resampling' },
      help: 'A tree sees all rows with their weights, or a sample drawn by them. Auto reweights for classes only.',
    },
    loss: {
      kind: 'choice',
      task: 'regression',
      label: 'Loss',
      initial: 'linear',
      options: { linear: 'Linear', square: 'Square', exponential: 'Exponential' },
      help: 'How a row’s miss, as a share of the largest, raises its weight.',
    },
    stopping: {
      kind: 'choice',
      label: 'Early stopping',
      initial: 'validation',
      options: { validation: 'On held-out rows', none: 'None' },
      help: 'Held-out rows find the best number of trees, and how votes should turn into probabilities.',
    },
    classWeights,
  },
} as const satisfies LearnerSpec;
