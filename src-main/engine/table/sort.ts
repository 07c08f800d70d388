const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
/** Under this many numbers the built-in sort is as quick. */
const RADIX_LENGTH = 1000;

/** The upper word of a double, changed so that it rises with the number when read without a sign. */
const keyOf = (upper: number): number => upper ^ ((upper >> 31) | 0x80000000);

/** One pass of a radix sort, by the digit of the key that starts at bit `shift`. */
function distribute(from: Float64Array, to: Float64Array, shift: number): void {
  const words = new Int32Array(from.buffer, from.byteOffset, 2 * from.length);
  const next = new Int32Array(DIGITS + 1);
  for (let i = 0; i < from.length; i++) next[((keyOf(words[2 * i + 1]) >>> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
  for (let i = 0; i < from.length; i++) to[next[(keyOf(words[2 * i + 1]) >>> shift) & (DIGITS - 1)]++] = from[i];
}

/**
 * The numbers in ascending order, without the NaNs; several times as fast as the built-in sort. A radix sort orders
 * them by their first six digits or so, which leaves the built-in one only the few stretches that agree that far.
 */
export function sortedNumbers(cells: Float64Array): Float64Array {
  let present = new Float64Array(cells.length);
  let length = 0;
  for (let i = 0; i < cells.length; i++) if (cells[i] === cells[i]) present[length++] = cells[i];
  present = present.subarray(0, length);
  if (length < RADIX_LENGTH) return present.sort();

  const sorted = new Float64Array(length);
  distribute(present, sorted, 0);
  distribute(sorted, present, DIGIT_BITS);
  distribute(present, sorted, 2 * DIGIT_BITS);
  const words = new Int32Array(sorted.buffer);
  for (let i = 1; i < length; i++) {
    if (sorted[i - 1] <= sorted[i]) continue;
    const upper = words[2 * i + 1];
    let start = i;
    while (start > 0 && words[2 * start - 1] === upper) start--;
    while (i + 1 < length && words[2 * i + 3] === upper) i++;
    sorted.subarray(start, i + 1).sort();
  }
  return sorted;
}
