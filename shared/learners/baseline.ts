import type { LearnerSpec } from '../settings';

export const baseline = {
  label: 'Baseline',
  summary: 'Always predicts the commonest class, or the mean. A model that cannot beat it has learned nothing.',
  settings: {},
} as const satisfies LearnerSpec;
