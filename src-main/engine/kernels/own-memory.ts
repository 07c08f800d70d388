const PAGE_BYTES = 65_536;

/** Any function may use the start of the memory until it returns. What lies beyond is the neighbour search's. */
export const SCRATCH_BYTES = 2 ** 20;

let memory: WebAssembly.Memory | undefined;

/** This thread's own memory, grown to at least `bytes`. There is just one, since a process can hold so few. */
export function ownMemory(bytes = SCRATCH_BYTES): WebAssembly.Memory {
  memory ??= new WebAssembly.Memory({ initial: 1, maximum: 2 ** 32 / PAGE_BYTES, shared: true });
  const lacking = bytes - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
  return memory;
}
