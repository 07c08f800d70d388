// AssemblyScript. The radial kernel's values, and the innermost steps of its solver; `svm.ts` describes the arguments.

/** Stands for infinity, which could not carry a place in its low bits. */
const FAR: f32 = 1e30;
/** A quartet starts with where its entries end and four squared lengths; an entry is a place in a panel and four values. */
const ENTRY: usize = 20;
const PLACE_BITS = 1023;
/** The least curvature along a step. Two equal rows have none. */
const FLAT: f32 = 1e-7;

/** 2^x for x up to 0, by the series of what is left after the nearest whole power. NaN gives next to nothing. */
function power(x: v128): v128 {
  const clamped = f32x4.pmin(f32x4.pmax(f32x4.splat(-80), x), f32x4.splat(0));
  const whole = f32x4.add(clamped, f32x4.splat(12582912));
  const rest = f32x4.sub(clamped, f32x4.sub(whole, f32x4.splat(12582912)));
  let sum = f32x4.add(f32x4.mul(rest, f32x4.splat(0.000154035304)), f32x4.splat(0.00133335581));
  sum = f32x4.add(f32x4.mul(rest, sum), f32x4.splat(0.00961812911));
  sum = f32x4.add(f32x4.mul(rest, sum), f32x4.splat(0.0555041087));
  sum = f32x4.add(f32x4.mul(rest, sum), f32x4.splat(0.240226507));
  sum = f32x4.add(f32x4.mul(rest, sum), f32x4.splat(0.693147181));
  return i32x4.add(f32x4.add(f32x4.mul(rest, sum), f32x4.splat(1)), i32x4.shl(whole, 23));
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function addSquare(sum: v128, a: v128, b: v128): v128 {
  const difference = f32x4.sub(a, b);
  return addProduct(sum, difference, difference);
}

export function toPanels(points: usize, count: i32, width: i32, panels: usize): void {
  const stride = (<usize>(width + 1)) << 2;
  for (let point = 0; point < count; point++, points += stride) {
    const lane = panels + (point & ~7) * stride + ((point & 7) << 2);
    for (let at: usize = 0; at < stride; at += 4) store<f32>(lane + (at << 3), load<f32>(points + at));
  }
}

export function squareLengths(points: usize, count: i32, width: i32): f32 {
  let longest: f32 = 0;
  for (let point = 0; point < count; point++, points += 4) {
    let sum: f64 = 0;
    for (const end = points + (width << 2); points < end; points += 4)
      sum += <f64>load<f32>(points) * load<f32>(points);
    store<f32>(points, <f32>sum);
    longest = max(longest, <f32>sum);
  }
  return longest;
}

export function toQuartets(centres: usize, count: i32, width: i32, quartets: usize, direct: bool): void {
  const bytes = (<usize>width) << 2;
  for (const end = centres + (count << 2); centres < end; centres += 16, quartets += 5 * bytes + ENTRY) {
    let entry = quartets + ENTRY;
    for (let at: usize = 0; at < bytes; at += 4) {
      const values = fourAt(centres, at);
      store<u32>(entry, at << 3);
      v128.store(entry, values, 4);
      entry += ENTRY * <usize>(direct | v128.any_true(values));
    }
    store<u32>(quartets, entry);
    v128.store(quartets, fourAt(centres, bytes), 4);
  }
}

function fourAt(centres: usize, at: usize): v128 {
  let values = v128.load32_zero(load<u32>(centres) + at);
  values = v128.load32_lane(load<u32>(centres, 4) + at, values, 1);
  values = v128.load32_lane(load<u32>(centres, 8) + at, values, 2);
  return v128.load32_lane(load<u32>(centres, 12) + at, values, 3);
}

/** A quartet against a panel: the sums over their coordinates stay in eight registers. */
function sumTile(quartet: usize, rows: usize, panel: usize, place: usize, direct: bool): void {
  const end = load<u32>(quartet);
  let a0 = f32x4.splat(0);
  let a1 = a0, b0 = a0, b1 = a0, c0 = a0, c1 = a0, d0 = a0, d1 = a0; // prettier-ignore
  if (direct) {
    for (let entry = quartet + ENTRY; entry < end; entry += ENTRY) {
      const low = v128.load(panel + load<u32>(entry));
      const high = v128.load(panel + load<u32>(entry), 16);
      let x = v128.load32_splat(entry, 4);
      a0 = addSquare(a0, x, low);
      a1 = addSquare(a1, x, high);
      b0 = addSquare(b0, (x = v128.load32_splat(entry, 8)), low);
      b1 = addSquare(b1, x, high);
      c0 = addSquare(c0, (x = v128.load32_splat(entry, 12)), low);
      c1 = addSquare(c1, x, high);
      d0 = addSquare(d0, (x = v128.load32_splat(entry, 16)), low);
      d1 = addSquare(d1, x, high);
    }
  } else {
    for (let entry = quartet + ENTRY; entry < end; entry += ENTRY) {
      const low = v128.load(panel + load<u32>(entry));
      const high = v128.load(panel + load<u32>(entry), 16);
      let x = v128.load32_splat(entry, 4);
      a0 = addProduct(a0, x, low);
      a1 = addProduct(a1, x, high);
      b0 = addProduct(b0, (x = v128.load32_splat(entry, 8)), low);
      b1 = addProduct(b1, x, high);
      c0 = addProduct(c0, (x = v128.load32_splat(entry, 12)), low);
      c1 = addProduct(c1, x, high);
      d0 = addProduct(d0, (x = v128.load32_splat(entry, 16)), low);
      d1 = addProduct(d1, x, high);
    }
  }
  storeEight(load<u32>(rows) + place, a0, a1);
  storeEight(load<u32>(rows, 4) + place, b0, b1);
  storeEight(load<u32>(rows, 8) + place, c0, c1);
  storeEight(load<u32>(rows, 12) + place, d0, d1);
}

function storeEight(at: usize, low: v128, high: v128): void {
  v128.store(at, low);
  v128.store(at, high, 16);
}

export function radialRows(
  quartets: usize,
  rows: usize,
  count: i32,
  panels: usize,
  width: i32,
  from: i32,
  to: i32,
  rate: f32,
  direct: bool,
): void {
  const bytes = (<usize>width) << 2;
  const panelBytes = (bytes + 4) << 3;
  const first = panels + (from >> 3) * panelBytes;
  const end = (<usize>to) << 2;
  const fall = f32x4.splat(-rate);
  for (let centre = 0; centre < count; centre++, rows += 4) {
    const quartet = quartets + (centre >> 2) * (5 * bytes + ENTRY);
    if ((centre & 3) == 0)
      for (let place = (<usize>from) << 2, panel = first; place < end; place += 32, panel += panelBytes)
        sumTile(quartet, rows, panel, place, direct);
    const row = load<u32>(rows);
    const own = v128.load32_splat(quartet + ((centre & 3) << 2), 4);
    for (let place = (<usize>from) << 2, lengths = first + (bytes << 3); place < end; place += 16) {
      let distance = v128.load(row + place);
      if (!direct) distance = f32x4.sub(f32x4.add(own, v128.load(lengths)), f32x4.add(distance, distance));
      v128.store(row + place, power(f32x4.mul(distance, fall)));
      lengths += place & 16 ? panelBytes - 16 : 16;
    }
  }
}

function timesTwoValues(at: usize, amount: v128): v128 {
  return f64x2.mul(f64x2.promote_low_f32x4(v128.load64_zero(at)), amount);
}

export function addRows(rows: usize, amounts: usize, count: i32, sums: usize, from: i32, to: i32): void {
  for (const last = rows + (count << 2); rows < last; rows += 16, amounts += 32) {
    const a = load<u32>(rows);
    const b = load<u32>(rows, 4);
    const c = load<u32>(rows, 8);
    const d = load<u32>(rows, 12);
    const ofA = v128.load64_splat(amounts);
    const ofB = v128.load64_splat(amounts, 8);
    const ofC = v128.load64_splat(amounts, 16);
    const ofD = v128.load64_splat(amounts, 24);
    for (let at = (<usize>from) << 2, end = (<usize>to) << 2; at < end; at += 8) {
      const ab = f64x2.add(timesTwoValues(a + at, ofA), timesTwoValues(b + at, ofB));
      const cd = f64x2.add(timesTwoValues(c + at, ofC), timesTwoValues(d + at, ofD));
      v128.store(sums + (at << 1), f64x2.add(v128.load(sums + (at << 1)), f64x2.add(ab, cd)));
    }
  }
}

/** Puts each value's place in its lowest bits, so that the largest says where it was. */
function tagged(values: v128, places: v128): v128 {
  return v128.or(v128.and(values, i32x4.splat(~PLACE_BITS)), places);
}

function placeOfLargest(values: v128): usize {
  const halves = f32x4.pmax(values, v128.shuffle<f32>(values, values, 2, 3, 0, 1));
  return i32x4.extract_lane(f32x4.pmax(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2)), 0) & PLACE_BITS;
}

