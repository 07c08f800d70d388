import type { Study } from '$shared/results';
import type { TreeView, TreeViewNode } from '$shared/tree-view';
import { classColour } from '../styles/palette';
import { deviationOf } from './labels';

/** A tree with what every drawing of it needs, worked out once. */
export interface Scene {
  tree: TreeView;
  study: Study;
  /** By node: the leaves at or under it. */
  leaves: number[];
  /** The ends of the scale on which a regression's means and spreads are drawn. */
  range: [low: number, high: number];
}

export function sceneOf(tree: TreeView, study: Study): Scene {
  const { nodes } = tree;
  const leaves = nodes.map(({ split }) => (split ? 0 : 1) as number);
  for (let index = nodes.length - 1; index > 0; index--) leaves[nodes[index].parent] += leaves[index];
  let low = nodes[0].prediction - deviationOf(nodes[0]);
  let high = nodes[0].prediction + deviationOf(nodes[0]);
  for (const { prediction } of nodes) [low, high] = [Math.min(low, prediction), Math.max(high, prediction)];
  return { tree, study, leaves, range: [low, high] };
}

/** From 0 to 1. */
export const alongRange = ({ range: [low, high] }: Scene, value: number): number =>
  high > low ? Math.min(1, Math.max(0, (value - low) / (high - low))) : 0.5;

/** That of the predicted class; for a number, blue at the low end through grey at the overall mean to orange. */
export function colourOf(scene: Scene, { mix, prediction }: Pick<TreeViewNode, 'mix' | 'prediction'>): string {
  if (mix) return classColour(prediction);
  const mean = scene.tree.nodes[0].prediction;
  const high = prediction > mean;
  const strength = Math.sqrt((prediction - mean) / (scene.range[+high] - mean) || 0);
  return `color-mix(in oklab, ${classColour(high ? 5 : 0)} ${Math.round(100 * strength)}%, var(--mark))`;
}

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

/** The node and its ancestors. */
export function pathTo({ nodes }: TreeView, index: number): Set<number> {
  const path = new Set<number>();
  for (let at = index; at >= 0; at = nodes[at].parent) path.add(at);
  return path;
}
