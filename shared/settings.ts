import type { Task } from './analysis';
import { InputError } from './errors';

interface Described {
  label: string;
  /** One line. */
  help: string;
  /** Where the setting applies to one task only. */
  task?: Task;
}

export interface NumberSetting extends Described {
  kind: 'number';
  initial: number;
  min: number;
  max: number;
  whole?: boolean;
}

/** A number that the learner works out from the table unless it is given. */
export interface AutoNumberSetting extends Omit<NumberSetting, 'initial'> {
  initial: 'auto';
}

export interface ChoiceSetting extends Described {
  kind: 'choice';
  initial: string;
  /** Value to label. */
  options: Record<string, string>;
}

export type Setting = NumberSetting | AutoNumberSetting | ChoiceSetting;
export type SettingValue = number | string;
export type SettingValues = Record<string, SettingValue>;

/** The one description of a learner, from which its form, command line, validation and help all come. */
export interface LearnerSpec {
  label: string;
  summary: string;
  settings: Record<string, Setting>;
}

type ValueOf<S> = S extends { options: infer Options }
  ? keyof Options
  : S extends { initial: 'auto' }
    ? number | 'auto'
    : number;

export type SettingsOf<Spec extends LearnerSpec> = { [Key in keyof Spec['settings']]: ValueOf<Spec['settings'][Key]> };

/** What a setting accepts, in words. */
export function allowedValues(setting: Setting): string {
  if (setting.kind === 'choice') return `one of ${Object.keys(setting.options).join(', ')}`;
  const range = `a ${setting.whole ? 'whole ' : ''}number from ${setting.min} to ${setting.max}`;
  return setting.initial === 'auto' ? `${range}, or auto` : range;
}

/** Checks a value, which may still be the text that was typed. */
export function parseSetting(name: string, setting: Setting, given: SettingValue): SettingValue {
  const text = String(given).trim().toLowerCase();
  if (setting.kind === 'choice') {
    if (Object.hasOwn(setting.options, text)) return text;
  } else {
    if (text === 'auto' && setting.initial === 'auto') return text;
    const value = text === '' ? NaN : Number(text);
    if (value >= setting.min && value <= setting.max && (!setting.whole || Number.isInteger(value))) return value;
  }
  throw new InputError(`${name} must be ${allowedValues(setting)}, not "${given}".`);
}

/** Every setting of the learner: the given ones checked, the rest at their initial values. */
export function resolveSettings(spec: LearnerSpec, given: SettingValues): SettingValues {
  const known = Object.keys(spec.settings);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    const choices = known.length ? `Its settings are ${known.join(', ')}.` : 'It has none.';
    throw new InputError(`${spec.label} has no setting "${unknown}". ${choices}`);
  }
  return Object.fromEntries(
    Object.entries(spec.settings).map(([key, setting]) => [
      key,
      parseSetting(key, setting, given[key] ?? setting.initial),
    ]),
  );
}
