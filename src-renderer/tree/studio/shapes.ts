import type { ForcedQuestion, Json, Shape, TreeSize, Turn } from '$shared/studio';
import type { ColumnInfo } from '$shared/table';
import type { QuestionView, Side, TreeView } from '$shared/tree-view';

export const parsed = <Value>(text: Json<Value>): Value => JSON.parse(text) as Value;

/** One size of a `GrownTree`. */
export function withLeaves({ columns, nodes }: TreeView, leaves: number): TreeView {
  const count = 2 * leaves - 1;
  const kept = nodes.slice(0, count);
  return {
    columns,
    nodes: kept.map((node) => (node.split && node.split.children[0] >= count ? { ...node, split: undefined } : node)),
  };
}

export const sizeAt = (sizes: TreeSize[], cp: number): TreeSize =>
  sizes.find(({ lowest }) => lowest <= cp) ?? sizes[sizes.length - 1];

/** Whether one shape leads to the other by further edits. */
export const related = (a: Shape, b: Shape): boolean =>
  a.cp === b.cp &&
  JSON.stringify(a.edits.slice(0, b.edits.length)) === JSON.stringify(b.edits.slice(0, a.edits.length));

export function turnsTo({ columns, nodes }: TreeView, index: number): Turn[] {
  const turns: Turn[] = [];
  for (let at = index; at > 0; at = nodes[at].parent) {
    const { question, children } = nodes[nodes[at].parent].split!;
    const { name, levels } = columns[question.column];
    const side = children.indexOf(at) as Side;
    turns.unshift({ column: name, side, ...('levels' in question && { level: levels[question.levels[side][0]] }) });
  }
  return turns;
}

export const forcedThreshold = ({ name, type, levels }: ColumnInfo, threshold: number): ForcedQuestion => ({
  column: name,
  threshold: type === 'ordinal' ? levels[Math.ceil(threshold)] : threshold,
});

export const forcedLevels = ({ name, levels }: ColumnInfo, left: number[]): ForcedQuestion => ({
  column: name,
  levels: left.map((code) => levels[code]),
});

export const forced = (column: ColumnInfo, question: QuestionView): ForcedQuestion =>
  'levels' in question ? forcedLevels(column, question.levels[0]) : forcedThreshold(column, question.threshold);
