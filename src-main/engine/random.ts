/** MurmurHash3's finaliser: every bit of the input moves half the bits of the output. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** The seed of one unit of work, such as a tree. Hashed, since adding would make neighbouring seeds share their trees. */
export function deriveSeed(seed: number, purpose: string, index = 0): number {
  let hash = scramble(seed + 0x9e3779b9);
  for (let i = 0; i < purpose.length; i++) hash = scramble(hash ^ purpose.charCodeAt(i));
  return scramble(hash ^ scramble(index + 1)) >>> 0;
}

/** Doty-Humphrey's sfc32 generator. Each unit of work makes its own, so results do not depend on threads. */
export class Random {
  private readonly state: Int32Array;

  constructor(seed: number, purpose: string, index = 0) {
    this.state = Int32Array.of(deriveSeed(seed, purpose, index), scramble(seed), scramble(index), 1);
    for (let i = 0; i < 12; i++) this.next();
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.state;
    const word = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + word;
    return (word >>> 0) / 2 ** 32;
  }

  /** Uniform over 0 … limit - 1. */
  below(limit: number): number {
    return (this.next() * limit) | 0;
  }

  /** Swaps a random one of `items[place…]` into `place` and returns it: one step of a shuffle. */
  draw(items: Int32Array, place: number): number {
    const chosen = place + this.below(items.length - place);
    const item = items[chosen];
    items[chosen] = items[place];
    return (items[place] = item);
  }

  shuffle(items: Int32Array): Int32Array {
    for (let place = 0; place < items.length - 1; place++) this.draw(items, place);
    return items;
  }
}
