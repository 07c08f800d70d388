import { flushSync, mount, unmount } from 'svelte';
import type { Scene } from './scene';
import TreeFigure from './TreeFigure.svelte';

const SCALE = 2;
/** Within what a canvas may be. A tree that is unfolded further is cut back to its main branches. */
const ROOM = { width: 6000, height: 3600 };

type Context = OffscreenCanvasRenderingContext2D;

function outlineOf(shape: Element): Path2D {
  const path = new Path2D(shape.getAttribute('d') ?? '');
  if (shape instanceof SVGRectElement) {
    const { x, y, width, height } = shape.getBBox();
    path.roundRect(x, y, width, height, shape.rx.baseVal.value);
  }
  return path;
}

function paintShape(context: Context, shape: SVGGraphicsElement, style: CSSStyleDeclaration): void {
  const { a, b, c, d, e, f } = shape.getScreenCTM()!;
  context.transform(a, b, c, d, e, f);
  context.fillStyle = style.fill;
  if (shape instanceof SVGTextElement) {
    context.textAlign = style.textAnchor === 'middle' ? 'center' : (style.textAnchor as 'start' | 'end');
    return context.fillText(shape.textContent, shape.x.baseVal[0].value, shape.y.baseVal[0].value);
  }
  const outline = outlineOf(shape);
  context.globalAlpha = Number(style.fillOpacity);
  if (style.fill !== 'none') context.fill(outline);
  context.globalAlpha = Number(style.strokeOpacity);
  context.strokeStyle = style.stroke;
  context.lineWidth = parseFloat(style.strokeWidth);
  if (style.stroke !== 'none') context.stroke(outline);
}

/** A swatch or one line of text. */
function paintBox(context: Context, box: Element, style: CSSStyleDeclaration): void {
  const { x, y, width, height } = box.getBoundingClientRect();
  context.fillStyle = style.backgroundColor;
  context.fillRect(x, y, width, height);
  context.fillStyle = style.color;
  context.textBaseline = 'middle';
  context.fillText(box.textContent, x, y + height / 2, width);
}

/**
 * The tree as a PNG, with its legend. The figure is laid out off screen and painted from there, because an SVG that is
 * loaded as an image has neither the page's colours nor its typeface.
 */
export async function pictureOf({ tree, study }: Scene, open: Set<number>): Promise<Uint8Array> {
  const sheet = document.body.appendChild(document.createElement('div'));
  sheet.style.cssText =
    'position: fixed; right: 100%; width: min-content; min-width: 720px; padding: 24px; white-space: nowrap; background: var(--background)';
  const figure = mount(TreeFigure, { target: sheet, props: { tree, study, room: ROOM, allowed: open } });
  flushSync();
  sheet.querySelector('svg')!.style.maxWidth = 'none';

  const { x, y, width, height } = sheet.getBoundingClientRect();
  const canvas = new OffscreenCanvas(SCALE * width, SCALE * height);
  const context = canvas.getContext('2d')!;
  context.fillStyle = getComputedStyle(sheet).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(SCALE, 0, 0, SCALE, -SCALE * x, -SCALE * y);
  for (const element of sheet.querySelectorAll('path, rect, text, figcaption :not(:has(*))')) {
    const style = getComputedStyle(element);
    context.save();
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    if (element instanceof SVGGraphicsElement) paintShape(context, element, style);
    else paintBox(context, element, style);
    context.restore();
  }
  await unmount(figure);
  sheet.remove();
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
