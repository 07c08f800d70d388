function holdsSharedMemory(value: unknown, seen: Set<unknown>): boolean {
  if (typeof value !== 'object' || value === null || seen.has(value)) return false;
  seen.add(value);
  const buffer = ArrayBuffer.isView(value) ? value.buffer : value;
  // By its tag, since a page has no SharedArrayBuffer to compare with.
  if (Object.prototype.toString.call(buffer) === '[object SharedArrayBuffer]') return true;
  if (ArrayBuffer.isView(value)) return false;
  const parts = value instanceof Map || value instanceof Set ? [...value] : Object.values(value);
  return parts.some((part) => holdsSharedMemory(part, seen));
}

// Every runtime has it, but the language's own typings do not.
declare function structuredClone<T>(value: T): T;

/**
 * A message as it would arrive in another of Electron's processes. It throws on proxies, functions and shared memory,
 * so that a more lenient transport cannot hide what would fail there.
 */
export function cloneAcrossProcesses<T>(message: T): T {
  const copy = structuredClone(message);
  if (holdsSharedMemory(copy, new Set())) throw new TypeError('Shared memory cannot be sent to another process.');
  return copy;
}
