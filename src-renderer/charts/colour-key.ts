import type { Theme } from './style';

const BAR = { gap: 12, width: 10 };

/** The width that a chart leaves on its right for the key. */
export const KEY_ROOM = 76;

export interface ColourKey {
  /** From the bottom up, evenly spaced. */
  stops: string[];
  /** Each with its share of the way up. */
  labels: [share: number, text: string][];
}

/** Draws a bar of colours to the right of an area. The caller saves and restores the context. */
export function drawKey(
  context: CanvasRenderingContext2D,
  { stops, labels }: ColourKey,
  { right, top, bottom }: { right: number; top: number; bottom: number },
  theme: Theme,
): void {
  const gradient = context.createLinearGradient(0, bottom, 0, top);
  stops.forEach((stop, place) => gradient.addColorStop(place / (stops.length - 1), stop));
  context.fillStyle = gradient;
  context.fillRect(right + BAR.gap, top, BAR.width, bottom - top);
  context.fillStyle = theme.muted;
  context.font = `11px ${theme.font}`;
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  for (const [share, text] of labels)
    context.fillText(text, right + BAR.gap + BAR.width + 5, bottom - 5 - share * (bottom - top - 10));
}
