// Writes choices as the flags that hosts/cli reads. Each function gives arguments, which no shell has seen yet.

import Papa from 'papaparse';
import { DEFAULT_DESIGN, DEFAULT_TEST_SHARE, rolesOf, type ColumnRole, type Design } from '$shared/analysis';
import { COSTS } from '$shared/decisions';
import { LEARNERS, type Recipe } from '$shared/learners';
import { departures } from '$shared/settings';
import { deduplicateStep, type Step } from '$shared/shaping';
import type { ColumnChoice, ColumnSummary, ImportOptions } from '$shared/table';
import { foldName } from '../../io/columns/names';
import { clean, isMissingMark } from '../../io/columns/words';

export const SEPARATOR_NAMES = { comma: ',', semicolon: ';', tab: '\t', bar: '|', space: ' ' };

/** Nothing without a value. One that starts with a dash is joined on, or `-V` would be taken for a flag of its own. */
export function flag(name: string, value: string | number | undefined): string[] {
  if (value === undefined) return [];
  return String(value).startsWith('-') ? [`--${name}=${value}`] : [`--${name}`, String(value)];
}

/** `all` are the names that the list could be mistaken for. */
export function columnFlags(name: 'ignore' | 'use', columns: string[], all = columns): string[] {
  const lists = all.some((column) => column.includes(',')) ? columns : [columns.join(',')];
  return lists.filter(Boolean).flatMap((list) => flag(name, list));
}

/** The columns that `--drop-duplicates` passes over, given the lists of `--ignore`. */
export function deduplication(columns: ColumnSummary[], ignored: string[] = []): Step {
  const names = new Set(ignored.flatMap((list) => [list, ...list.split(',')]).map(foldName));
  return deduplicateStep(
    columns.filter(({ sources }) => !sources),
    (name) => names.has(foldName(name)),
  );
}

const isPlainValue = (text: string): boolean => text !== '' && text === clean(text) && !/\p{Cc}|\ufeff/u.test(text);
const isPlainName = (text: string): boolean => isPlainValue(text) && !text.includes('=');
const list = (values: string[]): string => Papa.unparse([values]);
const listable = (values: string[]): boolean => values.length > 0 && values.every(isPlainValue);

/** Null where a step's own flag would not be read back as that step. */
function ownFlags(step: Step): string[] | null {
  switch (step.kind) {
    case 'filter':
      return flag('filter', step.formula);
    case 'formula':
      return isPlainName(step.name) ? flag('add', `${step.name}=${step.formula}`) : null;
    case 'missing':
    case 'order': {
      const values = step.kind === 'order' ? step.levels : step.values;
      return isPlainName(step.column) && listable(values) ? flag(step.kind, `${step.column}=${list(values)}`) : null;
    }
    case 'merge': {
      const { column, groups } = step;
      // A flag merges one group, so a later flag could take in what an earlier one has made.
      const taken = groups.flatMap(({ into, levels }) => [...new Set([into, ...levels])]);
      const plain = groups.every(({ into, levels }) => isPlainName(into) && !/^[<>]$/.test(into) && listable(levels));
      if (!plain || !isPlainName(column) || new Set(taken).size < taken.length) return null;
      return groups.flatMap(({ into, levels }) => flag('merge', `${column}=${into}=${list(levels)}`));
    }
    case 'deduplicate':
      return null;
  }
}

const exactFlag = (step: Step): string[] => flag('step', JSON.stringify(step));

export const stepFlags = (step: Step): string[] => ownFlags(step) ?? exactFlag(step);

/** Whether `--order` leaves the reading of its column alone: it also types the column, and keeps the marks that it lists. */
function readsAlike(step: Step, choices: ColumnChoice[], columns: ColumnSummary[]): boolean {
  if (step.kind !== 'order' || columns.some(({ name, sources }) => sources && name === step.column)) return true;
  const choice = choices.find(({ name }) => name === step.column);
  return Boolean(choice && step.levels.every((level) => !isMissingMark(level) || choice.keep?.includes(level)));
}

function withRole(role: ColumnRole, columns: ColumnSummary[], design: Design): string[] {
  const [roles, unasked] = [rolesOf(columns, design), rolesOf(columns, { ...design, roles: [] })];
  return columns.filter((_, place) => roles[place] === role && unasked[place] !== role).map(({ name }) => name);
}

export function stepLines(options: ImportOptions, columns: ColumnSummary[], design: Design): string[][] {
  const usual = JSON.stringify(deduplication(columns, withRole('ignored', columns, design)));
  return (options.steps ?? []).map((step) => {
    if (JSON.stringify(step) === usual) return ['--drop-duplicates'];
    return readsAlike(step, options.columns ?? [], columns) ? stepFlags(step) : exactFlag(step);
  });
}

export function importLines(options: ImportOptions, columns: ColumnSummary[]): string[][] {
  const { sheet, encoding, separator, decimal, dateOrder, skipLines, header } = options;
  const separatorName = Object.entries(SEPARATOR_NAMES).find(([, character]) => character === separator)?.[0];
  // A choice may outlive its column, and the command line refuses one that has.
  const read = new Set(columns.filter(({ sources }) => !sources).map(({ name }) => foldName(name)));
  const choices = options.columns?.filter(({ name }) => read.has(foldName(name))) ?? [];
  return [
    [
      ...flag('sheet', sheet),
      ...flag('encoding', encoding),
      ...flag('separator', separatorName ?? separator),
      ...flag('decimal', decimal),
      ...flag('date-order', dateOrder),
      ...flag('skip-lines', skipLines),
      ...(header === undefined ? [] : [header ? '--header' : '--no-header']),
    ],
    choices.flatMap(({ name, type, keep = [] }) => [
      ...flag('type', `${name}=${type}`),
      ...(keep.length > 0 ? flag('not-missing', `${name}=${list(keep)}`) : []),
    ]),
  ];
}

export function roleFlags(columns: ColumnSummary[], design: Design): string[] {
  const names = columns.map(({ name }) => name);
  return [
    ...columnFlags('ignore', withRole('ignored', columns, design), names),
    ...columnFlags('use', withRole('predictor', columns, design), names),
    ...flag('weight', withRole('weight', columns, design).at(0)),
  ];
}

/** The seed is given even where it is the default, as it is what makes the figures the same. */
export function splitFlags({ test, scheme, folds, seed }: Design): string[] {
  const share = test.kind === 'share' ? test.share : 0;
  const usesFolds = scheme.kind !== 'random' && scheme.kind !== 'halves';
  return [
    ...(test.kind === 'file'
      ? [...flag('test', test.path), ...flag('test-sheet', test.sheet)]
      : flag('test-share', share === DEFAULT_TEST_SHARE ? undefined : share)),
    ...('column' in scheme ? flag(scheme.kind === 'time' ? 'time' : 'group', scheme.column) : []),
    ...('repeats' in scheme ? [...flag('scheme', scheme.kind), ...flag('repeats', scheme.repeats)] : []),
    ...('share' in scheme ? flag('held-out', scheme.share) : []),
    ...(usesFolds && folds !== DEFAULT_DESIGN.folds ? flag('cv', folds) : []),
    ...flag('seed', seed),
  ];
}

export const costFlags = ({ costs }: Pick<Design, 'costs'>): string[] =>
  flag('costs', costs === COSTS.initial ? undefined : costs);

export const recipeFlags = ({ kind, settings }: Recipe): string[] => [
  ...flag('model', kind),
  ...Object.entries(departures(LEARNERS[kind], settings)).flatMap(([key, value]) => flag('set', `${key}=${value}`)),
];
