// AssemblyScript. The loops of one local regression; `loess.ts` describes the arguments.

/** Neighbours are taken this many at a time, so that their terms stay in the first-level cache. */
const BLOCK: usize = 128;
const COLUMN: usize = BLOCK << 3;
/** The block's columns: the target, the constant, the offsets and their products; then weights, and places. */
const ONES: usize = COLUMN;
const OFFSETS: usize = 2 * COLUMN;
const WEIGHTS: usize = 16 * COLUMN;
const PLACES: usize = 17 * COLUMN;

export function measure(
  points: usize,
  stride: usize,
  count: usize,
  axes: usize,
  centre: usize,
  distances: usize,
): void {
  const bytes = count << 3;
  for (let axis: usize = 0; axis < axes; axis++, points += stride) {
    const from = v128.load64_splat(centre + (axis << 3));
    for (let i: usize = 0; i < bytes; i += 16) {
      const offset = f64x2.sub(v128.load(points + i), from);
      const square = f64x2.mul(offset, offset);
      v128.store(distances + i, axis ? f64x2.add(square, v128.load(distances + i)) : square);
    }
  }
}

/** Distances are never negative, so their bits are in the same order as they are. */
function countUnder(values: usize, count: usize, limit: i64): usize {
  const limits = f64x2.splat(reinterpret<f64>(limit));
  let under = i64x2.splat(0);
  for (const end = values + ((count >> 1) << 4); values < end; values += 16)
    under = i64x2.sub(under, f64x2.lt(v128.load(values), limits));
  const last = count & 1 ? <usize>(load<i64>(values) < limit) : 0;
  return <usize>(i64x2.extract_lane(under, 0) + i64x2.extract_lane(under, 1)) + last;
}

/** Copies the values from `low` up to, but not including, `high`. There is no branch to mispredict. */
function keep(values: usize, count: usize, low: i64, high: i64, to: usize): usize {
  const start = to;
  for (const end = values + (count << 3); values < end; values += 8) {
    const value = load<i64>(values);
    store<i64>(to, value);
    to += (<usize>(<u64>(value - low) < <u64>(high - low))) << 3;
  }
  return (to - start) >> 3;
}

/** Quickselect. Its pivot is that one of five values whose rank among them is most like the one that is wanted. */
export function ranked(values: usize, count: usize, rank: usize, spare: usize, five: usize): f64 {
  while (true) {
    for (let i: usize = 0; i < 5; i++) store<i64>(five + (i << 3), load<i64>(values + (((i * count) / 5) << 3)));
    const wanted = (rank * 5) / count;
    let pivot = i64.MAX_VALUE;
    for (let i: usize = 0; i < 5; i++) {
      const value = load<i64>(five + (i << 3));
      pivot = select(value, pivot, (<i32>(value < pivot)) & (<i32>(countUnder(five, 5, value + 1) > wanted)));
    }
    if (rank < countUnder(values, count, pivot)) count = keep(values, count, 0, pivot, spare);
    else {
      const above = keep(values, count, pivot + 1, i64.MAX_VALUE, spare);
      if (rank < count - above) return reinterpret<f64>(pivot);
      rank -= count - above;
      count = above;
    }
    values = spare;
  }
}

function pair(column: usize, places: usize): v128 {
  return v128.load64_lane(column + load<u32>(places, 4), v128.load64_zero(column + load<u32>(places)), 1);
}

/** Writes the target, the constant, the offsets in radii and the tricube weight of each of the block's neighbours. */
function fill(block: usize, bytes: usize, points: usize, stride: usize, axes: usize, centre: usize, reach: f64): void {
  const one = f64x2.splat(1);
  const perRadius = f64x2.splat(1 / sqrt(reach));
  const targets = points + axes * stride;
  for (let i: usize = 0; i < bytes; i += 16) {
    const places = block + PLACES + (i >> 1);
    let square = f64x2.splat(0);
    for (let axis: usize = 0; axis < axes; axis++) {
      const from = v128.load64_splat(centre + (axis << 3));
      const offset = f64x2.mul(f64x2.sub(pair(points + axis * stride, places), from), perRadius);
      v128.store(block + axis * COLUMN + i, offset, OFFSETS);
      square = f64x2.add(square, f64x2.mul(offset, offset));
    }
    const rest = f64x2.pmax(f64x2.sub(one, f64x2.mul(square, f64x2.sqrt(square))), f64x2.splat(0));
    const weight = f64x2.mul(f64x2.mul(rest, rest), f64x2.mul(rest, pair(targets + stride, places)));
    v128.store(block + i, pair(targets, places));
    v128.store(block + i, one, ONES);
    v128.store(block + i, weight, WEIGHTS);
  }
}

function multiplyOffsets(offsets: usize, bytes: usize, axes: usize): void {
  const end = offsets + axes * COLUMN;
  for (let a = offsets, to = end; a < end; a += COLUMN)
    for (let b = offsets; b <= a; b += COLUMN, to += COLUMN)
      for (let i: usize = 0; i < bytes; i += 16) v128.store(to + i, f64x2.mul(v128.load(a + i), v128.load(b + i)));
}

function addLanes(to: usize, first: v128, second: v128): void {
  const sums = f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3));
  v128.store(to, f64x2.add(v128.load(to), sums));
}

/** Adds the weighted products of one column with four others to four sums. */
function addProducts(block: usize, bytes: usize, column: usize, others: usize, sums: usize): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let i: usize = 0; i < bytes; i += 16) {
    const weighted = f64x2.mul(v128.load(block + i, WEIGHTS), v128.load(column + i));
    a = f64x2.add(a, f64x2.mul(weighted, v128.load(others + i)));
    b = f64x2.add(b, f64x2.mul(weighted, v128.load(others + i, COLUMN)));
    c = f64x2.add(c, f64x2.mul(weighted, v128.load(others + i, 2 * COLUMN)));
    d = f64x2.add(d, f64x2.mul(weighted, v128.load(others + i, 3 * COLUMN)));
  }
  addLanes(sums, a, b);
  addLanes(sums + 16, c, d);
}

export function sumMoments(
  points: usize,
  stride: usize,
  count: usize,
  axes: usize,
  terms: usize,
  centre: usize,
  distances: usize,
  reach: f64,
  block: usize,
  sums: usize,
): void {
  const end = count << 3;
  for (let i: usize = 0; i < terms << 7; i += 16) v128.store(sums + i, f64x2.splat(0));
  for (let point: usize = 0; point < end;) {
    let taken: usize = 0;
    for (; point < end && taken < BLOCK; point += 8) {
      store<u32>(block + (taken << 2), point, PLACES);
      taken += <usize>(load<f64>(distances + point) < reach);
    }
    const bytes = taken << 3;
    // An odd neighbour out is paired with a point of no weight.
    if (taken & 1) store<u32>(block + (taken << 2), 0, PLACES);
    fill(block, bytes, points, stride, axes, centre, reach);
    if (taken & 1) store<f64>(block + bytes, 0, WEIGHTS);
    if (terms > axes + 1) multiplyOffsets(block + OFFSETS, bytes, axes);
    for (let term: usize = 0; term < terms; term++)
      for (let other: usize = 0; other <= term + 1; other += 4)
        addProducts(
          block,
          bytes,
          block + ONES + term * COLUMN,
          block + other * COLUMN,
          sums + (term << 7) + (other << 3),
        );
  }
}
