import { LEFT, MISSING, RIGHT, type Link, type TreesBuilder } from '../../trees/tree';

/** A node of the tree that is being grown. */
export interface Node {
  parent: Node | null;
  /** Its number in the workspace, while it is a leaf. */
  leaf: number;
  /** What the node would add to its rows' scores, and the curvature that this rests on. */
  step: number;
  weight: number;
  /** The left-out rows' loss, were the node a leaf. */
  outOfBagLoss: number;
  split: {
    link: Link;
    column: number;
    gain: number;
    direction: number;
    missingWay: number;
    children: [Node, Node];
  } | null;
}

export const newNode = (parent: Node | null, leaf: number): Node => ({
  parent,
  leaf,
  step: 0.5,
  weight: 0.5,
  outOfBagLoss: 0,
  split: null,
});

/** Gives each inner node the mean step of its leaves. */
export function averageSteps(node: Node): void {
  if (!node.split) return;
  const [left, right] = node.split.children;
  averageSteps(left);
  averageSteps(right);
  node.weight = left.weight + right.weight;
  node.step = (left.weight * left.step + right.weight * right.step) / node.weight;
}

/** Keeps all steps on one side of a monotone split under all those on the other, by a fence halfway between the sides. */
export function enforceDirections(node: Node, low = -Infinity, high = Infinity): void {
  const within = (step: number): number => Math.max(low, Math.min(high, step));
  node.step = within(node.step);
  if (!node.split) return;
  const { children, direction } = node.split;
  const fence = (within(children[LEFT].step) + within(children[RIGHT].step)) / 2;
  enforceDirections(children[LEFT], direction < 0 ? fence : low, direction > 0 ? fence : high);
  enforceDirections(children[RIGHT], direction > 0 ? fence : low, direction < 0 ? fence : high);
}

/** Adds the leaves, and links them to the splits, which the builder has already. */
export function linkUp(builder: TreesBuilder, { split, step }: Node): Link {
  if (!split) return builder.addLeaf([Math.fround(step)]);
  const links = split.children.map((child) => linkUp(builder, child));
  for (const way of [LEFT, RIGHT, MISSING])
    builder.link(split.link, way, links[way === MISSING ? split.missingWay : way]);
  return split.link;
}

export function eachNode(node: Node, visit: (node: Node) => void): void {
  visit(node);
  node.split?.children.forEach((child) => eachNode(child, visit));
}
