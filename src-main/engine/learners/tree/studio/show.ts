import type { TreeView } from '$shared/tree-view';
import type { Dataset } from '../../../table/dataset';
import { gather } from '../../../table/table';
import { viewNode, viewTree } from '../describe';
import { misclassification } from '../loss';
import { growthOf } from '../method';
import type { TreeNode } from '../nodes';
import { divide, everyMember, type Ground } from './site';

/**
 * The tree, with each node's figures made again from the test rows that reach it. Their classes are only counted: priors
 * and costs say nothing of a class that the learning rows lack.
 */
export function show({ data, columns, settings }: Ground, nodes: TreeNode[], test: Dataset | null): TreeView {
  const views = nodes.map((node) => viewNode(node, data.classes));
  if (test) {
    const loss = test.classes
      ? misclassification(
          gather(test.target, test.rows),
          test.weights ? gather(test.weights, test.rows) : null,
          test.classes,
        )
      : growthOf(test, settings).loss;
    const waiting = [{ index: 0, members: everyMember(test) }];
    for (let next; (next = waiting.pop());) {
      const { index, members } = next;
      if (members.length === 0) continue;
      const { parent: _parent, ...figures } = viewNode(
        { ...loss.leafOf(members), parent: -1, split: null },
        test.classes,
      );
      views[index].test = figures;
      const { split } = nodes[index];
      if (split)
        divide(split, test, members).forEach((half, side) =>
          waiting.push({ index: split.children[side], members: half }),
        );
    }
  }
  return viewTree(views, columns);
}
