import { placeOf, sortedNumbers } from '../table/sort';

export interface Ranks {
  /** Ascending. */
  distinct: Float64Array;
  /** By value: its place in `distinct`, or -1 where it is missing. */
  places: Int32Array;
}

export function ranksOf(values: Float64Array): Ranks {
  const distinct = sortedNumbers(values).filter((value, place, sorted) => value !== sorted[place - 1]);
  const places = new Int32Array(values.length);
  for (let i = 0; i < values.length; i++) places[i] = Number.isNaN(values[i]) ? -1 : placeOf(values[i], distinct);
  return { distinct, places };
}

/** By distinct value: the amounts of those that have it, added up. */
export function totalsOf({ distinct, places }: Ranks, amountOf: (index: number) => number): Float64Array {
  const totals = new Float64Array(distinct.length);
  for (let i = 0; i < places.length; i++) if (places[i] >= 0) totals[places[i]] += amountOf(i);
  return totals;
}

/** Turns amounts, in place, into the share of their sum that has been reached. Gives that sum. */
export function accumulate(amounts: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < amounts.length; i++) amounts[i] = sum += amounts[i];
  for (let i = 0; i < amounts.length; i++) amounts[i] /= sum;
  return sum;
}

/** The greatest value in each of at most `count` bands of about equally many values. Equal values are never parted. */
export function bandEnds(ranks: Ranks, count: number): number[] {
  if (ranks.distinct.length <= count) return [...ranks.distinct];
  const reached = totalsOf(ranks, () => 1);
  accumulate(reached);
  const ends = Array.from({ length: count }, (_, band) => ranks.distinct[placeOf((band + 1) / count, reached)]);
  return [...new Set(ends)];
}

/** A curve of at most this many points is kept whole. */
const WHOLE_CURVE = 300;

/** The places to keep of a curve: its ends, and enough between that each dropped point is near the last kept. */
export function thinned(count: number, isFar: (from: number, to: number) => boolean): number[] {
  const kept = [0];
  for (let place = 1; place < count; place++) {
    if (count <= WHOLE_CURVE || place === count - 1 || isFar(kept.at(-1)!, place + 1)) kept.push(place);
  }
  return kept;
}
