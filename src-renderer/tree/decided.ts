import { costsAt, learnedCosts, type Decision } from '$shared/decisions';
import { predictedClass } from '$shared/predicted-class';
import type { Study } from '$shared/results';
import type { TreeView, TreeViewNode } from '$shared/tree-view';

function probabilitiesOf({ probabilities, mix = [], rows }: TreeViewNode, classes: number): number[] {
  if (probabilities) return probabilities;
  const shares = new Array<number>(classes).fill(0);
  for (const [code, count] of mix) shares[code] = count / rows;
  return shares;
}

/** The tree with the classes that scoring gives: its threshold, or else the project's costs, overrides its own pick. */
export function decidedTree(tree: TreeView, study: Study, { asked, threshold, costs }: Decision = {}): TreeView {
  const deciding =
    asked !== undefined && threshold !== undefined ? costsAt(threshold) : learnedCosts({ ...study, costs });
  if (!deciding) return tree;
  const classes = deciding.length;
  const nodes = tree.nodes.map((node) => ({
    ...node,
    prediction: predictedClass(probabilitiesOf(node, classes), 0, classes, deciding),
  }));
  return { ...tree, nodes };
}
