import { formatNumber, formatPercent } from '$shared/format';
import { deviationOf, fitText, headingOf, leafCount, shareOf, shortAnswer, shortPrediction, textWidth } from './labels';
import { branchCurve, branchWidth, CARD, type Placed } from './layout';
import { alongRange, colourOf, stripesOf, type Scene } from './scene';
import { INK, type Shape } from './shapes';

const { width, height } = CARD;
const PAD = 8;
const INNER = width - 2 * PAD;
const BAR = { x: PAD, y: 40, height: 7 };
const QUIET = { size: 11, fill: INK.muted };
const STRONG = { size: 12, weight: 600, fill: INK.text };

/** The class mix with the predicted class's share, or the prediction with its spread. */
function barShapes(scene: Scene, index: number): Shape[] {
  const node = scene.tree.nodes[index];
  if (node.mix) {
    const length = INNER - 33;
    return [
      { ...BAR, width: length, fill: INK.track },
      ...stripesOf(node).map(({ start, share, colour }) => ({
        ...BAR,
        x: PAD + length * start,
        width: length * share,
        fill: colour,
      })),
      { text: formatPercent(shareOf(node), 0), x: width - PAD, y: 47.5, anchor: 'end', size: 11, fill: INK.text },
    ];
  }
  const at = (deviations: number): number =>
    PAD + INNER * alongRange(scene, node.prediction + deviations * deviationOf(node));
  return [
    { ...BAR, width: INNER, radius: 3.5, fill: INK.track },
    { ...BAR, x: at(-1), width: at(1) - at(-1), radius: 2, fill: colourOf(scene, node) },
    { x: at(0) - 1, y: 38, width: 2, height: 11, radius: 1, fill: INK.text },
  ];
}

/** One node: the answer that leads to it, its prediction, its rows, and their mix or spread. */
export function cardShapes(scene: Scene, index: number): Shape[] {
  const { tree, study } = scene;
  const node = tree.nodes[index];
  const colour = colourOf(scene, node);
  const face = { x: 0, y: 0, width, height, radius: 7 };
  const rows = `n=${formatNumber(node.rows)}`;
  const forced = tree.nodes[node.parent]?.split?.forced;
  return [
    { ...face, fill: INK.surface, stroke: INK.border },
    ...(node.split ? [] : [{ ...face, fill: colour, stroke: colour, opacity: 0.13 }]),
    { ...QUIET, text: fitText(headingOf(scene, index), 11, INNER), x: PAD, y: 16 },
    { ...STRONG, text: shortAnswer(tree, index, 12, INNER), x: PAD, y: 31 },
    ...barShapes(scene, index),
    { ...STRONG, text: shortPrediction(node, study, 12, INNER - 2 - textWidth(rows, 11)), x: PAD, y: 63 },
    { ...QUIET, text: rows, x: width - PAD, y: 63, anchor: 'end' },
    ...(forced ? FORCED : []),
  ];
}

/** On both answers of a question that the user chose. */
const FORCED: Shape[] = [
  { x: width - 48, y: -8, width: 42, height: 14, radius: 7, fill: INK.forcedSoft, stroke: INK.forced },
  { text: 'forced', x: width - 27, y: 2.5, anchor: 'middle', size: 10, weight: 500, fill: INK.forced },
];

/** The tab under a split. In a still picture only a fold has one, to count the leaves that it hides. */
export function tabShapes({ leaves }: Scene, index: number, state: 'open' | 'folded' | 'still'): Shape[] {
  const text = state === 'open' ? '−' : `${state === 'folded' ? '+ ' : ''}${leafCount(leaves[index])}`;
  const across = state === 'open' ? 16 : textWidth(text, 10.5) + 14;
  const pill = { x: (width - across) / 2, y: height - 5, width: across, height: 16, radius: 8 };
  return [
    { ...pill, fill: INK.surface, stroke: INK.border },
    { text, x: width / 2, y: height + 6.5, anchor: 'middle', size: 10.5, weight: 500, fill: INK.muted },
  ];
}

export const stillCardShapes = (scene: Scene, { index, children }: Placed): Shape[] => [
  ...cardShapes(scene, index),
  ...(scene.tree.nodes[index].split && children.length === 0 ? tabShapes(scene, index, 'still') : []),
];

/** The branches that lead to some nodes, each as wide as its share of the rows. Those on `path` stand out. */
export const branchShapes = (scene: Scene, shown: Placed[], pitch: number, path?: ReadonlySet<number>): Shape[] =>
  shown
    .filter(({ parent }) => parent)
    .map((placed) => ({
      d: branchCurve(scene.tree, placed, pitch),
      stroke: colourOf(scene, scene.tree.nodes[placed.index]),
      strokeWidth: Math.max(1.5, branchWidth(scene.tree, placed.index)),
      opacity: path?.has(placed.index) ? 1 : 0.6,
    }));
