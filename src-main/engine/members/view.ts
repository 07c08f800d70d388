import { averageOf } from '$shared/numbers';
import type { ColumnInfo } from '$shared/table';
import type { MemberView, NodeFigures, TreeViewNode } from '$shared/tree-view';
import { viewTree } from '../learners/tree/describe';
import { defineTask, type TaskContext } from '../run';
import type { Dataset } from '../table/dataset';
import { gather } from '../table/table';
import type { Member } from './members';
import { SplitReader, type Position } from './splits';

export interface MemberInput {
  member: Member;
  data: Dataset;
  columns: ColumnInfo[];
  mostLeaves: number;
}

interface Branch extends Position {
  index: number;
  rows: Int32Array;
}

/** The class or number that a leaf stands for. With costs, the class is the one that is expected to cost least. */
function answerOf({ trees, leafWidth, scale, costs, adds }: Member, leaf: number, classes: number): number {
  if (adds || classes === 0) return scale * trees.values[~leaf];
  const shares = Array.from(trees.values.subarray(~leaf, ~leaf + leafWidth));
  const merits = costs
    ? shares.map((_, code) => -shares.reduce((sum, share, actual) => sum + share * costs[actual][code], 0))
    : shares;
  return merits.indexOf(Math.max(...merits));
}

/** Each row counts once. Without a `prediction`, it is their commonest class or their mean. */
function figuresOf({ target, classes }: Dataset, rows: Int32Array, prediction?: number): NodeFigures {
  const cells = gather(target, rows);
  if (classes === 0) {
    const centre = prediction ?? averageOf(cells);
    const risk = cells.reduce((sum, cell) => sum + (cell - centre) ** 2, 0);
    return { rows: rows.length, prediction: centre, risk, deviation: Math.sqrt(risk / rows.length) };
  }
  const counts = new Array<number>(classes).fill(0);
  for (const cell of cells) counts[cell]++;
  const mix = [...counts.entries()].filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]);
  prediction ??= mix[0][0];
  return { rows: rows.length, prediction, risk: rows.length - counts[prediction], mix };
}

/** Gives each inner node the mean and spread of the amounts that its rows get. */
function poolAmounts(nodes: TreeViewNode[]): void {
  for (const node of nodes.toReversed()) {
    if (!node.split) continue;
    const children = node.split.children.map((child) => nodes[child]);
    node.prediction = children.reduce((sum, { rows, prediction }) => sum + rows * prediction, 0) / node.rows;
    node.risk = children.reduce((sum, own) => sum + own.risk + own.rows * (own.prediction - node.prediction) ** 2, 0);
    node.deviation = Math.sqrt(node.risk / node.rows);
  }
}

/**
 * Sends all learning rows down a member, always opening the branch with the most rows next. The scorer's router is of no
 * use here: it tells only of leaves, which many branches may share.
 */
export function viewMember({ member, data, columns, mostLeaves }: MemberInput, context: TaskContext): MemberView {
  const reader = new SplitReader(member.trees, data.features);
  const nodes: TreeViewNode[] = [];
  const observed: NodeFigures[] = [];
  const open: Branch[] = [];
  const place = (index: number, parent: number, position: Position, rows: Int32Array): void => {
    const answer = position.link < 0 ? answerOf(member, position.link, data.classes) : undefined;
    if (member.adds) observed[index] = figuresOf(data, rows);
    nodes[index] = member.adds
      ? { parent, rows: rows.length, prediction: answer ?? 0, risk: 0, deviation: 0 }
      : { parent, ...figuresOf(data, rows, answer) };
    if (position.link >= 0) open.push({ ...position, index, rows });
  };

  place(0, -1, { link: member.root }, data.rows);
  while (open.length > 0 && nodes.length < 2 * mostLeaves - 1) {
    context.advance(0);
    const largest = open.reduce((best, { rows }, at) => (rows.length > open[best].rows.length ? at : best), 0);
    const [{ index, rows, ...position }] = open.splice(largest, 1);
    const { split, sides, next } = reader.part(position, rows);
    const halves = [0, 1].map((side) => rows.filter((_, at) => sides[at] === side));
    const whole = halves.findIndex(({ length }) => length === rows.length);
    if (whole >= 0) {
      // A side without rows would have no figures to show.
      place(index, nodes[index].parent, next[whole], rows);
      continue;
    }
    nodes[index].split = { ...split, children: [nodes.length, nodes.length + 1] };
    halves.forEach((half, side) => place(nodes.length, index, next[side], half));
  }
  if (member.adds) poolAmounts(nodes);
  return {
    tree: { ...viewTree(nodes, columns), learnsMissing: true },
    leaves: open.reduce((sum, { link }) => sum + reader.leavesUnder(link) - 1, (nodes.length + 1) / 2),
    cut: open.map(({ index }) => index),
    ...(member.adds && { adds: { ...member.adds, observed } }),
  };
}

/** As text, which passes through the dispatching thread and main at little cost. */
export const memberTask = defineTask('member', (input: MemberInput, context) =>
  JSON.stringify(viewMember(input, context)),
);
