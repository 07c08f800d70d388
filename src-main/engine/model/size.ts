import type { Predictor } from './model';

/** The bytes of a model's numbers, before any compression. What several of its parts share is counted once. */
export function bytesOf(predictor: Predictor): number {
  const seen = new Set<object>();
  const sizeOf = (part: unknown): number => {
    if (typeof part === 'number') return Float64Array.BYTES_PER_ELEMENT;
    if (typeof part !== 'object' || part === null || seen.has(part)) return 0;
    seen.add(part);
    if (ArrayBuffer.isView(part)) return part.byteLength;
    return Object.values(part).reduce((sum: number, inner) => sum + sizeOf(inner), 0);
  };
  return sizeOf(predictor);
}
