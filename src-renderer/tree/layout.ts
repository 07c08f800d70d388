import { hierarchy, tree as tidyTree } from 'd3-hierarchy';
import type { TreeView } from '$shared/tree-view';

export const CARD = { width: 132, height: 74 };
/** From the top of one level to the top of the next. */
export const PITCH = 114;
const GAP = 10;
const WIDEST_BRANCH = 26;
/** Room under a card for the tab that unfolds it. */
const TAB_ROOM = 22;

export interface Size {
  width: number;
  height: number;
}

/** A node that is not hidden in a fold. */
export interface Placed {
  index: number;
  /** Of its middle. */
  x: number;
  depth: number;
  parent: Placed | null;
  children: Placed[];
  /** The reach of the node with all that hangs from it: the sides of the cards, and the lowest level. */
  left: number;
  right: number;
  deepest: number;
}

export interface Layout extends Size {
  root: Placed;
  /** By node, level by level from left to right. */
  places: Map<number, Placed>;
}

export const heightOf = (deepest: number, pitch = PITCH): number => deepest * pitch + CARD.height + TAB_ROOM;

/** Lays out the root and the children of the `open` nodes that can be reached from it. */
export function layOut({ nodes }: TreeView, open: ReadonlySet<number>): Layout {
  const shown = hierarchy(0, (index) => (open.has(index) ? nodes[index].split?.children : undefined));
  const points = tidyTree<number>()
    .nodeSize([CARD.width + GAP, 1])
    .separation((a, b) => (a.parent === b.parent ? 1 : 1.06))(shown)
    .descendants();
  const half = CARD.width / 2;
  const shift = half - points.reduce((least, { x }) => Math.min(least, x), 0);
  const places = new Map<number, Placed>();
  for (const { data: index, depth, x: offset } of points) {
    const parent = places.get(nodes[index].parent) ?? null;
    const x = offset + shift;
    const placed = { index, x, depth, parent, children: [], left: x - half, right: x + half, deepest: depth };
    parent?.children.push(placed);
    places.set(index, placed);
  }
  for (const { parent, left, right, deepest } of [...places.values()].reverse()) {
    if (!parent) continue;
    parent.left = Math.min(parent.left, left);
    parent.right = Math.max(parent.right, right);
    parent.deepest = Math.max(parent.deepest, deepest);
  }
  const root = places.get(0)!;
  return { root, places, width: root.right, height: heightOf(root.deepest) };
}

export const branchWidth = ({ nodes }: TreeView, index: number): number =>
  (WIDEST_BRANCH * nodes[index].rows) / nodes[0].rows;

/** The path from a node's parent. Two branches leave side by side, like a stream that divides. */
export function branchCurve(
  tree: TreeView,
  { index, x, depth, parent }: Placed,
  pitch: number,
  height = CARD.height,
): string {
  if (!parent) return '';
  const offset = (branchWidth(tree, parent.index) - branchWidth(tree, index)) / 2;
  const top = parent.depth * pitch + height;
  const bottom = depth * pitch;
  const [from, to, y0, y1, y2] = [parent.x + Math.sign(x - parent.x) * offset, x, top, (top + bottom) / 2, bottom].map(
    Math.round,
  );
  // Each end runs on under its card.
  return `M${from} ${y0 - 8}v8C${from} ${y1} ${to} ${y1} ${to} ${y2}v8`;
}

export function joinPaths<Key>(parts: [Key, string][]): Map<Key, string> {
  const paths = new Map<Key, string>();
  for (const [key, part] of parts) paths.set(key, (paths.get(key) ?? '') + part);
  return paths;
}

export const allSplits = ({ nodes }: TreeView): Set<number> =>
  new Set([...nodes.keys()].filter((index) => nodes[index].split));

/**
 * Opens as many of the `allowed` nodes as fit the room, those with the most rows first. Gaps are not filled with nodes
 * under half the size of one that had to stay folded, which would draw the eye to what matters least.
 */
export function openToFit(tree: TreeView, room: Size, allowed = allSplits(tree)): Set<number> {
  const open = new Set<number>();
  const waiting = [0];
  let fewestRows = 0;
  for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
    const { rows, split } = tree.nodes[index];
    if (!split || !allowed.has(index) || rows < fewestRows) continue;
    const { width, height } = layOut(tree, open.add(index));
    if (index === 0 || (width <= room.width && height <= room.height)) waiting.push(...split.children);
    else {
      open.delete(index);
      if (width > room.width) fewestRows ||= rows / 2;
    }
    waiting.sort((a, b) => tree.nodes[a].rows - tree.nodes[b].rows);
  }
  return open;
}

/** The part of the layout that is on screen: `x` from `left` to `right`, and levels from `top` to `bottom`. */
export interface Viewport {
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** A branch narrower than this is one stroke, so its nodes are not wanted. */
  grain: number;
}

/** The nodes whose card or incoming branch may be seen. The work does not grow with what is out of view. */
export function inView(root: Placed, { left, right, top, bottom, grain }: Viewport): Placed[] {
  const seen: Placed[] = [];
  const waiting = [root];
  for (let placed = waiting.pop(); placed; placed = waiting.pop()) {
    const { x, depth, parent } = placed;
    const from = parent?.x ?? x;
    if (depth >= top && Math.max(x + CARD.width, from) >= left && Math.min(x - CARD.width, from) <= right)
      seen.push(placed);
    if (depth <= bottom && placed.right >= left && placed.left <= right && placed.right - placed.left >= grain)
      waiting.push(...placed.children.toReversed());
  }
  return seen;
}
