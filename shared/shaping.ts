import type { ImportOptions } from './table';

/** Levels that become one, named `into`. That may be one of them, another level, or a new name. */
export interface LevelGroup {
  into: string;
  levels: string[];
}

export interface MergeStep {
  kind: 'merge';
  column: string;
  groups: LevelGroup[];
}

/** Makes a column of categories ordinal, lowest level first. Levels that are not listed follow. */
export interface OrderStep {
  kind: 'order';
  column: string;
  levels: string[];
}

/** Adds a column. */
export interface FormulaStep {
  kind: 'formula';
  name: string;
  formula: string;
}

/** Keeps the rows in which the formula is true. */
export interface FilterStep {
  kind: 'filter';
  formula: string;
}

/** Keeps the first of the rows that agree in every column but those of `except`, such as identifiers. */
export interface DeduplicateStep {
  kind: 'deduplicate';
  except: string[];
}

/** One change of a table after it is read. Steps apply in order, each to the result of those before it. */
export type Step = MergeStep | OrderStep | FormulaStep | FilterStep | DeduplicateStep;

export const withStep = (options: ImportOptions, step: Step): ImportOptions => ({
  ...options,
  steps: [...(options.steps ?? []), step],
});

/** Also the way to merge rare classes. */
export const mergeStep = (column: string, levels: string[], into: string): MergeStep => ({
  kind: 'merge',
  column,
  groups: [{ into, levels }],
});
