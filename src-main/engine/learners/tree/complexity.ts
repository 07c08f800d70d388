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
 * For each node, the price per split at and above which it is a leaf of the pruned tree; 0 if it is one at `lowest`.
 * This is weakest-link pruning in one pass from the leaves up: a split takes in the branches below it that are worth more than
 * it is, since those will fall only when it does. rpart looks no further down than the two children's own branches,
 * and so undervalues some splits.
 */
export function complexities(nodes: TreeNode[], lowest: number, sequence: 'exact' | 'rpart'): Float64Array {
  const prices = new Float64Array(nodes.length);
  const heaps = new Array<Branch | null>(nodes.length).fill(null);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { split, risk } = nodes[index];
    if (!split) continue;
    const [left, right] = split.children;
    const saving = risk - nodes[left].risk - nodes[right].risk;
    const branch: Branch = { saving: saving > TIE * risk ? saving : 0, splits: 1, first: null, second: null };
    let below = merge(heaps[left], heaps[right]);
    for (; below && worth(below) >= worth(branch); below = merge(below.first, below.second)) {
      branch.saving += below.saving;
      branch.splits += below.splits;
    }
    // A branch that saves just its price, but for rounding, is not worth it.
    if (worth(branch) <= lowest * (1 + TIE)) continue;
    if (sequence === 'exact') branch.first = below;
    heaps[index] = branch;
    prices[index] = worth(branch);
  }
  for (let index = 1; index < nodes.length; index++)
    prices[index] = Math.min(prices[index], prices[nodes[index].parent]);
  return prices;
}
