// AssemblyScript. The search for one split of a forest's tree; `forest.ts` describes the calls and the scratch memory.
//
// Gini impurity is the squared error of class indicators, so one gain serves every task:
//   Σ (left sum - its expected share of the node's sum)² × weight / (left weight × right weight).
// A histogram's cell is 32-bit whole numbers: the weight, then one sum or, for many classes, one for each that is present.

const ENTRY_BYTES: usize = 16;
const BINS = 256;

// Each thread has an instance of its own, and so its own copy of these.
let report: usize, wayOfBin: usize, touched: usize, running: usize, squares: usize;
let classWeights: usize, slotOfClass: usize, totals: usize, cells: usize, items: usize, spare: usize;
/** For the column being tried and for the best so far: each row's bin, and the bins in use in the order of the search. */
let trialBins: usize, bestBins: usize, trialOrder: usize, bestOrder: usize;

let entries: usize, entriesEnd: usize, cellBytes: usize;
let weight: i32, meanSum: f32, gainUnit: f64;
/** The best cut's gain as the bits of an f32, which order as it does; its place in `bestOrder`; where that search began. */
let bestGain: i32, bestPlace: i32, bestStart: i32, bestUsed: i32, bestLeftWeight: i32;

/** `addresses` lists the places in the order in which they are declared above. */
export function useScratch(addresses: usize): void {
  report = load<u32>(addresses);
  wayOfBin = load<u32>(addresses, 4);
  touched = load<u32>(addresses, 8);
  running = load<u32>(addresses, 12);
  squares = load<u32>(addresses, 16);
  classWeights = load<u32>(addresses, 20);
  slotOfClass = load<u32>(addresses, 24);
  totals = load<u32>(addresses, 28);
  cells = load<u32>(addresses, 32);
  items = load<u32>(addresses, 36);
  spare = load<u32>(addresses, 40);
  trialBins = load<u32>(addresses, 44);
  bestBins = load<u32>(addresses, 48);
  trialOrder = load<u32>(addresses, 52);
  bestOrder = load<u32>(addresses, 56);
}

function enter(first: usize, count: i32): void {
  entries = first;
  entriesEnd = first + <usize>count * ENTRY_BYTES;
  bestGain = 0;
}

export function loadNumbers(first: usize, count: i32): i32 {
  enter(first, count);
  const end = entriesEnd;
  const centre = load<f64>(first, 8);
  let total = 0;
  let sum: f64 = 0;
  let size: f64 = 0;
  for (let entry = first; entry < end; entry += ENTRY_BYTES) {
    const amount = <f64>load<i32>(entry, 4) * (load<f64>(entry, 8) - centre);
    total += load<i32>(entry, 4);
    sum += amount;
    size += abs(amount);
  }
  store<f64>(report, (weight = total));
  store<f64>(report, centre + sum / total, 8);
  if (size == 0) return 0;

  // Amounts are rounded afresh in each node, to fill 30 bits. Adding 1.5 × 2^52 leaves the nearest integer in the low bits.
  const scale = <f64>(1 << 30) / size;
  for (let entry = first, item = items; entry < end; entry += ENTRY_BYTES, item += 8) {
    const amount = <f64>load<i32>(entry, 4) * (load<f64>(entry, 8) - centre) * scale;
    store<i64>(item, (reinterpret<i64>(amount + 6755399441055744.0) << 32) | load<u32>(entry, 4));
  }
  cellBytes = 8;
  meanSum = <f32>((sum * scale) / total);
  gainUnit = total / (scale * scale);
  return 1;
}

export function loadClasses(first: usize, count: i32, classes: i32): i32 {
  enter(first, count);
  const end = entriesEnd;
  const weights = classWeights;
  for (let k = 0; k < classes; k += 4) v128.store(weights + (k << 2), i32x4.splat(0));
  for (let entry = first; entry < end; entry += ENTRY_BYTES) {
    const place = weights + (load<i32>(entry, 8) << 2);
    store<i32>(place, load<i32>(place) + load<i32>(entry, 4));
  }
  let total = 0;
  let slot = 1;
  for (let k = 0; k < classes; k++) {
    const classWeight = load<i32>(weights + (k << 2));
    store<i32>(slotOfClass + (k << 2), slot << 2);
    store<f32>(totals + (slot << 2), <f32>classWeight);
    total += classWeight;
    slot += <i32>(classWeight > 0);
  }
  store<f64>(report, (weight = total));
  if (slot == 2) return 0;

  store<f32>(totals, <f32>total);
  v128.store(totals + (slot << 2), f32x4.splat(0));
  for (let entry = first, item = items, slots = slotOfClass; entry < end; entry += ENTRY_BYTES, item += 8) {
    store<i32>(item, load<i32>(entry, 4));
    store<i32>(item, load<i32>(slots + (load<i32>(entry, 8) << 2)), 4);
  }
  cellBytes = ((slot << 2) + 15) & ~15;
  gainUnit = total;
  return slot - 1;
}

