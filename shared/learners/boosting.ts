import type { LearnerSpec } from '../settings';

export const boosting = {
  label: 'Boosting',
  summary: 'Small trees added one by one, each correcting the errors of those before it. Often the most accurate.',
  settings: {
    trees: {
      kind: 'number',
      label: 'Steps',
      initial: 1000,
      min: 1,
      max: 100_000,
      whole: true,
      help: 'The most steps to take. A step adds a tree, or one for each class where there are more than two.',
    },
    leaves: {
      kind: 'number',
      label: 'Leaves',
      initial: 31,
      min: 2,
      max: 1024,
      whole: true,
      help: 'The most leaves in a tree. More leaves capture more interaction between columns.',
    },
    learningRate: {
      kind: 'number',
      label: 'Learning rate',
      initial: 0.1,
      min: 0.0001,
      max: 1,
      help: 'Each tree is shrunk by this factor. Lower is more accurate and needs more steps.',
    },
    subsample: {
      kind: 'number',
      label: 'Share of rows',
      initial: 0.8,
      min: 0.01,
      max: 1,
      help: 'Each step sees this random share of the rows.',
    },
    stopping: {
      kind: 'choice',
      label: 'Early stopping',
      initial: 'validation',
      options: { validation: 'On held-out rows', none: 'None' },
      help: 'Find the best number of steps on rows held out of the learning rows, then fit that many on them all.',
    },
  },
} as const satisfies LearnerSpec;
