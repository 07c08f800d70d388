import type { Scheme } from './schemes';
import type { ColumnSummary, TableSource } from './table';

export type Task = 'classification' | 'regression';

/** At most one column is the weight: how much each row counts, in fitting and in every figure. */
export type Role = 'predictor' | 'weight' | 'ignored';

/** A column's part in a design. The scheme names the group column. */
export type ColumnRole = Role | 'target' | 'group';

/** Where the test rows come from. Without a `sheet`, a workbook's is the first that has the table's columns. */
export type TestSplit =
  { kind: 'share'; share: number } | { kind: 'file'; path: string; sheet?: string } | { kind: 'none' };

/** The question that is put to a table, and how answers are judged. */
export interface Design {
  target: string;
  /** Null leaves it to `suggestedTask`. */
  task: Task | null;
  /** The user's departures from `suggestedRole`. */
  roles: { name: string; role: Role }[];
  test: TestSplit;
  scheme: Scheme;
  /** Random and half-and-half splits take no notice of it. */
  folds: number;
  seed: number;
  /** The costs of mistakes, as text (see decisions.ts). They change how predictions are judged, and never a fit. */
  costs?: string;
}

/** Every result is a function of an analysis and a model's settings, so whatever a dead process held can be made again. */
export interface Analysis {
  source: TableSource;
  /** Of the file when it was opened. Work on a file that has changed since is refused. */
  fingerprint: string;
  design: Design;
}

/** A test file is read with the table's options, but for the sheet. */
export const testSource = ({ source, design: { test } }: Omit<Analysis, 'fingerprint'>, path: string): TableSource => ({
  path,
  options: { ...source.options, sheet: test.kind === 'file' ? test.sheet : undefined },
});

export const DEFAULT_TEST_SHARE = 0.2;

export const DEFAULT_DESIGN: Omit<Design, 'target'> = {
  task: null,
  roles: [],
  test: { kind: 'share', share: DEFAULT_TEST_SHARE },
  scheme: { kind: 'folds' },
  folds: 5,
  seed: 1,
};

export const DESIGN_LIMITS = {
  folds: { min: 2, max: 100 },
  repeats: { min: 2, max: 200 },
  heldOutShare: { min: 0.01, max: 0.99 },
  splits: 1000,
  testShare: { min: 0.01, max: 0.9 },
  seed: { min: 0, max: 2 ** 32 - 1 },
  classes: 500,
};

/** Numbers are taken as class codes where there are two, or a dozen whole ones that each recur. */
export function suggestedTask({ type, distinct, numbers }: ColumnSummary, rows: number): Task {
  if (type !== 'numeric' && type !== 'date') return 'classification';
  const codes = distinct <= 2 || (numbers?.whole && distinct <= 12 && rows >= 10 * distinct);
  return codes ? 'classification' : 'regression';
}

export function suggestedRole(column: ColumnSummary): Role {
  return column.type === 'text' || column.identifier || column.distinct === 0 ? 'ignored' : 'predictor';
}

/**
 * Columns that formulas tie to the target. Those `made` from it would give it away, so they never predict. Those that
 * it is made from, and others made from them, are `akin`: they predict only if the user says so.
 */
export function tiesTo(target: string, columns: ColumnSummary[]): Map<string, 'made' | 'akin'> {
  const origins = new Set(columns.find(({ name }) => name === target)?.sources);
  const ties = new Map<string, 'made' | 'akin'>();
  for (const { name, sources = [] } of columns) {
    if (sources.includes(target)) ties.set(name, 'made');
    else if (name !== target && [name, ...sources].some((own) => origins.has(own))) ties.set(name, 'akin');
  }
  return ties;
}

/** The role of each column. Text is never a predictor: it has to be retyped as categories first. */
export function rolesOf(columns: ColumnSummary[], design: Pick<Design, 'target' | 'roles' | 'scheme'>): ColumnRole[] {
  const chosen = new Map(design.roles.map(({ name, role }) => [name, role]));
  const ties = tiesTo(design.target, columns);
  return columns.map((column) => {
    if (column.name === design.target) return 'target';
    if (design.scheme.kind === 'groups' && column.name === design.scheme.column) return 'group';
    const tie = ties.get(column.name);
    const role = chosen.get(column.name) ?? (tie ? 'ignored' : suggestedRole(column));
    return (column.type === 'text' || tie === 'made') && role === 'predictor' ? 'ignored' : role;
  });
}
