import { clamp } from '$shared/numbers';

/** Browsers cap an element's height, and lose whole pixels well before the cap. */
const TALLEST_ELEMENT = 4_000_000;

/** Relates the offset of a view in content of any height to the position of its scroll bar. */
export interface ScrollScale {
  /** The height to give the element that is scrolled. */
  height: number;
  greatestOffset: number;
  /** Pixels of content to one of scrolling: 1 unless the content is too tall for an element. */
  ratio: number;
}

export function scrollScale(content: number, viewport: number): ScrollScale {
  const height = Math.min(content, TALLEST_ELEMENT);
  const greatestOffset = Math.max(0, content - viewport);
  return { height, greatestOffset, ratio: content > height ? greatestOffset / (height - viewport) : 1 };
}

/** The places of the equally sized items that are at least partly in view. */
export function inView(offset: number, viewport: number, size: number, count: number): number[] {
  const first = Math.max(0, Math.floor(offset / size));
  const end = Math.min(count, Math.ceil((offset + viewport) / size));
  return Array.from({ length: Math.max(0, end - first) }, (_, step) => first + step);
}

/** The nearest offset at which the item at `place` is wholly in view. */
export const revealing = (offset: number, viewport: number, size: number, place: number): number =>
  clamp(offset, (place + 1) * size - viewport, place * size);
