import { TIE } from './criteria';
import type { TreeNode } from './nodes';

/** The nodes whose splits are worth anything, in the order in which a falling price admits them. */
export const splitsByWorth = (prices: Float64Array): number[] =>
  [...prices.keys()].filter((index) => prices[index] > 0).sort((a, b) => prices[b] - prices[a]);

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
  for (const index of splitsByWorth(prices)) {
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
