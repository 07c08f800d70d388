interface Maker<T> {
  new (buffer: SharedArrayBuffer): T;
  BYTES_PER_ELEMENT: number;
}

type Arrays = {
  u8: Uint8Array;
  u16: Uint16Array;
  i16: Int16Array;
  i32: Int32Array;
  f32: Float32Array;
  f64: Float64Array;
};

export type ArrayKind = keyof Arrays;

export const ARRAY_KINDS = {
  u8: Uint8Array,
  u16: Uint16Array,
  i16: Int16Array,
  i32: Int32Array,
  f32: Float32Array,
  f64: Float64Array,
};

/** A zeroed array that reaches other threads without being copied. */
export function sharedArray<Kind extends ArrayKind>(kind: Kind, length: number): Arrays[Kind] {
  const Type = ARRAY_KINDS[kind] as unknown as Maker<Arrays[Kind]>;
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

export function sharedCopy<Kind extends ArrayKind>(kind: Kind, values: ArrayLike<number>): Arrays[Kind] {
  const copy = sharedArray(kind, values.length);
  copy.set(values);
  return copy;
}

/** 0, 1, … count - 1. */
export function sequence(count: number): Int32Array {
  const numbers = sharedArray('i32', count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** The same memory, not a copy. */
export const asBytes = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);
