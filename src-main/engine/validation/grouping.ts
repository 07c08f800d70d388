// Folds of rows that may not be parted: those of one group, or of one moment.
import { sequence, sharedArray } from '../memory';
import type { Random } from '../random';
import { outputsOf, type Dataset } from '../table/dataset';
import { distinctValues } from '../table/distinct';
import { gather } from '../table/table';

/** For each group, its places in `keys`. */
function membersOf(keys: Float64Array): Int32Array[] {
  const { values, counts } = distinctValues(keys);
  const places = new Int32Array(keys.length);
  const next = new Map<number, number>();
  let start = 0;
  const members = Array.from(values, (key, group) => {
    next.set(key, start);
    return places.subarray(start, (start += counts[group]));
  });
  keys.forEach((key, place) => {
    const slot = next.get(key)!;
    places[slot] = place;
    next.set(key, slot + 1);
  });
  return members;
}

function shuffledGroups(keys: Float64Array, random: Random): Int32Array[] {
  const members = membersOf(keys);
  return Array.from(random.shuffle(sequence(members.length)), (group) => members[group]);
}

/** Each group goes to the fold that has least of its classes so far, and of those to the smallest. */
export function dealGroups(data: Dataset, keys: Float64Array, folds: number, random: Random): Uint8Array {
  const classOf = data.classes ? gather(data.target, data.rows) : new Float64Array(keys.length);
  const totals = new Float64Array(outputsOf(data));
  for (const k of classOf) totals[k]++;
  const tallies = Array.from({ length: folds }, () => ({ rows: 0, byClass: new Float64Array(totals.length) }));
  const foldOf = sharedArray('u8', keys.length);
  // Large groups go first, so that small ones can even the folds out. Within a factor of two, chance sets the order.
  for (const places of shuffledGroups(keys, random).sort((a, b) => Math.clz32(a.length) - Math.clz32(b.length))) {
    let [best, least] = [0, Infinity];
    for (const [fold, { rows, byClass }] of tallies.entries()) {
      let overlap = 0;
      for (const place of places) overlap += byClass[classOf[place]] / totals[classOf[place]];
      if (overlap < least || (overlap === least && rows < tallies[best].rows)) [best, least] = [fold, overlap];
    }
    tallies[best].rows += places.length;
    for (const place of places) {
      tallies[best].byClass[classOf[place]]++;
      foldOf[place] = best;
    }
  }
  return foldOf;
}

/** Flags whole groups that come to about `share` of the rows: at least one, and never all. The target has no say. */
export function drawGroups(keys: Float64Array, share: number, random: Random): Uint8Array {
  const groups = shuffledGroups(keys, random);
  const drawn: Int32Array[] = [];
  let wanted = share * keys.length;
  for (const places of groups) {
    if (places.length > 2 * wanted || drawn.length === groups.length - 1) continue;
    drawn.push(places);
    wanted -= places.length;
  }
  if (drawn.length === 0) drawn.push(groups.reduce((least, own) => (own.length < least.length ? own : least)));
  const held = new Uint8Array(keys.length);
  for (const places of drawn) for (const place of places) held[place] = 1;
  return held;
}

/**
 * The period of each row, counted back from the latest, which is 0. Each takes `shareOf` the rows that are left, as
 * nearly as ties allow. None is empty while there are moments enough.
 */
export function periodsOf(times: Float64Array, periods: number, shareOf: (period: number) => number): Uint8Array {
  const { values, counts } = distinctValues(times);
  const starts: number[] = [];
  for (let period = 0, moment = values.length, left = times.length; period < periods - 1 && moment > 1; period++) {
    const rest = left * (1 - shareOf(period));
    do left -= counts[--moment];
    while (moment > periods - 1 - period && left - counts[moment - 1] / 2 >= rest);
    starts.push(values[moment]);
  }
  const periodOf = sharedArray('u8', times.length);
  times.forEach((time, place) => {
    while (time < starts[periodOf[place]]) periodOf[place]++;
  });
  return periodOf;
}
