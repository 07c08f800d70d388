import { TIE } from './criteria';
import type { TreeNode } from './nodes';

/** Splits that stand or fall together, as a member of a skew heap with the best saving per split on top. */
interface Branch {
  saving: number;
  splits: number;
  first: Branch | null;
  second: Branch | null;
}

const worth = ({ saving, splits }: Branch): number => saving / splits;

function merge(a: Branch | null, b: Branch | null): Branch | null {
  const head: Branch = { saving: 0, splits: 0, first: null, second: null };
  let tail = head;
  while (a && b) {
    if (worth(a) < worth(b)) [a, b] = [b, a];
    tail = tail.first = a;
    a = tail.second;
    tail.second = tail.first;
  }
  tail.first = a ?? b;
  return head.first;
}

/**
 * For each node, the price per split at and above which it is a leaf of the best subtree; 0 for a leaf. This is
 * weakest-link pruning in one pass from the leaves up: a split takes in the branches below it that are worth more than
 * it is, since those will fall only when it does.
 */
export function complexities(nodes: TreeNode[]): Float64Array {
  const prices = new Float64Array(nodes.length);
  const heaps = new Array<Branch | null>(nodes.length).fill(null);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { split, risk } = nodes[index];
    if (!split) continue;
    const [left, right] = split.children;
    const saving = risk - nodes[left].risk - nodes[right].risk;
    const branch: Branch = { saving: saving > TIE * risk ? saving : 0, splits: 1, first: null, second: null };
    let below = merge(heaps[left], heaps[right]);
    for (; below && worth(below) > worth(branch); below = merge(below.first, below.second)) {
      branch.saving += below.saving;
      branch.splits += below.splits;
    }
    branch.first = below;
    heaps[index] = branch;
    prices[index] = worth(branch);
  }
  for (let index = 1; index < nodes.length; index++)
    prices[index] = Math.min(prices[index], prices[nodes[index].parent]);
  return prices;
}

/** The nodes whose splits are worth more than `price`, in the order in which a falling price admits them. */
export const splitsByWorth = (prices: Float64Array, price: number): number[] =>
  [...prices.keys()].filter((index) => prices[index] > price).sort((a, b) => prices[b] - prices[a]);

/** One of the nested best subtrees. It is the best from `price` up to the price of the one before. */
export interface Size {
  price: number;
  leaves: number;
  risk: number;
}

/** Every best subtree down to the price `lowest`, the root alone first. */
export function pruningSequence(nodes: TreeNode[], prices: Float64Array, lowest: number): Size[] {
  const sizes: Size[] = [];
  let leaves = 1;
  let risk = nodes[0].risk;
  for (const index of splitsByWorth(prices, lowest)) {
    const price = prices[index];
    if (price < (sizes.at(-1)?.price ?? Infinity) * (1 - TIE)) sizes.push({ price, leaves, risk });
    const [left, right] = nodes[index].split!.children;
    risk = Math.max(0, risk + nodes[left].risk + nodes[right].risk - nodes[index].risk);
    leaves++;
  }
  return [...sizes, { price: lowest, leaves, risk }];
}

/** The best subtree at a price, numbered afresh level by level. */
export function prune(nodes: TreeNode[], prices: Float64Array, price: number): TreeNode[] {
  const queue = [{ index: 0, parent: -1 }];
  const kept: TreeNode[] = [];
  for (const { index, parent } of queue) {
    const node = nodes[index];
    const split = prices[index] > price ? node.split : null;
    const first = queue.length;
    for (const child of split?.children ?? []) queue.push({ index: child, parent: kept.length });
    kept.push({ ...node, parent, split: split && { ...split, children: [first, first + 1] } });
  }
  return kept;
}
