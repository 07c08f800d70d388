import { isDeepStrictEqual } from 'node:util';
import type { Design } from '$shared/analysis';
import { counted } from '$shared/format';
import type { Choices, ModelChoice } from '$shared/project';
import { STEP_LABELS } from '$shared/shaping';
import { settingOf } from '$shared/sweep/sweep';
import type { ImportOptions } from '$shared/table';

const plain = (value: unknown): unknown => JSON.parse(JSON.stringify([value]));

/** A key that is undefined counts as absent. */
export const same = (a: unknown, b: unknown): boolean => a === b || isDeepStrictEqual(plain(a), plain(b));

const changedKeys = <Values extends object>(before: Values, after: Values): (keyof Values & string)[] =>
  (Object.keys({ ...before, ...after }) as (keyof Values & string)[]).filter((key) => !same(before[key], after[key]));

/** The one column whose entry differs, or else how many do. */
function changedColumns(before: { name: string }[] = [], after: { name: string }[] = []): string {
  const [old, now] = [before, after].map((entries) => new Map(entries.map((entry) => [entry.name, entry])));
  const names = [...new Set([...old.keys(), ...now.keys()])].filter((name) => !same(old.get(name), now.get(name)));
  return names.length === 1 ? names[0] : counted(names.length, 'column');
}

const OPTION_WORDS: Partial<Record<keyof ImportOptions, string>> = {
  encoding: 'encoding',
  separator: 'separator',
  decimal: 'decimal mark',
  skipLines: 'lines to skip',
  header: 'header row',
  sheet: 'sheet',
  dateOrder: 'date order',
};

function ofSteps({ steps: before = [] }: ImportOptions, { steps: after = [] }: ImportOptions): string | undefined {
  const [gone, come] = [
    before.filter((step) => !after.some((other) => same(step, other))),
    after.filter((step) => !before.some((other) => same(step, other))),
  ];
  if (same(before, after)) return undefined;
  if (gone.length > 1 || come.length > 1 || gone.length + come.length === 0) return 'change the steps';
  const verb = gone.length === 0 ? 'add' : come.length === 0 ? 'remove' : 'change';
  return `${verb} the step “${STEP_LABELS[[...come, ...gone][0].kind]}”`;
}

function ofOptions(before: ImportOptions, after: ImportOptions): string | undefined {
  const layout = changedKeys(before, after).filter((key) => key !== 'columns' && key !== 'steps');
  if (layout.length > 0) return `change the ${(layout.length === 1 && OPTION_WORDS[layout[0]]) || 'import options'}`;
  if (same(before.columns ?? [], after.columns ?? [])) return ofSteps(before, after);
  return `change the type of ${changedColumns(before.columns, after.columns)}`;
}

/** Of several that change together, the first is what the user asked for. */
const DESIGN_WORDS: [keyof Design, string][] = [
  ['task', 'task'],
  ['scheme', 'validation scheme'],
  ['test', 'test rows'],
  ['folds', 'folds'],
  ['seed', 'seed'],
  ['costs', 'costs'],
];

function ofDesign(before: Design, after: Design): string | undefined {
  const keys = changedKeys(before, after);
  if (keys.includes('target')) return after.target === '' ? 'clear the target' : `pick the target ${after.target}`;
  if (keys.includes('roles')) return `change the role of ${changedColumns(before.roles, after.roles)}`;
  const words = DESIGN_WORDS.find(([key]) => keys.includes(key))?.[1];
  return words && `change the ${words}`;
}

function ofModel(before: ModelChoice, after: ModelChoice): string | undefined {
  if (before.name !== after.name) return `rename ${before.name}`;
  if (before.threshold !== after.threshold) return `change the threshold of ${after.name}`;
  const keys = changedKeys(before.settings, after.settings);
  if (keys.length === 1) return `change “${settingOf(after.kind, keys[0]).label}” of ${after.name}`;
  return same(before, after) ? undefined : `change the settings of ${after.name}`;
}

function ofModels(before: ModelChoice[], after: ModelChoice[]): string | undefined {
  const lacking = (list: ModelChoice[]) => (model: ModelChoice) => !list.some(({ id }) => id === model.id);
  const [gone, come] = [before.find(lacking(after)), after.find(lacking(before))];
  if (gone) return `delete ${gone.name}`;
  if (come) return `add ${come.name}`;
  return before.map((model, place) => ofModel(model, after[place])).find(Boolean);
}

/** What follows "Undo". */
export const nameOfChange = (before: Choices, after: Choices): string =>
  ofOptions(before.options, after.options) ??
  ofDesign(before.design, after.design) ??
  ofModels(before.models, after.models) ??
  (same(before.positive, after.positive) ? 'the last change' : 'change the positive class');
