import { InputError } from '$shared/errors';
import { describeEdit, type ForcedQuestion, type TreeEdit, type Turn } from '$shared/studio';
import { LEFT, RIGHT } from '../../../trees/tree';
import { tryQuestion } from '../candidates';
import { complexities } from '../complexity';
import { TIE } from '../criteria';
import { grow, route } from '../grow';
import { growthOf } from '../method';
import type { Question, TreeNode } from '../nodes';
import { prune } from '../prune';
import { SplitSearch } from '../split-search';
import { membersOf, siteOf, type Ground } from './site';

/** An edit applies only where the tree still asks about the same columns on the way down. */
function follow({ columns }: Ground, nodes: TreeNode[], turns: Turn[]): number {
  let index = 0;
  for (const { column, side, level } of turns) {
    const { split } = nodes[index];
    if (!split) throw new InputError(`the tree now ends where it asked about "${column}"`);
    const { question, children } = split;
    const { name, levels } = columns[question.column];
    if (name !== column) throw new InputError(`the tree now asks about "${name}" where it asked about "${column}"`);
    if ('ways' in question !== (level !== undefined)) throw new InputError(`"${column}" has changed its type`);
    const way = 'ways' in question ? question.ways[levels.indexOf(level!)] : side;
    if (way !== LEFT && way !== RIGHT)
      throw new InputError(`no row with "${level}" reaches the question on "${column}"`);
    index = children[way];
  }
  return index;
}

function predictorNamed({ columns }: Ground, name: string): number {
  const column = columns.findIndex((own) => own.name === name);
  if (column < 0) throw new InputError(`"${name}" is not a predictor`);
  return column;
}

/** Null where only the column is forced. */
function questionFor(ground: Ground, forced: ForcedQuestion): Question | null {
  const column = predictorNamed(ground, forced.column);
  const { name, type, levels } = ground.columns[column];
  const { threshold } = forced;
  if (forced.levels && type === 'categorical') {
    const left = new Set(forced.levels);
    return { column, ways: Uint8Array.from(levels, (level) => (left.has(level) ? LEFT : RIGHT)), seen: [] };
  }
  if (typeof threshold === 'string' && type === 'ordinal') {
    const code = levels.indexOf(threshold);
    return { column, threshold: code - 0.5, gap: [code - 1, code], lowSide: LEFT };
  }
  if (typeof threshold === 'number' && levels.length === 0)
    return { column, threshold, gap: [threshold, threshold], lowSide: LEFT };
  if (threshold === undefined && !forced.levels) return null;
  throw new InputError(`"${name}" has changed its type`);
}

/** A node and its two leaves. A forced question may leave as few rows on a side as the user likes. */
function splitOnce(ground: Ground, node: TreeNode, members: Int32Array, forced?: ForcedQuestion): TreeNode[] {
  const growth = growthOf(ground.data, ground.settings);
  const { workspace, region } = siteOf(ground, members);
  const question = forced && questionFor(ground, forced);
  const only = forced && predictorNamed(ground, forced.column);
  const spans = region.spans.filter(({ column }) => column === (only ?? column));
  const candidate = question
    ? tryQuestion(workspace, region, growth, question)
    : new SplitSearch(workspace, growth.criterion, growth.minLeaf).best({ ...region, spans }, TIE * node.risk);
  if (!candidate)
    throw new InputError(
      question
        ? 'all of the node’s rows would go the same way'
        : 'no question gains anything and leaves enough rows on both sides',
    );
  const split = { ...route(workspace, region, candidate, growth, 1), ...(forced && { forced: true }) };
  const leaves = workspace.divideMembers(region.members).map((half) => growth.loss.leafOf(half));
  return [{ ...node, split }, ...leaves.map((leaf) => ({ ...leaf, parent: 0, split: null }))];
}

function growBranch(ground: Ground, members: Int32Array, depth: number): TreeNode[] {
  const { data, settings } = ground;
  const growth = { ...growthOf(data, settings), maxDepth: settings.maxDepth - depth };
  const { workspace, region } = siteOf(ground, members);
  const grown = grow(workspace, region, growth);
  const branch = prune(grown, complexities(grown, growth.price, settings.sequence), 0);
  if (branch.length === 1) throw new InputError('no split that the model’s settings allow lowers the error there');
  return branch;
}

/** Puts a branch, whose root comes first, in place of a node and all below it. */
function graft(nodes: TreeNode[], index: number, branch: TreeNode[]): TreeNode[] {
  const offset = nodes.length - 1;
  const [root, ...others] = branch.map(({ split, ...node }): TreeNode => ({
    ...node,
    split: split && { ...split, children: [split.children[0] + offset, split.children[1] + offset] },
  }));
  const joined = nodes.with(index, root).concat(others);
  // Pruning nothing still numbers the tree afresh, without what was cut off.
  return prune(joined, new Float64Array(joined.length).fill(1), 0);
}

function edited(ground: Ground, nodes: TreeNode[], edit: TreeEdit): TreeNode[] {
  const index = follow(ground, nodes, edit.at);
  if (edit.kind === 'prune') return graft(nodes, index, [{ ...nodes[index], split: null }]);
  const members = membersOf(nodes, index, ground.data);
  const branch =
    edit.kind === 'grow'
      ? growBranch(ground, members, edit.at.length)
      : splitOnce(ground, nodes[index], members, edit.question);
  return graft(nodes, index, branch);
}

/** Makes the edits from `first` on, in order. One that cannot be made is named, with the reason. */
export function replay(ground: Ground, nodes: TreeNode[], edits: TreeEdit[], first = 0): TreeNode[] {
  for (let place = first; place < edits.length; place++) {
    try {
      nodes = edited(ground, nodes, edits[place]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`Edit ${place + 1} (${describeEdit(edits[place])}) cannot be made: ${error.message}.`);
    }
  }
  return nodes;
}
