import { rolesOf, suggestedTask, type Design } from '$shared/analysis';
import { splitCount } from '$shared/schemes';
import { hashOf } from '../../io/project/work';
import type { LoadedTable } from './open-table';

const withSortedKeys = (_key: string, value: unknown): unknown =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/**
 * Built from what choices come to, so that spelling out a default does not make results stale. `versions` stand for the
 * contents of the files. Projects hold these keys: a change of how they are made makes all saved results stale.
 */
export function analysisKey(
  { source: { options }, summary }: LoadedTable,
  design: Design,
  versions: string[],
  memory: number | undefined,
): string {
  const { columns, rows, origin, dialect } = summary;
  const target = columns.find(({ name }) => name === design.target);
  const parts = [
    [versions, origin, dialect, options.dateOrder, columns.map(({ type }) => type)],
    options.columns?.flatMap(({ name, type, order }) => (type === 'ordinal' && order ? [[name, order]] : [])) ?? [],
    [options.steps ?? [], options.columns?.flatMap(({ name, keep }) => (keep?.length ? [[name, keep]] : [])) ?? []],
    [rolesOf(columns, design), design.task ?? (target && suggestedTask(target, rows))],
    [{ ...design.test, path: undefined }, design.seed],
    [design.scheme, splitCount(design.scheme, design.folds), memory],
  ];
  return hashOf(JSON.stringify(parts, withSortedKeys));
}
