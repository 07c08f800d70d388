// AssemblyScript. The loops that grow a boosted tree; `boosting.ts` describes each one's arguments.
//
// A pair is an i64 that holds a rounded gradient in its upper half and a rounded curvature in its lower half. One add
// sums both, and whole numbers add up to the same whatever the order, and so whatever the number of threads.

const PANEL_COLUMNS = 32;
const COLUMN_BYTES = 256 * 8;
/** Rows fetched at a time: enough to repay bringing eight columns’ sums into the first-level cache. */
const BLOCK_ROWS = 2048;

export function copyToPanel(column: usize, panel: usize, rows: i32): void {
  for (let row = 0; row < rows; row++) store<u8>(panel + <usize>row * PANEL_COLUMNS, load<u8>(column + row));
}

function addFour(sums: usize, row: usize, pair: i64): void {
  const a = sums + ((<usize>load<u8>(row, 0)) << 3);
  const b = sums + ((<usize>load<u8>(row, 1)) << 3);
  const c = sums + ((<usize>load<u8>(row, 2)) << 3);
  const d = sums + ((<usize>load<u8>(row, 3)) << 3);
  store<i64>(a, load<i64>(a) + pair);
  store<i64>(b, load<i64>(b, COLUMN_BYTES) + pair, COLUMN_BYTES);
  store<i64>(c, load<i64>(c, 2 * COLUMN_BYTES) + pair, 2 * COLUMN_BYTES);
  store<i64>(d, load<i64>(d, 3 * COLUMN_BYTES) + pair, 3 * COLUMN_BYTES);
}

/** Passes over rows that lie side by side, once for every eight columns. */
function addBlock(rows: usize, pairs: usize, count: i32, columns: i32, sums: usize): void {
  const end = pairs + (count << 3);
  for (; columns >= 8; columns -= 8, rows += 8, sums += 8 * COLUMN_BYTES) {
    const moreSums = sums + 4 * COLUMN_BYTES;
    for (let row = rows, next = pairs; next < end; row += PANEL_COLUMNS, next += 8) {
      const pair = load<i64>(next);
      inline.always(addFour(sums, row, pair));
      inline.always(addFour(moreSums, row + 4, pair));
    }
  }
  for (; columns >= 4; columns -= 4, rows += 4, sums += 4 * COLUMN_BYTES) {
    for (let row = rows, next = pairs; next < end; row += PANEL_COLUMNS, next += 8)
      inline.always(addFour(sums, row, load<i64>(next)));
  }
  for (; columns > 0; columns--, rows++, sums += COLUMN_BYTES) {
    for (let row = rows, next = pairs; next < end; row += PANEL_COLUMNS, next += 8) {
      const cell = sums + ((<usize>load<u8>(row)) << 3);
      store<i64>(cell, load<i64>(cell) + load<i64>(next));
    }
  }
}

export function addRows(
  panel: usize,
  columns: i32,
  pairs: usize,
  rows: usize,
  count: i32,
  block: usize,
  sums: usize,
): void {
  const blockPairs = block + BLOCK_ROWS * PANEL_COLUMNS;
  for (; count > 0; count -= BLOCK_ROWS, rows += BLOCK_ROWS << 2) {
    const size = min(BLOCK_ROWS, count);
    const end = rows + (size << 2);
    const first = <usize>load<u32>(rows);
    if (<i32>(load<u32>(end - 4) - <u32>first) == size - 1) {
      addBlock(panel + first * PANEL_COLUMNS, pairs + (first << 3), size, columns, sums);
      continue;
    }
    // This loop does nothing but fetch, so that its cache misses overlap.
    for (let next = rows, to = block, toPair = blockPairs; next < end; next += 4, to += PANEL_COLUMNS, toPair += 8) {
      const row = <usize>load<u32>(next);
      v128.store(to, v128.load(panel + row * PANEL_COLUMNS));
      v128.store(to, v128.load(panel + row * PANEL_COLUMNS, 16), 16);
      store<i64>(toPair, load<i64>(pairs + (row << 3)));
    }
    addBlock(block, blockPairs, size, columns, sums);
  }
}

export function moveSums(from: usize, to: usize, bins: i32, add: bool): void {
  const kept = i64x2.splat(add ? -1 : 0);
  for (const end = from + (bins << 3); from < end; from += 16, to += 16) {
    v128.store(to, i64x2.add(v128.and(v128.load(to), kept), v128.load(from)));
    v128.store(from, i64x2.splat(0));
  }
}

