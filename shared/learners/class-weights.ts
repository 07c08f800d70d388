import type { Setting } from '../settings';

/** A setting of every ensemble. */
export const classWeights = {
  kind: 'perClass',
  task: 'classification',
  label: 'Class weights',
  initial: 'none',
  options: { none: 'None', balanced: 'Balanced' },
  help: 'Multiplies the weight of each class’s rows. Balanced makes a rare class count as much as a common one.',
} as const satisfies Setting;
