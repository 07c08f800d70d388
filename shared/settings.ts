import type { Task } from './analysis';
import { parseEntries, writeEntries } from './by-class';
import { parseConstraints, writeConstraints } from './by-column';
import { InputError } from './errors';
import type { Extent } from './extent';
import { HIGHEST_DEGREE, respellPairs, respellPowers } from './terms';

interface Described {
  label: string;
  /** One line. */
  help: string;
  /** Where the setting applies to one task only. */
  task?: Task;
  /** Where it applies only while another setting has a certain value. */
  when?: readonly [key: string, value: string];
}

export interface NumberSetting extends Described {
  kind: 'number';
  initial: number;
  min: number;
  max: number;
  whole?: boolean;
  /** The values worth trying, in rising order. */
  tune?: readonly number[];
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

/** A preset, or a number above zero for every class. See by-class.ts. */
export interface PerClassSetting extends Omit<ChoiceSetting, 'kind'> {
  kind: 'perClass';
}

/** `equal`, or a number from zero up for some pairs of an actual and a predicted class. See by-class.ts. */
export interface PerMistakeSetting extends Described {
  kind: 'perMistake';
  initial: 'equal';
}

/** `none`, or a direction for some predictors. See by-column.ts. */
export interface PerColumnSetting extends Described {
  kind: 'perColumn';
  initial: 'none';
}

/** `auto`, or a list that the setting itself reads. See member-list.ts. */
export interface ListSetting extends Described {
  kind: 'list';
  initial: 'auto';
  /** What it accepts, in words. */
  allowed: string;
  /** The standard spelling; null if the text is not such a list. */
  read(text: string): string | null;
}

/** Other learners, each with its settings. */
export interface MembersSetting extends Omit<ListSetting, 'kind'> {
  kind: 'members';
  /** Those that can be chosen, by kind. */
  specs: Record<string, LearnerSpec>;
}

/** `none`, or terms to add to a linear model: a degree for some predictors, or pairs of them or `all`. See terms.ts. */
export interface TermsSetting extends Described {
  kind: 'powers' | 'pairs';
  initial: 'none';
}

export type ClassSetting = PerClassSetting | PerMistakeSetting;
export type Setting =
  | NumberSetting
  | AutoNumberSetting
  | ChoiceSetting
  | ClassSetting
  | PerColumnSetting
  | TermsSetting
  | ListSetting
  | MembersSetting;
export type SettingValue = number | string;
export type SettingValues = Record<string, SettingValue>;

/** The one description of a learner, from which its form, command line, validation and help all come. */
export interface LearnerSpec {
  label: string;
  summary: string;
  settings: Record<string, Setting>;
  /** Why it does not suit a table, and what to use instead; null where it does. It is given every setting. */
  unsuited?(extent: Extent, settings: SettingValues): string | null;
}

type ValueOf<S> = S extends { kind: ClassSetting['kind'] | TermsSetting['kind'] | 'list' | 'members' | 'perColumn' }
  ? string
  : S extends { options: infer Options }
    ? keyof Options
    : S extends { initial: 'auto' }
      ? number | 'auto'
      : number;

export type SettingsOf<Spec extends LearnerSpec> = { [Key in keyof Spec['settings']]: ValueOf<Spec['settings'][Key]> };

const LARGEST_BY_CLASS = 1e9;

export const isByClass = (setting: Setting): setting is ClassSetting =>
  setting.kind === 'perClass' || setting.kind === 'perMistake';

export const isTerms = (setting: Setting): setting is TermsSetting =>
  setting.kind === 'powers' || setting.kind === 'pairs';

/** Whether a key is `KIND.KEY`, a setting of a learner within another. */
export const isNested = (key: string): boolean => key.includes('.');

/** The settings that bear on a task, or on either if it is not known, given the values of the others. */
export function settingsInUse({ settings }: LearnerSpec, values: SettingValues, task?: Task): [string, Setting][] {
  const inUse = ({ task: only, when }: Setting): boolean =>
    (!only || !task || only === task) &&
    (!when || ((values[when[0]] ?? settings[when[0]].initial) === when[1] && inUse(settings[when[0]])));
  return Object.entries(settings).filter(([, setting]) => inUse(setting));
}

/** What a setting accepts, in words. */
export function allowedValues(setting: Setting): string {
  if ('allowed' in setting) return setting.allowed;
  if (setting.kind === 'choice') return `one of ${Object.keys(setting.options).join(', ')}`;
  if (setting.kind === 'perClass')
    return `${Object.keys(setting.options).join(', ')}, or CLASS:NUMBER,... with numbers above 0`;
  if (setting.kind === 'perMistake') return 'equal, or "ACTUAL as PREDICTED:NUMBER,..." with numbers from 0 up';
  if (setting.kind === 'perColumn') return 'none, or COLUMN:up,COLUMN:down,...';
  if (isTerms(setting))
    return setting.kind === 'pairs'
      ? 'none, all, or COLUMN*COLUMN,...'
      : `none, or COLUMN:DEGREE,... with degrees from 1 to ${HIGHEST_DEGREE}`;
  const range = `a ${setting.whole ? 'whole ' : ''}number from ${setting.min} to ${setting.max}`;
  return setting.initial === 'auto' ? `${range}, or auto` : range;
}

/** The entries in their standard spelling; null if the text is not a list of them. Class names are checked by the learner. */
function parseByClass(name: string, { kind }: ClassSetting, text: string): string | null {
  const entries = parseEntries(text, kind === 'perClass' ? 1 : 2);
  if (!entries) return null;
  const seen = new Set<string>();
  for (const { classes, value } of entries) {
    const which = classes.map((own) => `"${own}"`).join(' as ');
    if (!(value > 0 || (value === 0 && kind === 'perMistake'))) return null;
    if (value > LARGEST_BY_CLASS)
      throw new InputError(`${name}: the number for ${which} must be at most ${LARGEST_BY_CLASS}.`);
    if (classes[0] === classes[1]) throw new InputError(`${name}: ${which} is no mistake, so it costs nothing.`);
    if (seen.has(which)) throw new InputError(`${name}: ${which} is given twice.`);
    seen.add(which);
  }
  return writeEntries(entries);
}

/** As `parseByClass`. Column names are checked when the model is fitted. */
function parseByColumn(name: string, text: string): string | null {
  const constraints = parseConstraints(text);
  const seen = new Set<string>();
  for (const { column } of constraints ?? []) {
    if (seen.has(column)) throw new InputError(`${name}: "${column}" is given twice.`);
    seen.add(column);
  }
  return constraints && writeConstraints(constraints);
}

/** Checks a value, which may still be the text that was typed. */
export function parseSetting(name: string, setting: Setting, given: SettingValue): SettingValue {
  const text = String(given).trim().toLowerCase();
  if (setting.kind === 'choice') {
    if (Object.hasOwn(setting.options, text)) return text;
  } else if (setting.kind === 'perColumn') {
    const constraints = text === setting.initial ? text : parseByColumn(name, String(given).trim());
    if (constraints) return constraints;
  } else if ('read' in setting) {
    const list = text === setting.initial ? text : setting.read(String(given).trim());
    if (list) return list;
  } else if (isTerms(setting)) {
    if (text === setting.initial || (text === 'all' && setting.kind === 'pairs')) return text;
    const terms = (setting.kind === 'pairs' ? respellPairs : respellPowers)(name, String(given).trim());
    if (terms) return terms;
  } else if (isByClass(setting)) {
    if (text === setting.initial || ('options' in setting && Object.hasOwn(setting.options, text))) return text;
    const entries = parseByClass(name, setting, String(given).trim());
    if (entries) return entries;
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
    const listed = new Set(known.map((key) => (isNested(key) ? 'LEARNER.KEY' : key)));
    const choices = known.length ? `Its settings are ${[...listed].join(', ')}.` : 'It has none.';
    throw new InputError(`${spec.label} has no setting "${unknown}". ${choices}`);
  }
  return Object.fromEntries(
    Object.entries(spec.settings).map(([key, setting]) => [
      key,
      parseSetting(key, setting, given[key] ?? setting.initial),
    ]),
  );
}

/** The given settings, checked, without those that are at their initial values. */
export function departures(spec: LearnerSpec, given: SettingValues): SettingValues {
  const all = Object.entries(resolveSettings(spec, given));
  return Object.fromEntries(all.filter(([key, value]) => value !== spec.settings[key].initial));
}
