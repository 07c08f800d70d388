import { layOut, openToFit } from '../layout';
import type { Scene } from '../scene';
import type { Shape } from '../shapes';
import { plainColours } from './colours';
import { sheetOf } from './sheet';

/** Pixels. With its margins the image stays under 16,000, beyond which some programs refuse it. */
const LARGEST = { width: 15_900, height: 4000 };

export function fitsPng({ tree }: Scene, open: Set<number>): boolean {
  const { width, height } = layOut(tree, open);
  return width <= LARGEST.width && height <= LARGEST.height;
}

function paint(context: OffscreenCanvasRenderingContext2D, shape: Shape, plain: (colour: string) => string): void {
  const { fill, stroke, strokeWidth = 1, opacity = 1 } = shape;
  if (fill) context.fillStyle = plain(fill);
  context.globalAlpha = opacity;
  if ('text' in shape) {
    context.font = `${shape.weight ?? 400} ${shape.size}px 'Inter Variable', sans-serif`;
    context.textAlign = shape.anchor === 'middle' ? 'center' : (shape.anchor ?? 'start');
    return context.fillText(shape.text, shape.x, shape.y);
  }
  const outline = new Path2D('d' in shape ? shape.d : '');
  if (!('d' in shape)) outline.roundRect(shape.x, shape.y, shape.width, shape.height, shape.radius);
  if (fill) context.fill(outline);
  if (!stroke) return;
  Object.assign(context, {
    strokeStyle: plain(stroke),
    lineWidth: strokeWidth,
    globalAlpha: 'd' in shape ? opacity : 1,
  });
  context.stroke(outline);
}

/** Where the unfolded part is too large for an image, its smaller branches are folded, and the heading says so. */
export async function pngOf(scene: Scene, open: Set<number>, name: string): Promise<Uint8Array> {
  const { width, height, groups } = sheetOf(
    scene,
    fitsPng(scene, open) ? open : openToFit(scene.tree, LARGEST, open),
    name,
  );
  const scale = 2 * width <= LARGEST.width ? 2 : 1;
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  const context = canvas.getContext('2d')!;
  const plain = plainColours();
  for (const { x, y, shapes } of groups) {
    context.setTransform(scale, 0, 0, scale, scale * x, scale * y);
    for (const shape of shapes) paint(context, shape, plain);
  }
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
