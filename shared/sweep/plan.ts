import { allOf } from '../format';
import { InputError } from '../errors';
import { studyExtent, type Extent } from '../extent';
import { LEARNERS, type Recipe } from '../learners';
import { rankingMetric } from '../metrics';
import type { Study } from '../results';
import {
  departures,
  isNested,
  settingsInUse,
  type LearnerSpec,
  type SettingValue,
  type SettingValues,
} from '../settings';
import { isEdited } from '../studio';
import { objectionTo } from '../suitability';
import { isOwn, ROWS, settingOf, valueLabel, type Step, type Sweep, type Trial } from './sweep';
import {
  baseKey,
  beyondTable,
  inOrder,
  isSweepable,
  typedValues,
  usualShares,
  usualValues,
  type Sweepable,
} from './values';

const SHARE: Sweepable = { kind: 'number', label: 'A share of the rows', help: '', initial: 1, min: 0.0001, max: 1 };

/** By setting: the values that its learner's other settings need, where it has them, so as not to hide its effect. */
const MAKING_WAY = new Map<string, SettingValues>([
  ['maxDepth', { prune: 'none' }],
  ['cp', { prune: 'none' }],
  ['minLeaf', { prune: 'none', minSplit: 2 }],
  ['minSplit', { prune: 'none', minLeaf: 1 }],
  ['trees', { stopping: 'none' }],
]);

/** A size that was picked in the studio takes the place of these. */
const SET_BY_SHAPE = ['prune', 'cp'];

const valueOf = ({ kind, settings }: Recipe, key: string): SettingValue =>
  settings[key] ?? settingOf(kind, key).initial;

/** What a split learns from. */
function splitExtent(study: Study): Extent {
  return { ...studyExtent(study), rows: Math.max(1, Math.round(study.learningRows / (1 + study.heldOutRatio))) };
}

function allSweepable({ kind, shape }: Recipe, study: Study): [string, Sweepable][] {
  return Object.entries((LEARNERS[kind] as LearnerSpec).settings).flatMap(([key, setting]): [string, Sweepable][] =>
    isSweepable(setting) && (setting.task ?? study.task) === study.task && !(shape && SET_BY_SHAPE.includes(key))
      ? [[key, setting]]
      : [],
  );
}

/** The settings to offer, those that govern how closely a model fits first. Of bagging's many learners, only the chosen one's. */
export function sweepableSettings(recipe: Recipe, study: Study): [string, Sweepable][] {
  if (isEdited(recipe.shape)) return [];
  const inUse = new Set(settingsInUse(LEARNERS[recipe.kind], recipe.settings, study.task).map(([key]) => key));
  const rank = ([, setting]: [string, Sweepable]): number => +(setting.kind !== 'number' || 'when' in setting);
  return allSweepable(recipe, study)
    .filter(([key]) => !isNested(key) || inUse.has(key))
    .sort((a, b) => rank(a) - rank(b));
}

/** The other settings that have to change for `key` to take effect. */
function makingWay(recipe: Recipe, key: string): SettingValues {
  const { settings }: LearnerSpec = LEARNERS[recipe.kind];
  const prefix = key.slice(0, -baseKey(key).length);
  const needs = Object.entries(MAKING_WAY.get(baseKey(key)) ?? {}).map(([other, value]): [string, SettingValue] => [
    prefix + other,
    value,
  ]);
  for (let { when } = settings[key]; when; { when } = settings[when[0]]) needs.push([...when]);
  const matters = (other: string): boolean =>
    Object.hasOwn(settings, other) && !(recipe.shape && SET_BY_SHAPE.includes(other));
  return Object.fromEntries(needs.filter(([other, value]) => matters(other) && valueOf(recipe, other) !== value));
}

function noteOn({ kind, shape, tuned }: Recipe, changes: SettingValues): string | null {
  const changed = Object.entries(changes).map(
    ([over, value]) => `“${settingOf(kind, over).label}” is set to ${valueLabel({ kind, over }, value)}`,
  );
  const sentences = [
    changed.length > 0 && `So that the setting takes effect, ${allOf(changed)} at every value.`,
    shape && 'Each tree is cut back at the complexity that was picked in the studio.',
    tuned && 'A search chose this model’s settings on these splits, which flatters the figures here a little.',
  ];
  return sentences.filter(Boolean).join(' ') || null;
}

function settingSteps(recipe: Recipe, key: string, typed: string, study: Study): Pick<Sweep, 'steps' | 'own' | 'note'> {
  const spec: LearnerSpec = LEARNERS[recipe.kind];
  const setting = allSweepable(recipe, study).find(([own]) => own === key)?.[1];
  if (!setting) {
    const keys = [...sweepableSettings(recipe, study).map(([own]) => own), ROWS];
    throw new InputError(`${spec.label} cannot be swept over "${key}" here. Choose from ${keys.join(', ')}.`);
  }
  const extent = splitExtent(study);
  const changes = makingWay(recipe, key);
  const own = { value: valueOf(recipe, key), settings: departures(spec, recipe.settings) };
  let values = typedValues(setting, typed);
  if (values.length === 0) {
    values = usualValues(key, setting, extent);
    if (typeof own.value === 'number' && Object.keys(changes).length === 0) values = inOrder([...values, own.value]);
  }
  const steps = values.map((value): Step => {
    const settings = departures(spec, { ...recipe.settings, ...changes, [key]: value });
    const skipped = beyondTable(key, value, extent) ?? objectionTo({ ...recipe, settings }, study);
    return { value, settings, ...(skipped && { skipped }) };
  });
  return { steps, own, note: noteOn(recipe, changes) };
}

function rowSteps(recipe: Recipe, typed: string, study: Study): Pick<Sweep, 'steps' | 'own' | 'note'> {
  const objection = objectionTo(recipe, study);
  if (objection) throw new InputError(objection);
  const settings = departures(LEARNERS[recipe.kind], recipe.settings);
  const given = typedValues(SHARE, typed);
  const shares = given.length > 0 ? inOrder([...given, 1]) : usualShares(splitExtent(study));
  return { steps: shares.map((value) => ({ value, settings })), own: { value: 1, settings }, note: noteOn(recipe, {}) };
}

/** A sweep of which nothing is measured yet. `typed` lists its values, or is empty for the usual ones. */
export function planSweep(recipe: Recipe, over: string, typed: string, study: Study): Sweep {
  if (isEdited(recipe.shape))
    throw new InputError('A tree that was edited by hand cannot be fitted again on other rows, so it cannot be swept.');
  const planned = over === ROWS ? rowSteps(recipe, typed, study) : settingSteps(recipe, over, typed, study);
  const sweep = { kind: recipe.kind, over, metric: rankingMetric(study), ...planned };
  return { ...sweep, own: sweep.steps.find((step) => isOwn(sweep, step)) ?? sweep.own };
}

/** The steps that are left to measure, each with its trial. */
export function trialsOf(
  { kind, over, steps, own }: Sweep,
  { shape, threshold }: Recipe,
): { step: Step; trial: Trial }[] {
  return [...new Set([...steps, own])]
    .filter(({ skipped }) => !skipped)
    .map((step) => ({
      step,
      trial: {
        recipe: {
          kind,
          settings: step.settings,
          ...(shape && { shape }),
          ...(threshold !== undefined && { threshold }),
        },
        share: over === ROWS ? Number(step.value) : 1,
      },
    }));
}
