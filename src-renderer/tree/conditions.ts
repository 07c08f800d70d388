import { anyOf, formatDate } from '$shared/format';
import type { ColumnInfo } from '$shared/table';
import {
  HAS_A_VALUE,
  type QuestionView,
  type Side,
  type SplitView,
  type ThresholdQuestion,
  type TreeView,
} from '$shared/tree-view';

/** What is known of one column: a range from `from` up to, but not including, `under`; or a list of levels. */
export interface Condition {
  column: ColumnInfo;
  from?: number;
  under?: number;
  levels?: number[];
  /** Whether missing cells meet it too, or are all that does. */
  missing?: 'too' | 'only';
}

/** A day, a minute and a second. */
const DATE_STEPS = [86_400_000, 60_000, 1000];
const DIGITS = Array.from({ length: 15 }, (_, extra) => 3 + extra);

/** A short value near the threshold that parts the node's learning rows just as the threshold does. */
export function roundedThreshold({ threshold, gap: [low, high] }: ThresholdQuestion, { type }: ColumnInfo): number {
  if (type === 'ordinal') return Math.min(high, Math.max(low + 1, Math.ceil(threshold)));
  if (Number.isInteger(low) && high === low + 1) return high;
  for (const step of type === 'date' ? DATE_STEPS : DIGITS) {
    const value = type === 'date' ? Math.round(threshold / step) * step : Number(threshold.toPrecision(step));
    if (value > low && value <= high) return value;
  }
  return high;
}

export function conditionOf({ columns }: TreeView, question: QuestionView, side: Side): Condition {
  const column = columns[question.column];
  if ('levels' in question) return { column, levels: question.levels[side] };
  if (question.threshold === HAS_A_VALUE) return { column, missing: side === question.lowSide ? undefined : 'only' };
  return { column, [side === question.lowSide ? 'under' : 'from']: roundedThreshold(question, column) };
}

export const namesMissing = ({ learnsMissing }: TreeView, { surrogates }: SplitView): boolean =>
  Boolean(learnsMissing) && surrogates.length === 0;

/** The answer that leads to a node from its parent. */
export function conditionAt(tree: TreeView, index: number): Condition {
  const split = tree.nodes[tree.nodes[index].parent].split!;
  const side = split.children[0] === index ? 0 : 1;
  const condition = conditionOf(tree, split.question, side);
  if (!namesMissing(tree, split) || condition.missing) return condition;
  if (condition.levels?.length === 0) return { ...condition, missing: 'only' };
  return { ...condition, missing: split.missing > 0 && side === split.majority ? 'too' : undefined };
}

/** All the answers on the way to a node, one condition to a column. A later answer is always the narrower. */
export function ruleOf(tree: TreeView, index: number): Condition[] {
  const path: Condition[] = [];
  for (let at = index; at > 0; at = tree.nodes[at].parent) path.unshift(conditionAt(tree, at));
  const merged = new Map<ColumnInfo, Condition>();
  for (const condition of path) merged.set(condition.column, { ...merged.get(condition.column), ...condition });
  return [...merged.values()];
}

// Four digits are left ungrouped, since they are often years.
const allDigits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 21,
  useGrouping: 'min2',
  signDisplay: 'negative',
});

export function formatBound(value: number, { type }: ColumnInfo): string {
  if (type === 'date') return formatDate(value);
  return String(value).includes('e') ? String(value) : allDigits.format(value);
}

export const levelNames = ({ column, levels = [] }: Condition): string[] => levels.map((code) => column.levels[code]);

function ordinalRange({ column: { levels }, from = 0, under = levels.length }: Condition): string {
  const [first, last] = [levels[from], levels[under - 1]];
  if (under - from === 1) return first;
  return from === 0 ? `${last} or lower` : under === levels.length ? `${first} or higher` : `${first} to ${last}`;
}

const atMost = (names: string[], most: number): string[] =>
  names.length > most ? [...names.slice(0, most - 2), `${names.length - most + 2} more`] : names;

function valuesInWords(condition: Condition, mostLevels: number): string {
  const { column, from, under, levels } = condition;
  if (levels) return anyOf(atMost(levelNames(condition), mostLevels));
  if (from === undefined && under === undefined) return 'known';
  if (column.type === 'ordinal') return ordinalRange(condition);
  const [lower, upper] = column.type === 'date' ? ['from', 'before'] : ['at least', 'under'];
  const parts = [
    from !== undefined && `${lower} ${formatBound(from, column)}`,
    under !== undefined && `${upper} ${formatBound(under, column)}`,
  ];
  return parts.filter(Boolean).join(' and ');
}

/** What follows the column's name and "is". Of more than `mostLevels` levels, the commonest are named and the rest counted. */
export function inWords(condition: Condition, mostLevels = Infinity): string {
  if (condition.missing === 'only') return 'missing';
  return valuesInWords(condition, mostLevels) + (condition.missing ? ', or missing' : '');
}

export const asSentence = (condition: Condition): string => `${condition.column.name} is ${inWords(condition)}`;
