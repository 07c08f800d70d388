// AssemblyScript. Dual coordinate descent for a linear support vector machine; `svm.ts` describes the arguments.

const BETA = 0;
const LOW = 8;
const HIGH = 16;
const TARGET = 24;
const LENGTH = 32;
const RESIDUAL = 40;
const POINT = 48;

const INTERCEPT = 0;
const GAP = 8;
const LOSS = 16;
const WORST = 24;
const TOUCHED = 32;
const WEIGHTS = 48;

function twoValues(at: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(at));
}

function residualOf(record: usize, bytes: usize, state: usize): f64 {
  let low = f64x2.splat(0);
  let high = low;
  for (let at = record + POINT, end = record + bytes, weight = state; at < end; at += 16, weight += 32) {
    low = f64x2.add(low, f64x2.mul(twoValues(at), v128.load(weight, WEIGHTS)));
    high = f64x2.add(high, f64x2.mul(twoValues(at + 8), v128.load(weight, WEIGHTS + 16)));
  }
  const sum = f64x2.add(low, high);
  const decision = f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1) + load<f64>(state, INTERCEPT);
  return load<f64>(record, TARGET) - decision;
}

export function addPoint(record: usize, bytes: usize, state: usize, amount: f64): void {
  const times = f64x2.splat(amount);
  for (let at = record + POINT, end = record + bytes; at < end; at += 8, state += 16)
    v128.store(state, f64x2.add(v128.load(state, WEIGHTS), f64x2.mul(twoValues(at), times)), WEIGHTS);
}

export function shuffle(list: usize, count: i32, seed: u32): void {
  let word = <u64>seed;
  for (let left = count; left > 1; left--, list += 4) {
    word = word * 1181783497 * 1181783501 + 1;
    const other = list + ((<usize>(((word >> 32) * <u64>left) >> 32)) << 2);
    const record = load<u32>(other);
    store<u32>(other, load<u32>(list));
    store<u32>(list, record);
  }
}

export function sweep(
  list: usize,
  count: i32,
  bytes: usize,
  state: usize,
  epsilon: f64,
  stiffness: f64,
  slack: f64,
  moving: bool,
): i32 {
  let kept = list;
  let gap: f64 = 0;
  let losses: f64 = 0;
  let worst: f64 = 0;
  let touched = 0;
  for (let place = 0; place < count; place++) {
    // Reading ahead in a loop that does nothing else lets the cache misses overlap.
    if ((place & 15) == 0 && bytes <= 512)
      for (let ahead = place, end = min(count, place + 16); ahead < end; ahead++)
        for (let at: usize = 0; at < bytes; at += 64) touched ^= load<i32>(load<u32>(list + (ahead << 2)) + at);

    const record = load<u32>(list + (place << 2));
    const residual = residualOf(record, bytes, state);
    const beta = load<f64>(record, BETA);
    const low = load<f64>(record, LOW);
    const high = load<f64>(record, HIGH);
    const rise = beta >= high ? -Infinity : beta < 0 ? residual + epsilon : residual - epsilon;
    const fall = beta <= low ? -Infinity : beta > 0 ? epsilon - residual : -epsilon - residual;
    const violation = rise > fall ? rise : fall;
    const loss =
      residual > epsilon ? high * (residual - epsilon) : residual < -epsilon ? low * (residual + epsilon) : 0;
    losses += loss;
    gap += loss - beta * residual + epsilon * abs(beta);
    store<f64>(record, residual, RESIDUAL);
    if (violation < -slack) continue;
    store<u32>(kept, record);
    kept += 4;
    if (violation > worst) worst = violation;
    if (violation <= 0 || !moving) continue;

    const reach = 1 / (load<f64>(record, LENGTH) + stiffness);
    const free = beta + residual * reach;
    const shrunk = abs(free) > epsilon * reach ? free - copysign(epsilon * reach, free) : 0;
    const next = shrunk > high ? high : shrunk < low ? low : shrunk;
    store<f64>(record, next, BETA);
    store<f64>(state, load<f64>(state, INTERCEPT) + stiffness * (next - beta), INTERCEPT);
    addPoint(record, bytes, state, next - beta);
  }
  store<f64>(state, gap, GAP);
  store<f64>(state, losses, LOSS);
  store<f64>(state, worst, WORST);
  store<i32>(state, touched, TOUCHED);
  return <i32>((kept - list) >> 2);
}
