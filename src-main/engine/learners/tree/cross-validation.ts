import type { Estimate } from '$shared/results';
import type { Dataset } from '../../table/dataset';
import type { Method } from './method';
import { sideOf, type TreeNode } from './nodes';
import { splitsByWorth, type Size } from './prune';

/** How one fold's tree does on its held-out rows, at every size. */
export interface FoldCurve {
  /** The worth of each split, falling, scaled up to a tree grown on all the rows. */
  prices: Float64Array;
  /** At n: the summed loss, and squared loss, of the tree with the first n splits. */
  losses: Float64Array;
  squares: Float64Array;
}

/** Each held-out row goes down the tree once, and is scored at every node that it passes. */
export function foldCurve(
  nodes: TreeNode[],
  prices: Float64Array,
  heldOut: Int32Array,
  data: Dataset,
  { loss, weights }: Method,
): FoldCurve {
  const nodeLosses = new Float64Array(nodes.length);
  const nodeSquares = new Float64Array(nodes.length);
  let kept = data.rows.length;
  for (const entry of heldOut) {
    const weight = weights ? weights[entry >> 1] : 1;
    kept -= weight;
    for (let index = 0; index >= 0;) {
      const { prediction, split } = nodes[index];
      const cost = loss.at(entry >> 1, prediction);
      nodeLosses[index] += cost;
      nodeSquares[index] += (cost * cost) / weight;
      index = split ? split.children[sideOf(split, data.features, data.rows[entry >> 1])] : -1;
    }
  }
  const order = splitsByWorth(prices);
  const accumulate = (byNode: Float64Array): Float64Array => {
    const totals = new Float64Array(order.length + 1).fill(byNode[0]);
    order.forEach((index, n) => {
      const [left, right] = nodes[index].split!.children;
      totals[n + 1] = totals[n] + (byNode[left] + byNode[right] - byNode[index]);
    });
    return totals;
  };
  return {
    prices: Float64Array.from(order, (index) => (prices[index] * data.rows.length) / kept),
    losses: accumulate(nodeLosses),
    squares: accumulate(nodeSquares),
  };
}

/** A size is judged by the folds' trees at the geometric middle of the prices over which it is the best. */
export function crossValidatedErrors(sizes: Size[], curves: FoldCurve[], rows: number): Estimate[] {
  const admitted = curves.map(() => 0);
  return sizes.map(({ price }, step) => {
    const typical = step === 0 ? Infinity : Math.sqrt(price) * Math.sqrt(sizes[step - 1].price);
    let sum = 0;
    let squares = 0;
    curves.forEach((curve, fold) => {
      while (curve.prices[admitted[fold]] > typical) admitted[fold]++;
      sum += curve.losses[admitted[fold]];
      squares += curve.squares[admitted[fold]];
    });
    return { value: Math.max(0, sum) / rows, standardError: Math.sqrt(Math.max(0, squares - sum ** 2 / rows)) / rows };
  });
}
