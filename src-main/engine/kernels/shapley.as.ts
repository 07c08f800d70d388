// AssemblyScript. The loops of TreeSHAP over a batch of rows; `shapley.ts` describes the arguments.
//
// A row's case is the offset of its entry in a table of three, so no loop branches on a row.

const GONE = 0;
const LEAVES = 16;
const STAYS = 32;

function childrenOfFour(cells: usize, cut: v128, left: v128, right: v128, missing: v128): v128 {
  const first = v128.load(cells);
  const second = v128.load(cells, 16);
  const above = i16x8.narrow_i32x4_s(f64x2.gt(first, cut), f64x2.gt(second, cut));
  const lacking = i16x8.narrow_i32x4_s(f64x2.ne(first, first), f64x2.ne(second, second));
  return v128.bitselect(missing, v128.bitselect(right, left, above), lacking);
}

export function askThreshold(
  cells: usize,
  count: i32,
  cut: f64,
  left: i32,
  right: i32,
  missing: i32,
  ways: usize,
): void {
  const cuts = f64x2.splat(cut);
  const lefts = i32x4.splat(left);
  const rights = i32x4.splat(right);
  const missings = i32x4.splat(missing);
  for (const end = ways + count; ways < end; ways += 4, cells += 32) {
    const children = childrenOfFour(cells, cuts, lefts, rights, missings);
    const halves = i16x8.narrow_i32x4_s(children, children);
    store<i32>(ways, i32x4.extract_lane(i8x16.narrow_i16x8_s(halves, halves), 0));
  }
}

export function follow(before: usize, ways: usize, way: i32, cases: usize, count: i32): bool {
  const step = i8x16.splat(<i8>LEAVES);
  const stays = i8x16.splat(<i8>STAYS);
  let any = i8x16.splat(0);
  for (let row: usize = 0; row < <usize>count; row += 16) {
    const had = i8x16.eq(v128.load(before + row), stays);
    const follows = v128.and(had, i8x16.eq(v128.load(ways + row), i8x16.splat(<i8>way)));
    v128.store(cases + row, i8x16.add(v128.and(had, step), v128.and(follows, step)));
    any = v128.or(any, follows);
  }
  return v128.any_true(any);
}

export function tabulate(rule: usize, pairs: i32, table: usize, before: f64, share: f64): void {
  const one = f64x2.splat(1);
  const was = f64x2.splat(before);
  const now = f64x2.splat(before * share);
  for (const end = rule + 48 * pairs; rule < end; rule += 48, table += 96) {
    const known = v128.load(rule);
    const weight = v128.load(rule, 16);
    const unknown = f64x2.sub(one, known);
    const inverse = f64x2.div(one, f64x2.add(known, f64x2.mul(unknown, was)));
    const strayed = f64x2.mul(unknown, now);
    const factor = f64x2.add(known, strayed);
    const slope = f64x2.mul(f64x2.sub(one, was), inverse);
    v128.store(table, f64x2.splat(share), GONE);
    v128.store(table, f64x2.mul(strayed, inverse), LEAVES);
    v128.store(table, f64x2.mul(factor, inverse), STAYS);
    v128.store(table + 48, f64x2.splat(0), GONE);
    v128.store(table + 48, f64x2.mul(weight, f64x2.sub(v128.load(rule, 32), slope)), LEAVES);
    v128.store(table + 48, f64x2.mul(weight, f64x2.sub(f64x2.div(f64x2.sub(one, now), factor), slope)), STAYS);
  }
}

export function descend(cases: usize, count: i32, pairs: i32, table: usize, from: usize, to: usize): void {
  for (const end = table + 96 * pairs; table < end; table += 96) {
    for (let row = cases; row < cases + count; row++, from += 32, to += 32) {
      v128.store(to, f64x2.mul(v128.load(from), v128.load(table + load<u8>(row))));
      v128.store(to, f64x2.splat(0), 16);
    }
  }
}

export function ascend(cases: usize, count: i32, pairs: i32, table: usize, from: usize, to: usize, sums: usize): void {
  for (const end = table + 96 * pairs; table < end; table += 96) {
    for (let row = cases, sum = sums; row < cases + count; row++, from += 32, to += 32, sum += 16) {
      const worth = v128.load(from, 16);
      v128.store(to, f64x2.add(v128.load(to, 16), worth), 16);
      v128.store(sum, f64x2.add(v128.load(sum), f64x2.mul(worth, v128.load(table + load<u8>(row), 48))));
    }
  }
}

export function arrive(
  cases: usize,
  count: i32,
  pairs: i32,
  table: usize,
  node: usize,
  sums: usize,
  gains: usize,
  value: f64,
): void {
  const values = f64x2.splat(value);
  for (const end = table + 96 * pairs; table < end; table += 96) {
    for (let row = cases, sum = sums, gain = gains; row < cases + count; row++, node += 32, sum += 16, gain += 8) {
      const entry = table + load<u8>(row);
      const leaf = f64x2.mul(values, v128.load64_splat(gain));
      const worth = f64x2.mul(leaf, f64x2.mul(v128.load(node), v128.load(entry)));
      v128.store(node, f64x2.add(v128.load(node, 16), worth), 16);
      v128.store(sum, f64x2.add(v128.load(sum), f64x2.mul(worth, v128.load(entry, 48))));
    }
  }
}

export function begin(count: i32, pairs: i32, node: usize): void {
  for (const end = node + 32 * count * pairs; node < end; node += 32) v128.store(node, f64x2.splat(1));
}
