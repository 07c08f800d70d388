export function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 8;
  return Object.values(value).reduce((sum: number, part) => sum + bytesOf(part), 0);
}

/** The shelves' sizes are for jobs that have this much memory, or more. */
const AMPLE_MEMORY = 2.5e9;

let scale = 1;

export const fitShelvesTo = (memory: number): void => void (scale = Math.min(1, memory / AMPLE_MEMORY));

/** Keeps results that could be made again, giving up the least recently used when they grow too large or too many. */
export class Shelf<T> {
  /** Oldest first. The bytes are 0 until it is made. */
  private readonly entries = new Map<string, { value: Promise<T>; bytes: number }>();

  constructor(
    private readonly mostBytes: number,
    private readonly mostEntries = Infinity,
  ) {}

  /** The newest stays whatever its size, or else each look at a large one would make it again. */
  put(key: string, value: T): void {
    const { entries } = this;
    entries.delete(key);
    entries.set(key, { value: Promise.resolve(value), bytes: bytesOf(value) });
    let bytes = [...entries.values()].reduce((sum, kept) => sum + kept.bytes, 0);
    for (const [oldest, kept] of entries) {
      if (oldest === key || (bytes <= scale * this.mostBytes && entries.size <= this.mostEntries)) return;
      entries.delete(oldest);
      bytes -= kept.bytes;
    }
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  async get(key: string, make: () => Promise<T>): Promise<T> {
    const kept = this.entries.get(key);
    // Another caller's job may be cancelled while this one waits for it.
    let value = kept && (await kept.value.catch(() => undefined));
    if (value === undefined) {
      const making = make();
      this.entries.set(key, { value: making, bytes: 0 });
      value = await making;
    }
    this.put(key, value);
    return value;
  }
}

/** A shelf for each owner, which goes when its owner does. */
export function shelves<T>(mostBytes: number, mostEntries?: number): (owner: object) => Shelf<T> {
  const all = new WeakMap<object, Shelf<T>>();
  return (owner) => {
    if (!all.has(owner)) all.set(owner, new Shelf(mostBytes, mostEntries));
    return all.get(owner)!;
  };
}
