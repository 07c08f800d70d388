import type { TreeView } from '$shared/tree-view';
import { allSplits } from './layout';
import type { Scene } from './scene';

/** Which of a tree's splits are unfolded. One that is in neither set was folded only to make the tree fit. */
export interface Folding {
  scene: Scene;
  open: Set<number>;
  /** Folded by the user. */
  shut: Set<number>;
}

/** By node of `after`: the node of `before` that is reached by the same turns through the same columns, or -1. */
export function counterparts(before: TreeView, after: TreeView): Int32Array {
  const found = new Int32Array(after.nodes.length).fill(-1);
  found[0] = 0;
  after.nodes.forEach(({ split }, index) => {
    const earlier = before.nodes[found[index]]?.split;
    if (!split || earlier?.question.column !== split.question.column) return;
    split.children.forEach((child, side) => (found[child] = earlier.children[side]));
  });
  return found;
}

/**
 * The same folds on a tree that has been pruned, grown or edited. New splits are open. A change must not go unseen, so
 * once one falls inside a fold that the user did not make, all such folds open.
 */
export function carriedOver(before: Folding, scene: Scene): Folding {
  const earlier = counterparts(before.scene.tree, scene.tree);
  const splits = [...allSplits(scene.tree)];
  const shut = new Set(splits.filter((index) => before.shut.has(earlier[index])));
  const forRoom = (old: number): boolean =>
    Boolean(before.scene.tree.nodes[old]?.split) && !before.open.has(old) && !before.shut.has(old);
  const hidesChange = splits.some(
    (index) => forRoom(earlier[index]) && before.scene.leaves[earlier[index]] !== scene.leaves[index],
  );
  const open = splits.filter((index) => !shut.has(index) && (hidesChange || !forRoom(earlier[index])));
  return { scene, open: new Set(open), shut };
}

export function withNodes({ scene, open, shut }: Folding, nodes: number[], opened: boolean): Folding {
  const changed = { scene, open: new Set(open), shut: new Set(shut) };
  for (const index of nodes) {
    changed[opened ? 'open' : 'shut'].add(index);
    changed[opened ? 'shut' : 'open'].delete(index);
  }
  return changed;
}
