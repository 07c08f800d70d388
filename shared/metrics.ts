import type { Task } from './analysis';

export interface MetricSpec {
  label: string;
  help: string;
  better: 'lower' | 'higher';
  /** A share is shown as a percentage; `target` is in the units of the target column. */
  unit: 'share' | 'target' | 'none';
}

export const METRICS = {
  error: { label: 'Error', help: 'The share of rows put in the wrong class.', better: 'lower', unit: 'share' },
  logLoss: {
    label: 'Log loss',
    help: 'Judges the probabilities: a confident mistake costs most.',
    better: 'lower',
    unit: 'none',
  },
  auc: {
    label: 'AUC',
    help: 'How often a row of a class is ranked above a row of another. 0.5 is chance.',
    better: 'higher',
    unit: 'none',
  },
  rmse: {
    label: 'RMSE',
    help: 'The root of the mean squared error: large misses count most.',
    better: 'lower',
    unit: 'target',
  },
  mae: { label: 'MAE', help: 'The mean size of a miss.', better: 'lower', unit: 'target' },
  r2: { label: 'R²', help: 'The share of the variance that is accounted for.', better: 'higher', unit: 'none' },
} as const satisfies Record<string, MetricSpec>;

export type Metric = keyof typeof METRICS;

/** The first of each list chooses the best model, and the second breaks ties. */
export const TASK_METRICS: Record<Task, Metric[]> = {
  classification: ['error', 'logLoss', 'auc'],
  regression: ['rmse', 'mae', 'r2'],
};
