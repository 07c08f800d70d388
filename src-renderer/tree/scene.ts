import type { Study } from '$shared/results';
import type { MemberView, SplitView, TreeView, TreeViewNode } from '$shared/tree-view';
import { classColour } from '../styles/palette';
import { namesMissing } from './conditions';
import { deviationOf, leafCount } from './labels';

/** A tree with what every drawing of it needs, worked out once. */
export interface Scene {
  tree: TreeView;
  study: Study;
  /** By node: the leaves at or under it. */
  leaves: number[];
  /** The lowest and highest of a regression's means. */
  range: [low: number, high: number];
  /** Where the tree is one of an ensemble. */
  member?: MemberView;
  /** For a boosted tree, the same nodes with the figures of the target. */
  observed?: Scene;
}

export function sceneOf(tree: TreeView, study: Study): Scene {
  const { nodes } = tree;
  const leaves = nodes.map(({ split }) => (split ? 0 : 1) as number);
  for (let index = nodes.length - 1; index > 0; index--) leaves[nodes[index].parent] += leaves[index];
  let [low, high] = [Infinity, -Infinity];
  for (const { prediction } of nodes) [low, high] = [Math.min(low, prediction), Math.max(high, prediction)];
  return { tree, study, leaves, range: [low, high] };
}

/** From 0 to 1, on a scale that holds every mean and the root's spread. */
export function alongRange(
  {
    tree: {
      nodes: [root],
    },
    range,
  }: Scene,
  value: number,
): number {
  const low = Math.min(range[0], root.prediction - deviationOf(root));
  const high = Math.max(range[1], root.prediction + deviationOf(root));
  return high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0.5;
}

const paled = (colour: string, strength: number): string =>
  strength >= 1 ? colour : `color-mix(in oklab, ${colour} ${5 * Math.round(20 * strength)}%, var(--mark))`;

/** Blue at the low end of the range, through grey at the overall mean, to orange. */
export function colourOfNumber({ tree, range }: Scene, value: number): string {
  const mean = tree.nodes[0].prediction;
  const high = value > mean;
  return paled(classColour(high ? 5 : 0), Math.sqrt((value - mean) / (range[+high] - mean) || 0));
}

/** A class that leads with under half of the rows fades towards grey. */
export const colourOf = (scene: Scene, { mix, prediction, rows }: TreeViewNode): string =>
  mix ? paled(classColour(prediction), (2 * mix[0][1]) / rows) : colourOfNumber(scene, prediction);

export interface Stripe {
  start: number;
  share: number;
  colour: string;
}

/** The class mix as parts of a bar, in the order of the classes. Slivers are left to the bar's own grey. */
export function stripesOf({ mix = [], rows }: TreeViewNode): Stripe[] {
  let end = 0;
  return mix
    .filter(([, count]) => count >= rows / 200)
    .sort((a, b) => a[0] - b[0])
    .map(([code, count]) => {
      const start = end;
      end += count / rows;
      return { start, share: count / rows, colour: classColour(code) };
    });
}

/** Whether some rows took a side that the wording of its answer does not cover. */
export const leavesGaps = ({ tree }: Scene, split: SplitView): boolean =>
  split.missing > 0 && !namesMissing(tree, split);

/** The node and its ancestors. */
export function pathTo({ nodes }: TreeView, index: number): Set<number> {
  const path = new Set<number>();
  for (let at = index; at >= 0; at = nodes[at].parent) path.add(at);
  return path;
}

/** Heads an export. */
export function titleOf({ study, member }: Scene, name: string): string {
  const part = member?.cut.length ? ` (the top of a tree of ${leafCount(member.leaves)})` : '';
  return `${name}${part}: ${member?.adds ? study.target : `predicting ${study.target}`}`;
}
