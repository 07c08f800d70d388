// AssemblyScript. The elastic net's passes over rows, in f32, and its coordinate descent, in f64; `elastic-net.ts` describes the arguments.

function sum4(x: v128): f64 {
  const halves = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return <f64>(f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1));
}

function sum2(x: v128): f64 {
  return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
}

function addFour(out: usize, a: v128, b: v128, c: v128, d: v128): void {
  store<f64>(out, load<f64>(out) + sum4(a));
  store<f64>(out, load<f64>(out, 8) + sum4(b), 8);
  store<f64>(out, load<f64>(out, 16) + sum4(c), 16);
  store<f64>(out, load<f64>(out, 24) + sum4(d), 24);
}

export function combine(tile: usize, rows: i32, list: usize, factors: usize, count: i32, out: usize): void {
  const bytes = (<usize>rows) << 2;
  for (let at: usize = 0; at < bytes; at += 16) v128.store(out + at, f32x4.splat(0));
  for (; count > 0; count -= 4, list += 16, factors += 16) {
    const a = tile + load<u32>(list) * bytes;
    const b = tile + load<u32>(list, 4) * bytes;
    const c = tile + load<u32>(list, 8) * bytes;
    const d = tile + load<u32>(list, 12) * bytes;
    const timesA = v128.load32_splat(factors);
    const timesB = v128.load32_splat(factors, 4);
    const timesC = v128.load32_splat(factors, 8);
    const timesD = v128.load32_splat(factors, 12);
    for (let at: usize = 0; at < bytes; at += 16) {
      const first = f32x4.add(f32x4.mul(v128.load(a + at), timesA), f32x4.mul(v128.load(b + at), timesB));
      const second = f32x4.add(f32x4.mul(v128.load(c + at), timesC), f32x4.mul(v128.load(d + at), timesD));
      v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.add(first, second)));
    }
  }
}

function fourByOne(a: usize, b: usize, c: usize, d: usize, other: usize, bytes: usize, out: usize): void {
  let sumA = f32x4.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(other + at);
    sumA = f32x4.add(sumA, f32x4.mul(x, v128.load(a + at)));
    sumB = f32x4.add(sumB, f32x4.mul(x, v128.load(b + at)));
    sumC = f32x4.add(sumC, f32x4.mul(x, v128.load(c + at)));
    sumD = f32x4.add(sumD, f32x4.mul(x, v128.load(d + at)));
  }
  addFour(out, sumA, sumB, sumC, sumD);
}

/** Eight sums from six loads, which is as many as the registers hold. */
function fourByTwo(a: usize, b: usize, c: usize, d: usize, other: usize, bytes: usize, out: usize, next: usize): void {
  let ax = f32x4.splat(0);
  let bx = ax;
  let cx = ax;
  let dx = ax;
  let ay = ax;
  let by = ax;
  let cy = ax;
  let dy = ax;
  const second = other + bytes;
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = v128.load(other + at);
    const y = v128.load(second + at);
    let cells = v128.load(a + at);
    ax = f32x4.add(ax, f32x4.mul(cells, x));
    ay = f32x4.add(ay, f32x4.mul(cells, y));
    cells = v128.load(b + at);
    bx = f32x4.add(bx, f32x4.mul(cells, x));
    by = f32x4.add(by, f32x4.mul(cells, y));
    cells = v128.load(c + at);
    cx = f32x4.add(cx, f32x4.mul(cells, x));
    cy = f32x4.add(cy, f32x4.mul(cells, y));
    cells = v128.load(d + at);
    dx = f32x4.add(dx, f32x4.mul(cells, x));
    dy = f32x4.add(dy, f32x4.mul(cells, y));
  }
  addFour(out, ax, bx, cx, dx);
  addFour(next, ay, by, cy, dy);
}

export function addProducts(
  tile: usize,
  rows: i32,
  list: usize,
  count: i32,
  others: usize,
  otherCount: usize,
  out: usize,
  stride: usize,
): void {
  const bytes = (<usize>rows) << 2;
  for (; count > 0; count -= 4, list += 16, out += 32) {
    const a = tile + load<u32>(list) * bytes;
    const b = tile + load<u32>(list, 4) * bytes;
    const c = tile + load<u32>(list, 8) * bytes;
    const d = tile + load<u32>(list, 12) * bytes;
    let k: usize = 0;
    for (; k + 1 < otherCount; k += 2)
      fourByTwo(a, b, c, d, others + k * bytes, bytes, out + k * stride, out + (k + 1) * stride);
    if (k < otherCount) fourByOne(a, b, c, d, others + k * bytes, bytes, out + k * stride);
  }
}

export function weigh(values: usize, weights: usize, rows: i32, out: usize): void {
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16)
    v128.store(out + at, f32x4.mul(v128.load(values + at), v128.load(weights + at)));
}

