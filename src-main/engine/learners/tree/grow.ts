import { LEFT, MISSING, RIGHT } from '../../trees/tree';
import { TIE } from './criteria';
import type { Method } from './method';
import { sideOf, type Candidate, type Split, type TreeNode } from './nodes';
import { SplitSearch } from './split-search';
import { answersIn, findSurrogates, outweighs } from './surrogates';
import type { Region, Workspace } from './workspace';

export interface Growth extends Method {
  maxDepth: number;
  minSplit: number;
  minLeaf: number;
  /** The price of a split, in units of risk. Branches that could not repay it are not grown. */
  price: number;
  /** A tree that will score only rows of its own table needs surrogates only where one of those could lack an answer. */
  surrogates: 'everywhere' | 'where-needed';
  /** A surrogate on categories is passed over if it is wrong on fewer rows: 0, except to agree with rpart. */
  fewestWrong: number;
  /** Told of the rows in each finished leaf. */
  settle(rows: number): void;
}

interface Bud extends Region {
  index: number;
  depth: number;
  /** The most that splits from here down could save and still leave every ancestor worth its price. */
  budget: number;
}

/** Completes a split with its surrogates, and leaves each member's side in `workspace.sides`. */
export function route(
  workspace: Workspace,
  region: Region,
  candidate: Candidate,
  growth: Growth,
  firstChild: number,
): Split {
  const { sides } = workspace;
  const { features, rows } = workspace.data;
  const { members } = region;
  const { question, gain } = candidate;
  const counts = workspace.ask(question, region);
  const { weights } = growth;
  const { left, right } = weights
    ? answersIn(sides, weights, members, 0, members.length)
    : { left: counts[LEFT], right: counts[RIGHT] };
  const needed =
    growth.surrogates === 'everywhere' ||
    workspace.columns[question.column].hasGaps ||
    ('ways' in question && question.ways.includes(MISSING));
  const split: Split = {
    question,
    gain,
    surrogates: needed ? findSurrogates(workspace, growth, region, question.column) : [],
    majority: outweighs(right, left) ? RIGHT : LEFT,
    missing: counts[MISSING],
    children: [firstChild, firstChild + 1],
  };
  if (split.missing > 0)
    for (const entry of members)
      if (sides[entry >> 1] === MISSING) sides[entry >> 1] = sideOf(split, features, rows[entry >> 1]);
  return split;
}

/** Grows a tree on the rows of `root`, depth first, so that a branch's entries stay in the cache. */
export function grow(workspace: Workspace, root: Region, growth: Growth): TreeNode[] {
  const { loss, maxDepth, minSplit, minLeaf, price } = growth;
  const search = new SplitSearch(workspace, growth.criterion, minLeaf);
  const nodes: TreeNode[] = [];
  const addNode = (members: Int32Array, parent: number): void => {
    const { rows, weight, value, counts, deviation, prediction, risk } = loss.leafOf(members);
    nodes.push({ rows, weight, value, counts, deviation, prediction, risk, parent, split: null });
  };
  const maySplit = ({ members, depth, budget }: Bud): boolean =>
    members.length >= Math.max(minSplit, 2 * minLeaf) && depth < maxDepth && budget > price;

  addNode(root.members, -1);
  const buds: Bud[] = [{ members: root.members, spans: root.spans, index: 0, depth: 0, budget: nodes[0].risk }];
  for (let bud = buds.pop(); bud; bud = buds.pop()) {
    const node = nodes[bud.index];
    const candidate = maySplit(bud) && search.best(bud, TIE * node.risk);
    if (!candidate) {
      growth.settle(node.rows);
      continue;
    }
    const { children } = (node.split = route(workspace, bud, candidate, growth, nodes.length));
    const halves = workspace.divideMembers(bud.members);
    for (const members of halves) addNode(members, bud.index);

    const { depth, budget } = bud;
    const [left, right] = halves.map((members, side): Bud => {
      // The sibling will cost its risk if it stays a leaf, and at least one split's price if not.
      const remaining = budget - price - Math.min(price, nodes[children[1 - side]].risk);
      const index = children[side];
      return { members, spans: [], index, depth: depth + 1, budget: Math.min(nodes[index].risk, remaining) };
    });
    if (maySplit(left) || maySplit(right))
      [left.spans, right.spans] = workspace.divideSpans(bud.spans, left.members.length, right.members.length);
    buds.push(right, left);
  }
  return nodes;
}
