/** Drawings are lists of shapes, so that the window, the report, SVG files and PNG files all show the same thing. */
export type Shape = Box | Outline | Words;

/** Colours are CSS, and may name design tokens. */
interface Paint {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  /** Of a box’s fill, or an outline’s stroke. */
  opacity?: number;
}

export interface Box extends Paint {
  x: number;
  y: number;
  width: number;
  height: number;
  radius?: number;
}

export interface Outline extends Paint {
  d: string;
}

export interface Words extends Paint {
  text: string;
  x: number;
  /** Of the baseline. */
  y: number;
  size: number;
  weight?: number;
  anchor?: 'middle' | 'end';
}

export const INK = {
  text: 'var(--text)',
  muted: 'var(--text-muted)',
  background: 'var(--background)',
  surface: 'var(--surface)',
  track: 'var(--border)',
  border: 'var(--border-strong)',
  mark: 'var(--mark)',
  accent: 'var(--accent)',
  forced: 'var(--warning)',
  forcedSoft: 'var(--warning-soft)',
};
