import type { Shape } from '../shapes';
import { plainColours } from './colours';
import type { Sheet } from './sheet';

const NAMESPACE = 'http://www.w3.org/2000/svg';
/** Text stays text, so that it can be edited. Those after Inter are narrower, so it still fits. */
const FONTS = 'Inter, Helvetica, Arial, sans-serif';

type Attributes = Record<string, string | number | undefined>;

/** XML has no way to write these, even escaped. */
const withoutControls = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

/** One file with plain attributes and a group for each node: no style sheet, script or link. */
export function svgOf({ title, width, height, groups }: Sheet): string {
  const file = document.implementation.createDocument(NAMESPACE, null);
  const plain = plainColours();

  function element(tag: string, attributes: Attributes, ...content: (Element | string)[]): Element {
    const made = file.createElementNS(NAMESPACE, tag);
    for (const [name, value] of Object.entries(attributes))
      if (value !== undefined) made.setAttribute(name, typeof value === 'number' ? `${+value.toFixed(2)}` : value);
    made.append(...content.map((part) => (typeof part === 'string' ? withoutControls(part) : part)));
    return made;
  }

  function drawn(shape: Shape): Element {
    const { fill, stroke, strokeWidth, opacity } = shape;
    const paint = { fill: fill ? plain(fill) : 'none', stroke: stroke && plain(stroke), 'stroke-width': strokeWidth };
    if ('d' in shape) return element('path', { d: shape.d, ...paint, 'stroke-opacity': opacity });
    if ('text' in shape) {
      const { x, y, size, weight, anchor, text } = shape;
      return element('text', { x, y, 'font-size': size, 'font-weight': weight, 'text-anchor': anchor, ...paint }, text);
    }
    const { x, y, width, height, radius } = shape;
    return element('rect', { x, y, width, height, rx: radius, ...paint, 'fill-opacity': opacity });
  }

  const viewBox = `0 0 ${width} ${height}`;
  const root = element('svg', { width, height, viewBox, 'font-family': FONTS }, element('title', {}, title));
  for (const { x, y, title, shapes } of groups) {
    const group = element('g', { transform: `translate(${x.toFixed(1)} ${y})` });
    if (title) group.append(element('title', {}, title));
    for (const shape of shapes) group.append(drawn(shape));
    root.append('\n', group);
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(root)}\n`;
}
