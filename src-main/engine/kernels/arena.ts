import { InputError } from '$shared/errors';
import { roundUp } from '$shared/numbers';

/** A place in WebAssembly memory, in bytes. */
export type Address = number;

const PAGE_BYTES = 65_536;
const MOST_BYTES = 2 ** 32;
/** A process can hold only about 125 memories, and each lingers until every thread has collected it; so small ones are reused. */
const REUSED_BYTES = 2 ** 27;

const idle: WebAssembly.Memory[] = [];

/** The pages that an idle memory has used stay resident until it is collected. */
export const dropIdleMemories = (): void => void idle.splice(0);

/** Makes instances of the modules over a given memory, with all their exports together. Compiles them on first use. */
export function instantiator<Exports>(...binaries: Uint8Array[]): (memory: WebAssembly.Memory) => Exports {
  let modules: WebAssembly.Module[] | undefined;
  return (memory) => {
    modules ??= binaries.map((bytes) => new WebAssembly.Module(bytes));
    return Object.assign({}, ...modules.map((module) => new WebAssembly.Instance(module, { env: { memory } }).exports));
  };
}

/** Gives each part an address on a cache line of its own. */
export function layOut<Part extends string>(sizes: Record<Part, number>): { at: Record<Part, Address>; bytes: number } {
  const at = {} as Record<Part, Address>;
  let bytes = 0;
  for (const part in sizes) {
    at[part] = bytes;
    bytes += roundUp(sizes[part], 64);
  }
  return { at, bytes };
}

/** Pages that are never touched cost nothing. */
export function newMemory(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
}

/** Lends a shared memory, which may hold anything, until `work` has ended. One that the caller has `held` is large enough. */
export async function withMemory<T>(
  bytes: number,
  work: (memory: WebAssembly.Memory) => Promise<T>,
  held?: WebAssembly.Memory,
): Promise<T> {
  if (held) return work(held);
  if (bytes > MOST_BYTES) {
    throw new InputError(
      `This model needs ${(bytes / 2 ** 30).toFixed(1)} GB of working memory, and the limit is 4 GB. Use fewer rows, columns or leaves.`,
    );
  }
  const reused = bytes <= REUSED_BYTES;
  const memory = (reused && idle.pop()) || newMemory(Math.max(bytes, REUSED_BYTES));
  try {
    return await work(memory);
  } finally {
    if (reused) idle.push(memory);
  }
}
