/** The bytes of the numbers in a model, or in a part of one, before any compression. What several of its parts share is counted once. */
export function bytesOf(model: object): number {
  const seen = new Set<object>();
  const sizeOf = (part: unknown): number => {
    if (typeof part === 'number') return Float64Array.BYTES_PER_ELEMENT;
    if (typeof part !== 'object' || part === null || seen.has(part)) return 0;
    seen.add(part);
    if (ArrayBuffer.isView(part)) return part.byteLength;
    return Object.values(part).reduce((sum: number, inner) => sum + sizeOf(inner), 0);
  };
  return sizeOf(model);
}
