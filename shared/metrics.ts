import type { Task } from './analysis';
import { positiveOf } from './decisions';
import { InputError } from './errors';
import type { Figures, Measures, Study } from './results';

export interface MetricSpec {
  label: string;
  /** In the middle of a sentence. */
  noun: string;
  help: string;
  better: 'lower' | 'higher';
  /** A share is shown as a percentage; an `amount` has the user's own units, and so no fixed number of decimals. */
  unit: 'share' | 'target' | 'amount' | 'none';
  /** Of two classes it is about the positive one; of more, it is the mean over them. */
  ofClass?: true;
}

export const METRICS = {
  error: {
    label: 'Error',
    noun: 'error',
    help: 'The share of rows put in the wrong class.',
    better: 'lower',
    unit: 'share',
  },
  balancedError: {
    label: 'Balanced error',
    noun: 'balanced error',
    help: 'The mean of the classes’ own errors, so a rare class counts as much as a common one.',
    better: 'lower',
    unit: 'share',
  },
  cost: {
    label: 'Cost',
    noun: 'expected cost',
    help: 'The expected cost of a row, under the project’s costs.',
    better: 'lower',
    unit: 'amount',
  },
  logLoss: {
    label: 'Log loss',
    noun: 'log loss',
    help: 'Judges the probabilities: a confident mistake costs most.',
    better: 'lower',
    unit: 'none',
  },
  brier: {
    label: 'Brier',
    noun: 'Brier score',
    help: 'The mean squared error of the probabilities.',
    better: 'lower',
    unit: 'none',
  },
  auc: {
    label: 'AUC',
    noun: 'AUC',
    help: 'How often a row of a class is ranked above a row of another. 0.5 is chance.',
    better: 'higher',
    unit: 'none',
  },
  precision: {
    label: 'Precision',
    noun: 'precision',
    help: 'Of the rows put in a class, the share that belong there.',
    better: 'higher',
    unit: 'share',
    ofClass: true,
  },
  recall: {
    label: 'Recall',
    noun: 'recall',
    help: 'Of the rows of a class, the share that were found.',
    better: 'higher',
    unit: 'share',
    ofClass: true,
  },
  f1: {
    label: 'F1',
    noun: 'F1',
    help: 'The harmonic mean of precision and recall.',
    better: 'higher',
    unit: 'none',
    ofClass: true,
  },
  rmse: {
    label: 'RMSE',
    noun: 'RMSE',
    help: 'The root of the mean squared error: large misses count most.',
    better: 'lower',
    unit: 'target',
  },
  mse: { label: 'MSE', noun: 'MSE', help: 'The mean squared error.', better: 'lower', unit: 'amount' },
  mae: { label: 'MAE', noun: 'MAE', help: 'The mean size of a miss.', better: 'lower', unit: 'target' },
  r2: {
    label: 'R²',
    noun: 'R²',
    help: 'The share of the variance that is accounted for.',
    better: 'higher',
    unit: 'none',
  },
} as const satisfies Record<string, MetricSpec>;

export type Metric = keyof typeof METRICS;

/** The share of samples whose interval holds the truth. */
export const CONFIDENCE = 0.9;

const TASK_METRICS: Record<Task, Metric[]> = {
  classification: ['error', 'balancedError', 'cost', 'logLoss', 'brier', 'auc', 'precision', 'recall', 'f1'],
  regression: ['rmse', 'mse', 'mae', 'r2'],
};

/** What of a study decides how its models are judged. */
export type Judged = Pick<Study, 'task' | 'costs'>;

/** The figure by which models are ranked, tuned and compared. Lower is better. */
export const rankingMetric = ({ task, costs }: Judged): 'error' | 'cost' | 'rmse' =>
  task === 'regression' ? 'rmse' : costs ? 'cost' : 'error';

export const tieBreaker = ({ task }: Judged): Metric => (task === 'regression' ? 'mae' : 'logLoss');

/** Every figure that the study has, the ranking one first. */
export const metricsOf = (study: Judged): Metric[] => [
  ...new Set([rankingMetric(study), ...TASK_METRICS[study.task].filter((metric) => metric !== 'cost')]),
];

/** The three that are shown unless others are asked for. */
export const usualMetrics = (study: Judged): Metric[] => [
  rankingMetric(study),
  study.costs ? 'error' : tieBreaker(study),
  study.task === 'regression' ? 'r2' : 'auc',
];

type Sided = Pick<Study, 'positive' | 'namedPositive'>;

/** What of a study says which figures there are, and whom they are about. */
export type Classed = Judged & Sided & Pick<Study, 'classes'>;

/** The name of the class that precision, recall and F1 are about. Undefined unless there are two. */
export const positiveName = (study: Sided & Pick<Study, 'classes'>): string | undefined =>
  study.classes.length === 2 ? study.classes[positiveOf(study)] : undefined;

/** The figures, with precision, recall and F1 of the study's positive class where it has one. */
export const measuresOf = (figures: Pick<Figures, 'metrics' | 'byClass'> | null, study: Sided): Measures => ({
  ...figures?.metrics,
  ...figures?.byClass?.[positiveOf(study)],
});

/** The study, with the class of that name as its positive one. */
export function withPositive(study: Study, name: string | undefined): Study {
  if (name === undefined) return study;
  const { classes, target } = study;
  if (classes.length !== 2)
    throw new InputError(`"${target}" does not have two classes, so neither can be the positive one.`);
  if (!classes.includes(name))
    throw new InputError(`"${target}" has no class "${name}". Its classes are "${classes[0]}" and "${classes[1]}".`);
  return { ...study, namedPositive: classes.indexOf(name) };
}

/** The label, with whom it is about: "Recall of bad", "Mean recall". */
export function metricTitle(metric: Metric, study: Classed): string {
  const { label, noun, ofClass }: MetricSpec = METRICS[metric];
  if (!ofClass) return label;
  const positive = positiveName(study);
  return positive === undefined ? `Mean ${noun}` : `${label} of ${positive}`;
}
