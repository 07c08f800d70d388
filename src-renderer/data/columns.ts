import type { LucideIcon } from '@lucide/svelte';
import ArrowUpNarrowWide from '@lucide/svelte/icons/arrow-up-narrow-wide';
import Calendar from '@lucide/svelte/icons/calendar';
import Hash from '@lucide/svelte/icons/hash';
import Shapes from '@lucide/svelte/icons/shapes';
import Type from '@lucide/svelte/icons/type';
import { DEFAULT_DESIGN, suggestedRole, tiesTo, type ColumnRole, type Design } from '$shared/analysis';
import type { ColumnChoice, ColumnSummary, ColumnType } from '$shared/table';
import { classColour } from '../styles/palette';
import { editDesign, editImportOptions } from '../edits';
import { app, attempt } from '../store.svelte';
import { currentSteps, withColumnStep } from './steps/steps';

export type { ColumnRole };

export const TYPES: Record<ColumnType, { label: string; icon: LucideIcon }> = {
  numeric: { label: 'Number', icon: Hash },
  categorical: { label: 'Category', icon: Shapes },
  ordinal: { label: 'Ordered', icon: ArrowUpNarrowWide },
  date: { label: 'Date', icon: Calendar },
  text: { label: 'Text', icon: Type },
};

export const ROLES: Record<ColumnRole, string> = {
  predictor: 'Predictor',
  target: 'Target',
  weight: 'Weight',
  group: 'Group',
  ignored: 'Ignored',
};

/** The columns that have `search` in their name, with one of just that name first. */
export function matching(columns: ColumnSummary[], search: string): ColumnSummary[] {
  const wanted = search.trim().toLowerCase();
  const exact = ({ name }: ColumnSummary): number => Number(name.toLowerCase() === wanted);
  return columns.filter(({ name }) => name.toLowerCase().includes(wanted)).sort((a, b) => exact(b) - exact(a));
}

/** A run of over `most` numbered columns, such as pixels, would bury the few others, among which the target will be. */
export function oddOnesFirst(columns: ColumnSummary[], most: number): ColumnSummary[] {
  const stemOf = ({ name }: ColumnSummary): string => name.replaceAll(/\d+/g, '0');
  const counts = new Map<string, number>();
  for (const stem of columns.map(stemOf)) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const inRun = (column: ColumnSummary): boolean => counts.get(stemOf(column))! > most;
  return [...columns.filter((column) => !inRun(column)), ...columns.filter(inRun)];
}

/** The colour that a level has as a class of the target, if it is one. */
export function levelColour(column: ColumnSummary, level: string): string | undefined {
  const study = app.plannedStudy;
  const place = study?.target === column.name ? study.classes.indexOf(level) : -1;
  return place < 0 ? undefined : classColour(place);
}

export function changeDesign(change: Partial<Design>): void {
  void attempt(editDesign(change));
}

/** A target that is given another role leaves the design without one, and a group leaves it with plain folds. A new weight takes the place of the old. */
export function setRole(columns: ColumnSummary[], role: ColumnRole): void {
  const { target, scheme } = app.design;
  const names = new Set(columns.map(({ name }) => name));
  const vacated = {
    ...(names.has(target) && { target: '' }),
    ...(scheme.kind === 'groups' && names.has(scheme.column) && { scheme: DEFAULT_DESIGN.scheme }),
  };
  if (role === 'target') return changeDesign({ ...vacated, target: columns[0].name });
  if (role === 'group') return changeDesign({ ...vacated, scheme: { kind: 'groups', column: columns[0].name } });
  const ties = tiesTo(target, app.data?.summary?.columns ?? []);
  const roles = [
    ...app.design.roles.filter((other) => !names.has(other.name) && !(role === 'weight' && other.role === role)),
    ...columns
      .filter((column) => ties.has(column.name) || suggestedRole(column) !== role)
      .map(({ name }) => ({ name, role })),
  ];
  changeDesign({ ...vacated, roles });
}

function choose(choices: ColumnChoice[], instead: Set<string>, steps = currentSteps()): void {
  const options = app.data?.options;
  const others = options?.columns?.filter(({ name }) => !instead.has(name)) ?? [];
  void attempt(
    editImportOptions({
      ...options,
      columns: [...others, ...choices],
      steps: steps.length > 0 ? steps : undefined,
    }),
  );
}

/** Reads the file again; without a type, it is worked out. The categories that a formula gives can only be given an order. */
export function retype(columns: ColumnSummary[], type?: ColumnType): void {
  const names = new Set(columns.map(({ name }) => name));
  const orders = columns.filter((column) => column.sources && column.type === 'categorical');
  const steps =
    type === 'ordinal'
      ? orders.reduce(
          (all, { name }) => withColumnStep(all, { kind: 'order', column: name, levels: [] }),
          currentSteps(),
        )
      : currentSteps().filter((step) => step.kind !== 'order' || !names.has(step.column));
  const read = columns.filter(({ sources }) => !sources);
  choose(type ? read.map(({ name }) => ({ ...chosenType(name), name, type })) : [], names, steps);
}

/** Reads the file again, with these marks as categories of the column. */
export function keepMarks({ name, type }: ColumnSummary, keep: string[]): void {
  choose([{ name, type, ...chosenType(name), keep }], new Set([name]));
}

/** The user's choice for the column, if they have made one. */
export const chosenType = (name: string): ColumnChoice | undefined =>
  app.data?.options.columns?.find((choice) => choice.name === name);