export function squaredLoss(gradients: usize, weights: usize, rows: i32): f64 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16) {
    const miss = v128.load(gradients + at);
    sums = f32x4.add(sums, f32x4.mul(f32x4.mul(miss, miss), v128.load(weights + at)));
  }
  return sum4(sums) / 2;
}

/** Writes x as 2^n m with m within √2 of 1, and sums the series of log m in (m - 1) / (m + 1). */
function log(x: v128): v128 {
  const one = f32x4.splat(1);
  const n = i32x4.shr_s(i32x4.sub(x, f32x4.splat(Mathf.SQRT1_2)), 23);
  const m = i32x4.sub(x, i32x4.shl(n, 23));
  const z = f32x4.div(f32x4.sub(m, one), f32x4.add(m, one));
  const square = f32x4.mul(z, z);
  let series = f32x4.add(f32x4.mul(square, f32x4.splat(2 / 7)), f32x4.splat(2 / 5));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2 / 3));
  series = f32x4.add(f32x4.mul(square, series), f32x4.splat(2));
  return f32x4.add(f32x4.mul(z, series), f32x4.mul(f32x4.convert_i32x4_s(n), f32x4.splat(Mathf.LN2)));
}

export function logLoss(gradients: usize, weights: usize, rows: i32, outputs: usize, least: f32): f64 {
  const bytes = (<usize>rows) << 2;
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    // A row's largest gradient is the chance given to all wrong classes together.
    let wrong = f32x4.splat(0);
    for (let k = at; k < outputs * bytes; k += bytes) wrong = f32x4.pmax(wrong, f32x4.abs(v128.load(gradients + k)));
    const right = f32x4.pmax(f32x4.sub(f32x4.splat(1), wrong), f32x4.splat(least));
    sums = f32x4.sub(sums, f32x4.mul(log(right), v128.load(weights + at)));
  }
  return sum4(sums);
}

function dot(a: usize, b: usize, bytes: usize): f64 {
  let sums = f64x2.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sums = f64x2.add(sums, f64x2.mul(v128.load(a + at), v128.load(b + at)));
  return sum2(sums);
}

function addMultiple(to: usize, from: usize, factors: v128, bytes: usize): void {
  const end = to + bytes;
  for (; to + 48 < end; to += 64, from += 64) {
    v128.store(to, f64x2.add(v128.load(to), f64x2.mul(v128.load(from), factors)));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.mul(v128.load(from, 16), factors)), 16);
    v128.store(to, f64x2.add(v128.load(to, 32), f64x2.mul(v128.load(from, 32), factors)), 32);
    v128.store(to, f64x2.add(v128.load(to, 48), f64x2.mul(v128.load(from, 48), factors)), 48);
  }
  for (; to < end; to += 16, from += 16) v128.store(to, f64x2.add(v128.load(to), f64x2.mul(v128.load(from), factors)));
}

export function addRows(matrix: usize, stride: usize, rows: i32, length: i32, factors: usize, out: usize): void {
  for (; rows > 0; rows--, matrix += stride, factors += 8)
    if (load<f64>(factors) != 0) addMultiple(out, matrix, v128.load64_splat(factors), (<usize>length) << 3);
}

export function addDots(matrix: usize, stride: usize, rows: i32, length: i32, vector: usize, out: usize): void {
  for (; rows > 0; rows--, matrix += stride, out += 8)
    store<f64>(out, load<f64>(out) + dot(matrix, vector, (<usize>length) << 3));
}

export function sweep(
  count: i32,
  block: usize,
  stride: usize,
  values: usize,
  slopes: usize,
  diagonal: usize,
  corrections: usize,
  correctionStride: usize,
  rank: i32,
  reach: usize,
  lasso: f64,
  ridge: f64,
): f64 {
  const bytes = (<usize>count) << 3;
  const rankBytes = (<usize>rank) << 3;
  let change: f64 = 0;
  for (let at: usize = 0; at < bytes; at += 8, block += stride, corrections += correctionStride) {
    const value = load<f64>(values + at);
    const curvature = load<f64>(diagonal + at);
    const pull = curvature * value - load<f64>(slopes + at) - dot(corrections, reach, rankBytes);
    let next: f64 = 0;
    if (at == 0) next = pull / curvature;
    else if (abs(pull) > lasso) next = (pull - copysign(lasso, pull)) / (curvature + ridge);
    const step = next - value;
    if (step == 0) continue;
    store<f64>(values + at, next);
    change += (curvature + (at == 0 ? 0 : ridge)) * step * step;
    if (stride) addMultiple(slopes, block, f64x2.splat(step), bytes);
    else store<f64>(slopes + at, load<f64>(slopes + at) + step * load<f64>(block));
    addMultiple(reach, corrections, f64x2.replace_lane(f64x2.splat(step), 1, -step), rankBytes);
  }
  return change;
}
