/** Of `count` cells from the given places. Four running sums keep the additions from waiting on each other. */
export function dot(a: Float64Array, b: Float64Array, count = a.length, fromA = 0, fromB = 0): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    first += a[fromA + i] * b[fromB + i];
    second += a[fromA + i + 1] * b[fromB + i + 1];
    third += a[fromA + i + 2] * b[fromB + i + 2];
    fourth += a[fromA + i + 3] * b[fromB + i + 3];
  }
  for (; i < count; i++) first += a[fromA + i] * b[fromB + i];
  return first + second + (third + fourth);
}

export function addMultiple(to: Float64Array, factor: number, from: Float64Array): void {
  for (let i = 0; i < from.length; i++) to[i] += factor * from[i];
}
