/** Under this many numbers the built-in sort is as quick. */
const RADIX_LENGTH = 300;
/** Fewer numbers are sorted by shorter digits, since each pass also has to run through every digit. */
const LONG_DIGITS_LENGTH = 20_000;

/** The upper word of a double, changed so that it rises with the number when read without a sign. */
const keyOf = (upper: number): number => upper ^ ((upper >> 31) | 0x80000000);

const next = new Int32Array(2 ** 11 + 1);

/** One pass of a radix sort, by the digit of the key that starts at bit `shift`. Numbers are moved as pairs of words. */
function distribute(from: Int32Array, to: Int32Array, shift: number, bits: number): void {
  const mask = (1 << bits) - 1;
  next.fill(0, 0, mask + 2);
  for (let i = 1; i < from.length; i += 2) next[((keyOf(from[i]) >>> shift) & mask) + 1] += 2;
  for (let digit = 1; digit <= mask; digit++) next[digit] += next[digit - 1];
  for (let i = 1; i < from.length; i += 2) {
    const place = (next[(keyOf(from[i]) >>> shift) & mask] += 2);
    to[place - 2] = from[i - 1];
    to[place - 1] = from[i];
  }
}

function copyPresent(cells: Float64Array, to: Float64Array): number {
  let length = 0;
  for (let i = 0; i < cells.length; i++) if (cells[i] === cells[i]) to[length++] = cells[i];
  return length;
}

/**
 * The numbers in ascending order, without the NaNs; several times as fast as the built-in sort. A radix sort orders
 * them by their first four to six digits, which leaves the built-in one only the few stretches that agree that far.
 */
export function sortedNumbers(cells: Float64Array): Float64Array {
  const room = new Float64Array(2 * cells.length);
  const length = copyPresent(cells, room);
  if (length < RADIX_LENGTH) return room.subarray(0, length).sort();

  const bits = length < LONG_DIGITS_LENGTH ? 9 : 11;
  const ignored = Math.max(0, 32 - 3 * bits);
  const spare = new Int32Array(room.buffer, 0, 2 * length);
  const words = new Int32Array(room.buffer, 8 * length, 2 * length);
  distribute(spare, words, ignored, bits);
  distribute(words, spare, ignored + bits, bits);
  distribute(spare, words, ignored + 2 * bits, bits);
  return sortStretches(room.subarray(length, 2 * length), words, ignored);
}

/** Sorts those stretches that agree in all but the `ignored` bits of their upper words and are out of order. */
function sortStretches(sorted: Float64Array, words: Int32Array, ignored: number): Float64Array {
  const { length } = sorted;
  for (let i = 1; i < length; i++) {
    if (sorted[i - 1] <= sorted[i]) continue;
    const digits = words[2 * i + 1] >> ignored;
    let start = i;
    while (start > 0 && words[2 * start - 1] >> ignored === digits) start--;
    while (i + 1 < length && words[2 * i + 3] >> ignored === digits) i++;
    if (i - start > 1) sorted.subarray(start, i + 1).sort();
    else [sorted[start], sorted[i]] = [sorted[i], sorted[start]];
  }
  return sorted;
}

/** The first place in `ascending` that holds at least `value`; the last place where none does. */
export function placeOf(value: number, ascending: ArrayLike<number>): number {
  let [low, high] = [0, ascending.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ascending[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
