// AssemblyScript. Gradients and curvatures of boosting's losses, four rows at a time; `boosting.ts` describes the arguments.

/** 2^n times a polynomial in the remainder, good to a few parts in ten million. */
function exp(x: v128): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-60)), f32x4.splat(60));
  const n = f32x4.nearest(f32x4.mul(clamped, f32x4.splat(Mathf.LOG2E)));
  const r = f32x4.sub(clamped, f32x4.mul(n, f32x4.splat(Mathf.LN2)));
  let series = f32x4.add(f32x4.mul(r, f32x4.splat(1 / 720)), f32x4.splat(1 / 120));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1 / 24));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1 / 6));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1 / 2));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(r, series), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(rounded(n), 23));
}

/** Adding 1.5 × 2^23 leaves a small number's nearest integer in the low bits. */
function rounded(x: v128): v128 {
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(x, magic), magic);
}

export function clippedLoss(
  scores: usize,
  target: usize,
  gradients: usize,
  curvatures: usize,
  rows: i32,
  slope: f32,
  low: f32,
  high: f32,
): void {
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16) {
    const gradient = f32x4.mul(f32x4.sub(v128.load(scores + at), v128.load(target + at)), f32x4.splat(slope));
    v128.store(gradients + at, f32x4.pmin(f32x4.pmax(gradient, f32x4.splat(low)), f32x4.splat(high)));
    v128.store(curvatures + at, f32x4.splat(1));
  }
}

export function poissonLoss(scores: usize, target: usize, gradients: usize, curvatures: usize, rows: i32): void {
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16) {
    const mean = exp(v128.load(scores + at));
    v128.store(gradients + at, f32x4.sub(mean, v128.load(target + at)));
    v128.store(curvatures + at, mean);
  }
}

export function logisticLoss(scores: usize, target: usize, gradients: usize, curvatures: usize, rows: i32): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16) {
    // Working with the chance of the wrong class keeps small gradients exact for both classes.
    const sign = f32x4.sub(one, f32x4.mul(f32x4.splat(2), v128.load(target + at)));
    const wrong = f32x4.div(one, f32x4.add(one, exp(f32x4.neg(f32x4.mul(sign, v128.load(scores + at))))));
    v128.store(gradients + at, f32x4.mul(sign, wrong));
    v128.store(curvatures + at, f32x4.mul(wrong, f32x4.sub(one, wrong)));
  }
}

export function softmaxLoss(
  scores: usize,
  target: usize,
  gradients: usize,
  curvatures: usize,
  rows: i32,
  classes: i32,
  stride: usize,
): void {
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16) {
    const end = at + classes * stride;
    let top = v128.load(scores + at);
    let total = f32x4.splat(0);
    for (let k = at; k < end; k += stride) top = f32x4.pmax(top, v128.load(scores + k));
    for (let k = at; k < end; k += stride) {
      const odds = exp(f32x4.sub(v128.load(scores + k), top));
      v128.store(gradients + k, odds);
      total = f32x4.add(total, odds);
    }
    let classesToTarget = v128.load(target + at);
    for (let k = at; k < end; k += stride) {
      const chance = f32x4.div(v128.load(gradients + k), total);
      v128.store(gradients + k, f32x4.sub(chance, v128.and(one, f32x4.eq(classesToTarget, f32x4.splat(0)))));
      v128.store(curvatures + k, f32x4.mul(chance, f32x4.sub(one, chance)));
      classesToTarget = f32x4.sub(classesToTarget, one);
    }
  }
}

export function multiply(values: usize, factors: usize, count: i32): void {
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16)
    v128.store(values + at, f32x4.mul(v128.load(values + at), v128.load(factors + at)));
}

export function sumOfSizes(values: usize, count: i32): f32 {
  let sums = f32x4.splat(0);
  const end = values + ((<usize>count) << 2);
  for (; values + 16 <= end; values += 16) sums = f32x4.add(sums, f32x4.abs(v128.load(values)));
  let sum =
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    f32x4.extract_lane(sums, 2) +
    f32x4.extract_lane(sums, 3);
  for (; values < end; values += 4) sum += abs(load<f32>(values));
  return sum;
}

export function roundToPairs(
  gradients: usize,
  curvatures: usize,
  pairs: usize,
  rows: i32,
  gradientScale: f32,
  curvatureScale: f32,
): void {
  for (let at: usize = 0; at < (<usize>rows) << 2; at += 16, pairs += 32) {
    const g = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(gradients + at), f32x4.splat(gradientScale))));
    const h = i32x4.trunc_sat_f32x4_s(f32x4.ceil(f32x4.mul(v128.load(curvatures + at), f32x4.splat(curvatureScale))));
    v128.store(pairs, v128.shuffle<i32>(h, g, 0, 4, 1, 5));
    v128.store(pairs, v128.shuffle<i32>(h, g, 2, 6, 3, 7), 16);
  }
}
