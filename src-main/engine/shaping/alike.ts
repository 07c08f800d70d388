import { someOf } from '$shared/format';
import type { LevelGroup, MergeStep } from '$shared/shaping';
import type { ColumnSummary, TableSummary } from '$shared/table';
import type { Table } from '../table/table';

/** Beyond this many levels a column is not looked through. */
const MOST_LEVELS = 10_000;

/** What only joins or ends words. Signs, and marks between digits, tell A+ from A- and 1.5 from 15, so they stay. */
const DECORATION = new RegExp(
  [
    String.raw`(?<=\p{L})(-|\s+-\s+)(?=[\p{L}\d])|(?<=\d)(-|\s+-\s+)(?=\p{L})`,
    String.raw`(?<=\p{L})[_/.,;:!'’]+|[_/'’]+(?=\p{L})|[.,;](?![\d.])`,
    String.raw`[()"“”](?=\p{L})|(?<=\p{L})[()"“”]`,
  ].join('|'),
  'gu',
);

/** The same for levels that differ only by letter case, punctuation, inner spaces or width. */
export function spellingKey(level: string): string {
  const key = level
    .replace(/[\u3000\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .replace(/[‐-―−]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(DECORATION, '')
    .replace(/(?<!\d) | (?!\d)/g, '');
  return /[\p{L}\d]/u.test(key) ? key : level;
}

/** Each group is named after its commonest spelling. */
function alikeGroups(levels: string[], summary: ColumnSummary): LevelGroup[] {
  const rows = new Map(summary.levels?.map(({ name, rows }) => [name, rows]));
  const groups = new Map<string, string[]>();
  for (const level of levels) {
    const key = spellingKey(level);
    if (!groups.get(key)?.push(level)) groups.set(key, [level]);
  }
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .map((group) => group.toSorted((a, b) => (rows.get(b) ?? 0) - (rows.get(a) ?? 0)))
    .map((group) => ({ into: group[0], levels: group }));
}

/** Points out levels that look like spellings of one, and offers the steps that would merge them. */
export function withAlikeLevels({ columns }: Table, summary: TableSummary): TableSummary {
  const alike = columns.flatMap(({ name, type, levels }, place): MergeStep[] => {
    const groups = type === 'text' || levels.length > MOST_LEVELS ? [] : alikeGroups(levels, summary.columns[place]);
    return groups.length > 0 ? [{ kind: 'merge', column: name, groups }] : [];
  });
  if (alike.length === 0) return summary;
  const notices = alike.map(({ column, groups }) => {
    const examples = groups.slice(0, 3).map(({ levels }) =>
      someOf(
        levels.map((level) => JSON.stringify(level).slice(1, -1)),
        4,
      ),
    );
    const list = [...examples, ...(groups.length > 3 ? [`and ${groups.length - 3} more`] : [])].join('; ');
    const message = `"${column}" has levels that differ only in letter case, spaces or punctuation: ${list}. Merge them if they mean the same.`;
    return { column, message, offersMerge: true };
  });
  return { ...summary, alike, notices: [...summary.notices, ...notices] };
}