/** Notes what is added to a member's residual to give the slope of raising, and of lowering, its coefficient. */
function setCoefficient(boxes: usize, rise: usize, fall: usize, member: usize, value: f64, epsilon: f32): void {
  const box = boxes + 24 * member;
  store<f64>(box, value);
  store<f32>(rise + (member << 2), value >= load<f64>(box, 16) ? -FAR : value < 0 ? epsilon : -epsilon);
  store<f32>(fall + (member << 2), value <= load<f64>(box, 8) ? FAR : value > 0 ? -epsilon : epsilon);
}

/** A member's kernel values with the other members, gathered from its whole row when first wanted. */
function localRow(members: usize, rows: usize, gram: usize, bytes: usize, member: usize): usize {
  const local = gram + member * bytes;
  if (load<f32>(local) < 0) {
    const row = load<u32>(rows + (member << 2));
    for (let at: usize = 0; at < bytes; at += 4)
      store<f32>(local + at, load<f32>(row + (load<u32>(members + at) << 2)));
  }
  return local;
}

export function optimisePairs(
  members: usize,
  rows: usize,
  count: i32,
  boxes: usize,
  residuals: usize,
  scratch: usize,
  epsilon: f32,
  tolerance: f32,
  steps: i32,
): void {
  const bytes = (<usize>count) << 2;
  const rise = scratch;
  const fall = rise + bytes;
  const gram = fall + bytes;
  const zero = f32x4.splat(0);
  for (let member: usize = 0; member < <usize>count; member++) {
    setCoefficient(boxes, rise, fall, member, load<f64>(boxes + 24 * member), epsilon);
    store<f32>(gram + member * bytes, -1);
  }
  let moved = zero;
  for (let raisedRow = residuals, loweredRow = residuals; steps > 0; steps--) {
    // One pass applies the last step, and finds the member that gains most steeply by rising.
    let best = f32x4.splat(-FAR);
    let least = f32x4.splat(FAR);
    let places = i32x4(0, 1, 2, 3);
    for (let at: usize = 0; at < bytes; at += 16, places = i32x4.add(places, i32x4.splat(4))) {
      const change = f32x4.sub(v128.load(loweredRow + at), v128.load(raisedRow + at));
      const residual = addProduct(v128.load(residuals + at), moved, change);
      v128.store(residuals + at, residual);
      best = f32x4.pmax(best, tagged(f32x4.add(residual, v128.load(rise + at)), places));
      least = f32x4.pmin(least, f32x4.add(residual, v128.load(fall + at)));
    }
    const raised = placeOfLargest(best);
    const top = load<f32>(residuals + (raised << 2)) + load<f32>(rise + (raised << 2));
    if (!v128.any_true(f32x4.lt(least, f32x4.splat(top - tolerance)))) return;

    // Its partner is the one with which a full step would gain most (Fan, Chen and Lin, 2005).
    raisedRow = localRow(members, rows, gram, bytes, raised);
    best = zero;
    places = i32x4(0, 1, 2, 3);
    for (let at: usize = 0; at < bytes; at += 16, places = i32x4.add(places, i32x4.splat(4))) {
      const own = f32x4.add(v128.load(residuals + at), v128.load(fall + at));
      const slope = f32x4.pmax(f32x4.sub(f32x4.splat(top), own), zero);
      const curvature = f32x4.pmax(f32x4.sub(f32x4.splat(1), v128.load(raisedRow + at)), f32x4.splat(FLAT));
      best = f32x4.pmax(best, tagged(f32x4.div(f32x4.mul(slope, slope), curvature), places));
    }
    const lowered = placeOfLargest(best);
    loweredRow = localRow(members, rows, gram, bytes, lowered);

    // The step ends at a bound, or at zero, where the slope changes.
    const up = load<f64>(boxes + 24 * raised);
    const down = load<f64>(boxes + 24 * lowered);
    const ceiling = up < 0 ? 0 : load<f64>(boxes + 24 * raised, 16);
    const ground = down > 0 ? 0 : load<f64>(boxes + 24 * lowered, 8);
    const slope = top - load<f32>(residuals + (lowered << 2)) - load<f32>(fall + (lowered << 2));
    const full = <f64>slope / (2 * max<f32>(1 - load<f32>(raisedRow + (lowered << 2)), FLAT));
    const step = min(full, min(ceiling - up, down - ground));
    setCoefficient(boxes, rise, fall, raised, step == ceiling - up ? ceiling : up + step, epsilon);
    setCoefficient(boxes, rise, fall, lowered, step == down - ground ? ground : down - step, epsilon);
    moved = f32x4.splat(<f32>step);
  }
}
