import type { TaskContext } from '../run';
import type { Trees } from '../trees/tree';
import { applyLink } from './link';
import type { TreeSum } from './model';
import type { Arrival, Router } from './router';

function addLeaves(router: Router, grove: Trees, { leafWidth, base }: TreeSum, context?: TaskContext): void {
  const { roots, values } = grove;
  let firstScore = 0;
  const arrive: Arrival = (leaf, list, count) => {
    for (let k = 0; k < leafWidth; k++)
      if (values[~leaf + k] !== 0) router.add(list, count, firstScore + k, values[~leaf + k]);
  };
  for (let tree = 0; tree < roots.length; tree++) {
    firstScore = (tree * leafWidth) % base.length;
    router.route(grove, tree, arrive);
    context?.advance(0);
  }
}

function readScores({ base, scale }: TreeSum, { scores, capacity }: Router, outputs: number, out: Float64Array): void {
  for (let k = 0; k < base.length; k++)
    for (let from = k * capacity, to = k; to < out.length; from++, to += outputs)
      out[to] = base[k] + scale * scores[from];
}

/** Predicts the batch that the router has loaded. */
export function predictTrees(
  sum: TreeSum,
  router: Router,
  outputs: number,
  out: Float64Array,
  context?: TaskContext,
): void {
  for (const grove of sum.groves) addLeaves(router, grove, sum, context);
  readScores(sum, router, outputs, out);
  applyLink(sum.link, out, outputs);
  router.scores.fill(0);
}
