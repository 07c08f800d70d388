import type { Analysis } from '../analysis';
import { allOf, formatNumber } from '../format';
import { LEARNERS, type LearnerKind, type Recipe } from '../learners';
import type { Metric } from '../metrics';
import type { ModelResult } from '../results';
import type { LearnerSpec, Setting, SettingValue, SettingValues } from '../settings';

/** What a learning curve is swept over, in place of a setting's key. Its values are shares of each split's learning rows. */
export const ROWS = 'rows';

/** One point to measure: a recipe, fitted to that share of each split's learning rows. */
export interface Trial {
  recipe: Recipe;
  share: number;
}

/** The ranking figure, as the comparison works it out. `cv` and `splits` hold that figure alone. */
export interface Errors extends Pick<ModelResult, 'cv' | 'splits'> {
  value: number;
  /** The standard deviation across splits. */
  spread: number;
}

export interface Measurement {
  /** The mean, over the splits, of the rows that were learned from. */
  rows: number;
  /** On those rows, and on the rows that each split holds out. */
  training: Errors;
  validation: Errors;
}

export interface Step {
  value: SettingValue;
  /** Those of the model that is fitted here, without the ones at their initial values. */
  settings: SettingValues;
  measured?: Measurement;
  /** Why it could not be measured. */
  skipped?: string;
}

export type MeasuredStep = Step & { measured: Measurement };

export interface Sweep {
  kind: LearnerKind;
  /** A setting's key, or `ROWS`. */
  over: string;
  metric: Metric;
  /** Numbers ascend. */
  steps: Step[];
  /** The model as it is. It is one of `steps`, unless its value is `auto` or the sweep had to change another setting. */
  own: Step;
  /** What else was changed to let the setting take effect. */
  note: string | null;
}

/** With its model's name. */
export interface NamedSweep extends Sweep {
  name: string;
}

export interface SweepEntry extends Sweep {
  modelId: string;
  /** The data, the design or the model's settings have changed since. */
  stale: boolean;
  /** While it runs. */
  job: string | null;
}

/** What the window asks of main. */
export interface SweepRequests {
  /** Starts one job that sweeps each of the models. `values` is a list as typed; without any, the usual ones are tried. */
  sweep(modelIds: string[], over: string, values: string): void;
  /** Gives the model the settings of the step with that value, and runs it. */
  useSweptValue(modelId: string, over: string, value: SettingValue): void;
}

export interface SweepCalls {
  /** Each trial ends with `measured` or `failed`. */
  sweep(job: string, analysis: Analysis, trials: Trial[]): Promise<void>;
}

export const settingOf = (kind: LearnerKind, key: string): Setting => (LEARNERS[kind] as LearnerSpec).settings[key];

export const sameSettings = (a: SettingValues, b: SettingValues): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Shares of a few large groups can come to the same rows, and are then one point. */
export const measuredSteps = ({ over, steps }: Sweep): MeasuredStep[] =>
  steps.filter(
    (step, place): step is MeasuredStep =>
      step.measured !== undefined && !(over === ROWS && step.measured.rows === steps[place + 1]?.measured?.rows),
  );

export const isOwn = ({ own }: Sweep, { value, settings }: Step): boolean =>
  value === own.value && sameSettings(settings, own.settings);

export const axisTitle = ({ kind, over }: Sweep): string =>
  over === ROWS ? 'Rows learned from' : settingOf(kind, over).label;

/** A step's value as the model's form shows it. */
export function valueLabel({ kind, over }: Pick<Sweep, 'kind' | 'over'>, value: SettingValue): string {
  if (over === ROWS) return `${formatNumber(100 * Number(value), 3)}% of the rows`;
  const setting = settingOf(kind, over);
  if (typeof value === 'number') return formatNumber(value);
  return 'options' in setting && Object.hasOwn(setting.options, value) ? setting.options[value] : value;
}

/** One line for each value that was skipped. */
export const skippedLines = (sweep: Sweep): string[] =>
  sweep.steps.flatMap(({ value, skipped }) => (skipped ? [`Skipped ${valueLabel(sweep, value)}: ${skipped}`] : []));

/** The warning for a model whose settings `keys` were taken from sweeps. */
export function pickedNote(kind: LearnerKind, keys: string[]): string {
  const labels = allOf(keys.map((key) => `“${settingOf(kind, key).label}”`));
  return (
    `${labels} ${keys.length === 1 ? 'was' : 'were'} picked by trying values on this table, so this model’s ` +
    'cross-validated figures are a little flattering. Test rows had no part in the choice.'
  );
}