export function subtractSums(from: usize, part: usize, bins: i32): void {
  for (const end = from + (bins << 3); from < end; from += 16, part += 16) {
    v128.store(from, i64x2.sub(v128.load(from), v128.load(part)));
  }
}

export function bestCut(
  cells: usize,
  cuts: i32,
  gradient: i32,
  curvature: i32,
  least: i32,
  ridge: f32,
  direction: f32,
  bar: f32,
  running: usize,
): i32 {
  let sum: i64 = 0;
  for (let cut = 0; cut < cuts; cut++) store<i64>(running + (cut << 3), (sum += load<i64>(cells + (cut << 3))));
  // Cuts are tried four at a time; the spare ones have nothing on their left, and so are never allowed.
  v128.store(running + (cuts << 3), i64x2.splat(0));
  v128.store(running + (cuts << 3), i64x2.splat(0), 16);

  const allGradient = i32x4.splat(gradient);
  const allCurvature = i32x4.splat(curvature);
  const tooLittle = i32x4.splat(least - 1);
  const ridges = f32x4.splat(ridge);
  const directions = f32x4.splat(direction);
  let bars = f32x4.splat(bar);
  let bestCuts = i32x4.splat(-1);
  let theseCuts = i32x4(0, 1, 2, 3);
  for (let at = running, end = running + (cuts << 3); at < end; at += 32) {
    const leftH = v128.shuffle<i32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
    const leftG = v128.shuffle<i32>(v128.load(at), v128.load(at, 16), 1, 3, 5, 7);
    const rightH = i32x4.sub(allCurvature, leftH);
    const left = f32x4.convert_i32x4_s(leftG);
    const right = f32x4.convert_i32x4_s(i32x4.sub(allGradient, leftG));
    const leftFall = f32x4.div(left, f32x4.add(f32x4.convert_i32x4_s(leftH), ridges));
    const rightFall = f32x4.div(right, f32x4.add(f32x4.convert_i32x4_s(rightH), ridges));
    const scores = f32x4.add(f32x4.mul(left, leftFall), f32x4.mul(right, rightFall));
    const inDirection = f32x4.le(f32x4.mul(directions, rightFall), f32x4.mul(directions, leftFall));
    const allowed = v128.and(scores, v128.and(inDirection, i32x4.gt_s(i32x4.min_s(leftH, rightH), tooLittle)));
    bestCuts = i32x4.max_s(bestCuts, v128.or(theseCuts, f32x4.le(allowed, bars)));
    bars = f32x4.pmax(bars, allowed);
    theseCuts = i32x4.add(theseCuts, i32x4.splat(4));
  }

  const lanes = running + (cuts << 3);
  v128.store(lanes, bars);
  v128.store(lanes, bestCuts, 16);
  let best = -1;
  for (let lane = lanes; lane < lanes + 16; lane += 4) {
    const score = load<f32>(lane);
    if (score < bar || (score == bar && load<i32>(lane, 16) > best)) continue;
    bar = score;
    best = load<i32>(lane, 16);
  }
  return best;
}

export function partition(rows: usize, count: i32, column: usize, wayOfBin: usize, spare: usize): i32 {
  let left = rows;
  let right = spare;
  // The row is written to both sides and only one moves on, so there is no branch to mispredict.
  for (let next = rows, end = rows + ((<usize>count) << 2); next < end; next += 4) {
    const row = load<u32>(next);
    const step = (<usize>load<u8>(wayOfBin + load<u8>(column + row))) << 2;
    store<u32>(left, row);
    store<u32>(right, row);
    right += step;
    left += 4 - step;
  }
  let to = left;
  for (; spare + 16 <= right; spare += 16, to += 16) v128.store(to, v128.load(spare));
  for (; spare < right; spare += 4, to += 4) store<u32>(to, load<u32>(spare));
  return <i32>((left - rows) >> 2);
}

export function addToScores(scores: usize, rows: usize, count: i32, amount: f32): void {
  for (const end = rows + ((<usize>count) << 2); rows < end; rows += 4) {
    const score = scores + ((<usize>load<u32>(rows)) << 2);
    store<f32>(score, load<f32>(score) + amount);
  }
}