/** These loops only fetch, so that their cache misses overlap. */
function fetchBins(codes: usize, shift: i32, offset: i32): void {
  const end = entriesEnd;
  let to = trialBins;
  if (shift < 0) {
    for (let entry = entries; entry < end; entry += ENTRY_BYTES) store<u8>(to++, load<u8>(codes + load<u32>(entry)));
    return;
  }
  for (let entry = entries; entry < end; entry += ENTRY_BYTES) {
    const code = <i32>load<u16>(codes + (load<u32>(entry) << 1));
    // The mask keeps missing cells in bin 0.
    store<u8>(to++, ((code + offset) >> shift) & (-code >> 31));
  }
}

function fillCells(): void {
  const end = trialBins + (entriesEnd - entries) / ENTRY_BYTES;
  const histogram = cells;
  const marks = touched;
  const width = cellBytes;
  if (width == 8) {
    for (let from = trialBins, item = items; from < end; from++, item += 8) {
      const bin = <usize>load<u8>(from);
      store<i64>(histogram + (bin << 3), load<i64>(histogram + (bin << 3)) + load<i64>(item));
      store<u8>(marks + bin, 255);
    }
    return;
  }
  for (let from = trialBins, item = items; from < end; from++, item += 8) {
    const bin = <usize>load<u8>(from);
    const cell = histogram + bin * width;
    const sum = cell + load<u32>(item, 4);
    const amount = load<i32>(item);
    store<i32>(cell, load<i32>(cell) + amount);
    store<i32>(sum, load<i32>(sum) + amount);
    store<u8>(marks + bin, 255);
  }
}

/** Lists the touched bins in ascending order, so that a small node visits no others. */
function listBins(binCount: i32): i32 {
  const order = trialOrder;
  let used = 0;
  for (let first = 0; first < binCount; first += 64) {
    const marks = touched + first;
    const low = <u32>(i8x16.bitmask(v128.load(marks)) | (i8x16.bitmask(v128.load(marks, 16)) << 16));
    const high = <u32>(i8x16.bitmask(v128.load(marks, 32)) | (i8x16.bitmask(v128.load(marks, 48)) << 16));
    let bits = ((<u64>high) << 32) | low;
    const end = used + <i32>popcnt(bits);
    // Four at a time, even past the last one: a loop of one or two turns is easier to predict.
    do {
      store<u8>(order + used, first + <i32>ctz(bits));
      store<u8>(order + used, first + <i32>ctz((bits &= bits - 1)), 1);
      store<u8>(order + used, first + <i32>ctz((bits &= bits - 1)), 2);
      store<u8>(order + used, first + <i32>ctz((bits &= bits - 1)), 3);
      bits &= bits - 1;
      used += 4;
    } while (bits);
    used = end;
  }
  return used;
}

/** Orders levels by the mean of one sum. With a single sum, the best subset is then a prefix (Fisher, 1958). */
function sortBins(used: i32, slot: i32): void {
  const order = trialOrder;
  const keys = running;
  for (let i = 0; i < used; i++) {
    const bin = load<u8>(order + i);
    const cell = cells + bin * cellBytes;
    const key = <f32>load<i32>(cell + (slot << 2)) / <f32>load<i32>(cell);
    let place = i;
    for (; place > 0 && load<f32>(keys + ((place - 1) << 2)) > key; place--) {
      store<f32>(keys + (place << 2), load<f32>(keys + ((place - 1) << 2)));
      store<u8>(order + place, load<u8>(order + place - 1));
    }
    store<f32>(keys + (place << 2), key);
    store<u8>(order + place, bin);
  }
}

/** Writes the weight on the left of each cut, and the first sum there, to `running`. */
function accumulate(order: usize, cuts: i32): void {
  const histogram = cells;
  const width = cellBytes;
  let sums: i64 = 0;
  let to = running;
  for (const end = order + cuts; order < end; order++, to += 8)
    store<i64>(to, (sums += load<i64>(histogram + load<u8>(order) * width)));
}

/** Writes each cut's squared excesses to `squares`, in four parts. Slot 0, the weight, has no excess. */
function squareExcesses(order: usize, cuts: i32): void {
  const width = cellBytes;
  const end = order + cuts;
  for (let slots: usize = 0; slots < width; slots += 16) {
    const histogram = cells + slots;
    const means = f32x4.div(v128.load(totals + slots), f32x4.splat(<f32>weight));
    const kept = i32x4.splat(slots ? -1 : 0);
    let sums = i32x4.splat(0);
    for (let from = order, left = running, to = squares; from < end; from++, left += 8, to += 16) {
      sums = i32x4.add(sums, v128.load(histogram + load<u8>(from) * width));
      const excess = f32x4.sub(
        f32x4.convert_i32x4_s(sums),
        f32x4.mul(means, f32x4.convert_i32x4_s(v128.load32_splat(left))),
      );
      v128.store(to, f32x4.add(v128.and(v128.load(to), kept), f32x4.mul(excess, excess)));
    }
  }
}

