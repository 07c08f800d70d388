import { z } from 'zod';
import { ARRAY_KINDS, asBytes, sharedArray, type ArrayKind } from '../../engine/memory';

const KIND_NAMES = Object.keys(ARRAY_KINDS) as ArrayKind[];

const placeholder = z.strictObject({ array: z.enum(KIND_NAMES), length: z.int().min(0) });

/** JSON in which each typed array is replaced by its kind and length, and the bytes of those arrays, in the same order. */
export function pack(value: unknown): { json: string; arrays: Uint8Array[] } {
  const arrays: Uint8Array[] = [];
  const json = JSON.stringify(value, (_, part: unknown) => {
    if (!ArrayBuffer.isView(part)) return part;
    arrays.push(asBytes(part));
    const array = KIND_NAMES.find((kind) => part instanceof ARRAY_KINDS[kind])!;
    return { array, length: part.byteLength / ARRAY_KINDS[array].BYTES_PER_ELEMENT };
  });
  return { json, arrays };
}

/** Puts the arrays back into parsed JSON, in shared memory. One for which the bytes do not suffice becomes null. */
export function unpack(parsed: unknown, bytes: Uint8Array): unknown {
  let read = 0;
  const restore = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (Array.isArray(part)) return part.map(restore);
    const { data } = 'array' in part ? placeholder.safeParse(part) : {};
    if (!data) return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, restore(inner)]));
    const size = data.length * ARRAY_KINDS[data.array].BYTES_PER_ELEMENT;
    if (read + size > bytes.length) return null;
    const array = sharedArray(data.array, data.length);
    asBytes(array).set(bytes.subarray(read, (read += size)));
    return array;
  };
  return restore(parsed);
}
