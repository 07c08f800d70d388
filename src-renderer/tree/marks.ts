import { conditionAt } from './conditions';
import { branchCurve, branchWidth, CARD, joinPaths, type Placed } from './layout';
import { fitText, headingOf, shortAnswer, textWidth } from './labels';
import { colourOf, stripesOf, type Scene } from './scene';
import { INK, type Shape } from './shapes';

/** How a layout is seen from too far away for cards. */
export interface Distance {
  scale: number;
  pitch: number;
  /** A branch narrower than this has one mark, which reaches down to its lowest leaf. */
  grain: number;
  /** In pixels: the least that a mark measures. */
  least: number;
}

/** Pixels. A narrower mark has one colour, and a wider one shows its class mix. */
const STRIPED = 14;

/** Pixels. Low marks leave room for captions. */
const TALLEST = 12;

const markHeight = ({ scale, pitch, least }: Distance): number =>
  Math.max(least, Math.min(CARD.height * scale, TALLEST, pitch * scale - CAPTION.height)) / scale;

const block = (x: number, y: number, width: number, height: number): string =>
  `M${Math.round(x)} ${Math.round(y)}h${Math.round(width)}v${Math.round(height)}h${-Math.round(width)}z`;

export function markOf(placed: Placed, distance: Distance, start = 0, share = 1): string {
  const { scale, pitch, grain, least } = distance;
  const { x, depth, left, right, deepest } = placed;
  const width = Math.max(CARD.width, least / scale);
  const height = markHeight(distance) + (right - left < grain ? deepest - depth : 0) * pitch;
  return block(x + width * (start - 0.5), depth * pitch, width * share, height);
}

/** A wedge under a fold, which stands for what it hides. */
function wedgeOf({ x, depth }: Placed, distance: Distance): string {
  const [top, side] = [Math.round(depth * distance.pitch + markHeight(distance)), CARD.width / 3];
  return `M${Math.round(x)} ${top}l${side} ${side}h${-2 * side}z`;
}

/** A mark for each node. Marks of one colour share an outline, so that thousands stay quick. */
export function markShapes(scene: Scene, shown: Placed[], distance: Distance, path?: ReadonlySet<number>): Shape[] {
  const { tree } = scene;
  const { scale, pitch, least } = distance;
  const branches: [number, string][] = [];
  const marks: [string, string][] = [];
  let [followed, forced] = ['', ''];
  for (const placed of shown) {
    const node = tree.nodes[placed.index];
    const curve = branchCurve(tree, placed, pitch, markHeight(distance));
    branches.push([Math.ceil(0.1 * least * branchWidth(tree, placed.index)), curve]);
    if (path?.has(placed.index)) followed += curve;
    if (tree.nodes[node.parent]?.split?.forced) forced += markOf(placed, distance);
    if (node.split && placed.children.length === 0) marks.push([INK.border, wedgeOf(placed, distance)]);
    if (node.mix && CARD.width * scale >= STRIPED) {
      for (const { start, share, colour } of stripesOf(node))
        marks.push([colour, markOf(placed, distance, start, share)]);
    } else marks.push([colourOf(scene, node), markOf(placed, distance)]);
  }
  return [
    ...[...joinPaths(branches)].map(([pixels, d]) => ({
      d,
      stroke: INK.mark,
      strokeWidth: pixels / scale,
      opacity: 0.65,
    })),
    { d: followed, stroke: INK.accent, strokeWidth: 2 / scale },
    ...[...joinPaths(marks)].map(([fill, d]) => ({ d, fill })),
    { d: forced, stroke: INK.forced, strokeWidth: 2 / scale },
  ];
}

/** The answer that leads to a mark, written over it. `x` is its middle and `y` its foot, in the window. */
export interface Caption {
  index: number;
  heading: string;
  answer: string;
  x: number;
  y: number;
  width: number;
}

export const CAPTION = { size: 11, line: 12, height: 27, widest: 116, widestList: 80 };
/** Only the largest nodes in view are tried, which bounds the work of a frame. */
const MOST_TRIED = 120;

/** Captions for as many marks as have room, largest first. The text of each is worked out once. */
export function captioner(
  scene: Scene,
): (shown: Placed[], at: (placed: Placed) => [number, number], across: number) => Caption[] {
  const { nodes } = scene.tree;
  const known = new Map<number, Omit<Caption, 'x' | 'y'>>();
  const wording = (index: number): Omit<Caption, 'x' | 'y'> => {
    const heading = fitText(headingOf(scene, index), CAPTION.size, CAPTION.widest);
    const listed = index > 0 && conditionAt(scene.tree, index).levels;
    const answer = shortAnswer(scene.tree, index, CAPTION.size, listed ? CAPTION.widestList : CAPTION.widest);
    const width = Math.max(textWidth(heading, CAPTION.size), textWidth(answer, CAPTION.size));
    known.set(index, { index, heading, answer, width });
    return known.get(index)!;
  };
  return (shown, at, across) => {
    const captions: Caption[] = [];
    for (const placed of shown.toSorted((a, b) => nodes[b.index].rows - nodes[a.index].rows).slice(0, MOST_TRIED)) {
      const [middle, y] = at(placed);
      if (middle < 0 || middle > across) continue;
      const words = known.get(placed.index) ?? wording(placed.index);
      const x = Math.min(Math.max(middle, words.width / 2), across - words.width / 2);
      const clash = (other: Caption): boolean =>
        Math.abs(other.y - y) < CAPTION.height && Math.abs(other.x - x) < (other.width + words.width) / 2 + 6;
      if (!captions.some(clash)) captions.push({ ...words, x, y });
    }
    return captions;
  };
}
