import { someOf } from './format';
import type { ColumnSummary, ColumnType, GridPage } from './table';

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

/** Makes these values of a column missing. Numbers are written with a decimal point, and dates as 2024-01-31. */
export interface MissingStep {
  kind: 'missing';
  column: string;
  values: string[];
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
export type Step = MergeStep | OrderStep | MissingStep | FormulaStep | FilterStep | DeduplicateStep;

/** What a step did to a table. */
export interface StepReport {
  step: Step;
  /** The columns that it reads. */
  uses: string[];
  /** Such as "12 rows removed". */
  outcome: string;
  /** Why it was passed over. No model is fitted until it is mended or removed. */
  error?: string;
}

/** A formula tried on the top of the table, as the steps before it leave it. */
export type FormulaTrial =
  | {
      type: ColumnType;
      uses: { name: string; type: ColumnType }[];
      /** A few rows: the columns that it uses, and then its result. */
      examples: GridPage;
      /** The rows that were tried, whether they are all, and in how many of them it is missing, and true. */
      rows: number;
      whole: boolean;
      missing: number;
      kept: number;
      notes: string[];
    }
  /** `start` and `end` are places in the formula. */
  | { error: string; start: number; end: number };

export const MOST_FORMULA_CHARACTERS = 4000;

export const STEP_LABELS: Record<Step['kind'], string> = {
  formula: 'Add a column',
  filter: 'Keep rows',
  deduplicate: 'Drop duplicates',
  merge: 'Merge levels',
  order: 'Order levels',
  missing: 'Mark as missing',
};

/** A column's name as a formula has to spell it. */
export const nameInFormula = (name: string): string =>
  /^[\p{L}_][\p{L}\d_.]*$/u.test(name) && !/^(and|or|not|in)$/i.test(name) ? name : `[${name.replaceAll(']', ']]')}]`;

/** What follows the step's label. */
export function describeStep(step: Step): string {
  switch (step.kind) {
    case 'formula':
      return `${nameInFormula(step.name)} = ${step.formula}`;
    case 'filter':
      return step.formula;
    case 'deduplicate':
      return `Rows that agree in every column${step.except.length > 0 ? ` but ${someOf(step.except, 5)}` : ''}`;
    case 'merge': {
      const groups = step.groups.slice(0, 5).map(({ into, levels }) => `${someOf(levels, 8)} into "${into}"`);
      return `${step.column}: ${groups.join('; ')}${step.groups.length > 5 ? '; …' : ''}`;
    }
    case 'order':
      if (step.levels.length === 0) return `${step.column}: as they stand`;
      return `${step.column}: ${step.levels.slice(0, 20).join(' < ')}${step.levels.length > 20 ? ' < …' : ''}`;
    case 'missing':
      return `${step.column}: ${someOf(step.values, 10)}`;
  }
}

/** Why no model can be fitted to a table with these steps, if one of them has failed. */
export function stepFailure(reports: StepReport[] = []): string | undefined {
  const place = reports.findIndex(({ error }) => error !== undefined);
  if (place < 0) return undefined;
  return `Step ${place + 1} (${describeStep(reports[place].step)}) cannot be applied. ${reports[place].error}`;
}

/** Also the way to merge rare classes. */
export const mergeStep = (column: string, levels: string[], into: string): MergeStep => ({
  kind: 'merge',
  column,
  groups: [{ into, levels }],
});

/** Identifiers are not compared, since they would tell every row apart. */
export const deduplicateStep = (columns: ColumnSummary[], ignored?: (name: string) => boolean): DeduplicateStep => ({
  kind: 'deduplicate',
  except: columns.filter(({ name, identifier }) => identifier || ignored?.(name)).map(({ name }) => name),
});
