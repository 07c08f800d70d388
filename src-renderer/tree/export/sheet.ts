import { branchShapes, stillCardShapes } from '../card';
import { describeNode, fitText, summaryOf, textWidth } from '../labels';
import { CARD, layOut, PITCH, type Size } from '../layout';
import { legendOf } from '../legend-entries';
import { titleOf, type Scene } from '../scene';
import { INK, type Shape } from '../shapes';

/** Shapes that move as one, such as a node's card. */
export interface Group {
  x: number;
  y: number;
  title?: string;
  shapes: Shape[];
}

/** A picture that stands on its own. */
export interface Sheet extends Size {
  title: string;
  groups: Group[];
}

const MARGIN = 24;
const LINE = 20;
const LEAST_WIDTH = 720;
const SIZE = 12;

function legendShapes(scene: Scene, top: number): { shapes: Shape[]; bottom: number } {
  const shapes: Shape[] = [];
  let [x, y] = [0, top];
  for (const { text: whole, colours, role } of legendOf(scene)) {
    const text = fitText(whole, SIZE, 300);
    const swatch = colours.length > 1 ? 6 : 10;
    const indent = colours.length && colours.length * swatch + 5;
    const width = indent + textWidth(text, SIZE);
    if (x + width > LEAST_WIDTH) [x, y] = [0, y + LINE];
    shapes.push(...colours.map((fill, step) => ({ x: x + step * swatch, y: y - 9, width: swatch, height: 10, fill })));
    shapes.push({ text, x: x + indent, y, size: SIZE, fill: role === 'title' ? INK.text : INK.muted });
    x += width + 14;
  }
  return { shapes, bottom: y + LINE };
}

/** The unfolded part of the tree, under a heading that counts what is folded away. */
export function sheetOf(scene: Scene, open: ReadonlySet<number>, name: string): Sheet {
  const { tree, study } = scene;
  const layout = layOut(tree, open);
  const shown = [...layout.places.values()];
  const title = titleOf(scene, name);
  const legend = legendShapes(scene, 14 + 2 * LINE);
  const heading: Shape[] = [
    { text: fitText(title, 15, LEAST_WIDTH), x: 0, y: 12, size: 15, weight: 600, fill: INK.text },
    { text: summaryOf(tree, shown.length), x: 0, y: 14 + LINE, size: SIZE, fill: INK.muted },
    ...legend.shapes,
  ];
  const width = Math.ceil(Math.max(LEAST_WIDTH, layout.width)) + 2 * MARGIN;
  const [left, top] = [(width - layout.width) / 2, MARGIN + legend.bottom];
  const height = top + layout.height + MARGIN;
  return {
    title,
    width,
    height,
    groups: [
      { x: 0, y: 0, shapes: [{ x: 0, y: 0, width, height, fill: INK.background }] },
      { x: MARGIN, y: MARGIN, shapes: heading },
      { x: left, y: top, shapes: branchShapes(scene, shown, PITCH) },
      ...shown.map((placed) => ({
        x: left + placed.x - CARD.width / 2,
        y: top + placed.depth * PITCH,
        title: describeNode(tree, placed.index, study),
        shapes: stillCardShapes(scene, placed),
      })),
    ],
  };
}