/** The sums of each two neighbouring lanes of `a`, then of `b`. */
function addPairs(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** Tries a cut after each bin from `start` on but the last, four at a time. Bins before `start` are on the right. */
function tryCuts(start: i32, used: i32): bool {
  const cuts = used - 1 - start;
  const oneSum = cellBytes == 8;
  accumulate(trialOrder + start, cuts);
  if (!oneSum) squareExcesses(trialOrder + start, cuts);
  const all = i32x4.splat(weight);
  const mean = f32x4.splat(meanSum);
  // A gain's last eight bits give way to the cut's place, counted down, so that one integer maximum finds both.
  const beyond = i32x4.splat(BINS - 1 - cuts);
  let places = i32x4(BINS - 1, BINS - 2, BINS - 3, BINS - 4);
  let best = i32x4.splat(0);
  for (let at = running, end = running + (cuts << 3), parts = squares; at < end; at += 32, parts += 64) {
    const left = v128.shuffle<i32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
    const leftWeight = f32x4.convert_i32x4_s(left);
    let spread: v128;
    if (oneSum) {
      const leftSum = f32x4.convert_i32x4_s(v128.shuffle<i32>(v128.load(at), v128.load(at, 16), 1, 3, 5, 7));
      const excess = f32x4.sub(leftSum, f32x4.mul(mean, leftWeight));
      spread = f32x4.mul(excess, excess);
    } else
      spread = addPairs(
        addPairs(v128.load(parts), v128.load(parts, 16)),
        addPairs(v128.load(parts, 32), v128.load(parts, 48)),
      );
    const gains = f32x4.div(spread, f32x4.mul(leftWeight, f32x4.convert_i32x4_s(i32x4.sub(all, left))));
    best = i32x4.max_s(
      best,
      v128.and(v128.or(v128.and(gains, i32x4.splat(-BINS)), places), i32x4.gt_s(places, beyond)),
    );
    places = i32x4.sub(places, i32x4.splat(4));
  }
  best = i32x4.max_s(best, v128.shuffle<i32>(best, best, 2, 3, 0, 1));
  const found = i32x4.extract_lane(i32x4.max_s(best, v128.shuffle<i32>(best, best, 1, 0, 3, 2)), 0);
  if ((found & -BINS) <= bestGain) return false;
  const cut = ~found & (BINS - 1);
  bestGain = found & -BINS;
  bestStart = start;
  bestPlace = start + cut;
  bestUsed = used;
  bestLeftWeight = load<i32>(running + (cut << 3));
  return true;
}

function clearCells(used: i32): void {
  const histogram = cells;
  const marks = touched;
  const width = cellBytes;
  const end = trialOrder + used;
  for (let first: usize = 0; first < <usize>BINS; first += 64) {
    v128.store(marks + first, i32x4.splat(0));
    v128.store(marks + first, i32x4.splat(0), 16);
    v128.store(marks + first, i32x4.splat(0), 32);
    v128.store(marks + first, i32x4.splat(0), 48);
  }
  // With cells of eight bytes this also clears the next one, which does no harm.
  for (let slots: usize = 0; slots < width; slots += 16) {
    for (let from = trialOrder; from < end; from++)
      v128.store(histogram + load<u8>(from) * width + slots, i32x4.splat(0));
  }
}

export function tryColumn(codes: usize, shift: i32, offset: i32, binCount: i32, sortSlot: i32): i32 {
  fetchBins(codes, shift, offset);
  fillCells();
  const used = listBins(binCount);
  let better = false;
  if (used > 1) {
    if (sortSlot) sortBins(used, sortSlot);
    better = tryCuts(0, used);
    if (!sortSlot && used > 2 && load<u8>(trialOrder) == 0 && tryCuts(1, used)) better = true;
  }
  clearCells(used);
  if (!better) return used > 1 ? 0 : -1;
  const bins = bestBins;
  const order = bestOrder;
  bestBins = trialBins;
  bestOrder = trialOrder;
  trialBins = bins;
  trialOrder = order;
  return 1;
}

export function divide(): i32 {
  const ways = wayOfBin;
  // Where the node has no missing cells, those that come later follow most of its rows.
  store<u8>(ways, <i32>(2 * <i64>bestLeftWeight < weight));
  for (let place = 0, order = bestOrder, last = bestPlace, used = bestUsed; place < used; place++)
    store<u8>(ways + load<u8>(order + place), <i32>(place > last));
  if (bestStart == 1) store<u8>(ways, 1);
  store<f64>(report, <f64>reinterpret<f32>(bestGain) * gainUnit, 16);
  store<f64>(report, load<u8>(bestOrder + bestPlace), 24);
  store<f64>(report, load<u8>(bestOrder + bestPlace, 1), 32);

  // An entry is written to both sides and only one moves on, so there is no branch to mispredict.
  let left = entries;
  let right = spare;
  for (let entry = entries, end = entriesEnd, bin = bestBins; entry < end; entry += ENTRY_BYTES, bin++) {
    const moved = v128.load(entry);
    const step = <usize>load<u8>(ways + load<u8>(bin)) * ENTRY_BYTES;
    v128.store(left, moved);
    v128.store(right, moved);
    right += step;
    left += ENTRY_BYTES - step;
  }
  for (let from = spare, to = left; from < right; from += ENTRY_BYTES, to += ENTRY_BYTES)
    v128.store(to, v128.load(from));
  return <i32>((left - entries) / ENTRY_BYTES);
}
