// AssemblyScript. Distances between rows of whole numbers; `neighbours.ts` describes the arguments.
//
// Each loop is written once and inlined with its flags as constants, so that no flag is tested while it runs.

/** A sum is compared with the limit after this many bytes. */
const STRETCH: usize = 256;

function gaps(a: v128, b: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_u(i16x8.abs(i16x8.sub(a, b)));
}

function term(cells: v128, query: v128, squared: bool): v128 {
  return squared ? i32x4.dot_i16x8_s(cells, query) : inline.always(gaps(cells, query));
}

/** A squared distance is both squared lengths less twice the dot product. */
function finish(sum: v128, lengths: usize, own: v128, squared: bool): v128 {
  return squared ? i32x4.sub(i32x4.add(v128.load(lengths), own), i32x4.add(sum, sum)) : sum;
}

function scan(
  blocks: usize,
  pairs: i32,
  start: i32,
  end: i32,
  query: usize,
  limit: i32,
  list: usize,
  squared: bool,
): i32 {
  const queryEnd = query + (pairs << 2);
  const own = v128.load32_splat(queryEnd);
  const limits = i32x4.splat(limit);
  const sums = list - 64;
  let to = list;
  let at = blocks + <usize>(start >> 4) * ((pairs + 1) << 6);
  for (let first = start & ~15; first < end; first += 16, at += 64) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let from = query;
    do {
      const pair = v128.load32_splat(from);
      a = i32x4.add(a, inline.always(term(v128.load(at), pair, squared)));
      b = i32x4.add(b, inline.always(term(v128.load(at, 16), pair, squared)));
      c = i32x4.add(c, inline.always(term(v128.load(at, 32), pair, squared)));
      d = i32x4.add(d, inline.always(term(v128.load(at, 48), pair, squared)));
      at += 64;
      from += 4;
    } while (from < queryEnd);
    a = inline.always(finish(a, at, own, squared));
    b = inline.always(finish(b, at + 16, own, squared));
    c = inline.always(finish(c, at + 32, own, squared));
    d = inline.always(finish(d, at + 48, own, squared));
    const low = i16x8.narrow_i32x4_s(i32x4.gt_s(a, limits), i32x4.gt_s(b, limits));
    const high = i16x8.narrow_i32x4_s(i32x4.gt_s(c, limits), i32x4.gt_s(d, limits));
    let near = i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
    if (!near) continue;
    v128.store(sums, a);
    v128.store(sums, b, 16);
    v128.store(sums, c, 32);
    v128.store(sums, d, 48);
    for (; near; near &= near - 1) {
      const slot = first + ctz(near);
      store<i32>(to, slot);
      store<i32>(to, load<i32>(sums + (ctz(near) << 2)), 4);
      to += (<usize>(<u32>(slot - start) < <u32>(end - start))) << 3;
    }
  }
  return <i32>((to - list) >> 3);
}

function distances(a: v128, b: v128, squared: bool, bytes: bool): v128 {
  if (!bytes) return squared ? i32x4.dot_i16x8_s(i16x8.sub(a, b), i16x8.sub(a, b)) : inline.always(gaps(a, b));
  const gap = v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
  if (!squared) return i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(gap));
  const odd = i16x8.shr_u(gap, 8);
  const even = i16x8.shr_u(i16x8.shl(gap, 8), 8);
  return i32x4.add(i32x4.dot_i16x8_s(odd, odd), i32x4.dot_i16x8_s(even, even));
}

function sift(
  cells: usize,
  line: usize,
  query: usize,
  limit: i32,
  list: usize,
  count: i32,
  squared: bool,
  bytes: bool,
): i32 {
  const end = list + (count << 3);
  // Touching every row first lets their cache misses overlap.
  let touched = 0;
  for (let from = list; from < end; from += 8) {
    const row = cells + load<u32>(from) * line;
    for (let at: usize = 0; at < min(line, STRETCH); at += 64) touched += load<i32>(row + at);
  }
  store<i32>(end, touched);

  let to = list;
  for (let from = list; from < end; from += 8) {
    const slot = load<u32>(from);
    const row = cells + slot * line;
    let sum = 0;
    for (let at: usize = 0; at < line && sum <= limit;) {
      let sums = i32x4.splat(0);
      for (const stop = min(line, at + STRETCH); at < stop; at += 32) {
        sums = i32x4.add(sums, inline.always(distances(v128.load(row + at), v128.load(query + at), squared, bytes)));
        sums = i32x4.add(
          sums,
          inline.always(distances(v128.load(row + at, 16), v128.load(query + at, 16), squared, bytes)),
        );
      }
      sums = i32x4.add(sums, i32x4.shuffle(sums, sums, 2, 3, 0, 1));
      sum += i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
    }
    store<u32>(to, slot);
    store<i32>(to, sum, 4);
    to += (<usize>(sum <= limit)) << 3;
  }
  return <i32>((to - list) >> 3);
}

export function scanBlocks(
  squared: bool,
  blocks: usize,
  pairs: i32,
  start: i32,
  end: i32,
  query: usize,
  limit: i32,
  list: usize,
): i32 {
  if (squared) return inline.always(scan(blocks, pairs, start, end, query, limit, list, true));
  return inline.always(scan(blocks, pairs, start, end, query, limit, list, false));
}

export function siftRows(
  squared: bool,
  bytes: bool,
  cells: usize,
  line: usize,
  query: usize,
  limit: i32,
  list: usize,
  count: i32,
): i32 {
  if (squared && bytes) return inline.always(sift(cells, line, query, limit, list, count, true, true));
  if (squared) return inline.always(sift(cells, line, query, limit, list, count, true, false));
  if (bytes) return inline.always(sift(cells, line, query, limit, list, count, false, true));
  return inline.always(sift(cells, line, query, limit, list, count, false, false));
}
