import type { Band, Bounded } from '$shared/diagnosis';
import { betaQuantile, quantile } from '$shared/distributions';
import { CONFIDENCE } from '$shared/metrics';
import { placeOf } from '../table/sort';
import type { Entries } from './entries';

/** What an interval leaves out on each side. */
export const TAIL = (1 - CONFIDENCE) / 2;

/** Weighted sums over some rows, which give their mean and its interval. */
export class Tally {
  count = 0;
  weight = 0;
  private squaredWeight = 0;
  private sum = 0;
  /** Of values and of their squares, under squared weights. */
  private readonly moments = [0, 0];

  /** Values that repeat one another, as the entries of one row do, tell less: `repeats` of them count as one. */
  constructor(private readonly repeats = 1) {}

  add(value: number, weight: number): void {
    this.count++;
    this.weight += weight;
    this.sum += weight * value;
    this.squaredWeight += weight * weight;
    this.moments[0] += weight * weight * value;
    this.moments[1] += (weight * value) ** 2;
  }

  get mean(): number {
    return this.sum / this.weight;
  }

  /** As many equal rows as would give a mean of the same variance (Kish). */
  get rows(): number {
    return Math.max(1, this.weight ** 2 / this.squaredWeight / this.repeats);
  }

  /** That of a ratio of two sums over rows drawn at random; 0 for one row. */
  get standardError(): number {
    const { mean, moments, count } = this;
    const squares = Math.max(0, moments[1] - 2 * mean * moments[0] + mean * mean * this.squaredWeight);
    return count > 1 ? Math.sqrt((this.repeats * squares * count) / (count - 1)) / this.weight : 0;
  }
}

/** Clopper and Pearson's interval, which holds for few rows and rare events too. */
export function shareInterval({ mean, rows }: Tally, tail = TAIL): Bounded {
  const lowest = (share: number): number =>
    share * rows < 1e-3 ? 0 : Math.min(share, betaQuantile(tail, share * rows, (1 - share) * rows + 1));
  return { value: mean, low: lowest(mean), high: 1 - lowest(1 - mean) };
}

export function meanInterval({ mean, rows, standardError }: Tally): Bounded {
  const reach = quantile(1 - TAIL, Math.max(1, rows - 1)) * standardError;
  return { value: mean, low: mean - reach, high: mean + reach };
}

/** The mean outcome in each band of predictions that has rows. `ends` are the bands' upper ends. */
export function bandsOf(
  { weights, repeats }: Entries,
  predictions: Float64Array,
  outcomes: Float64Array,
  ends: number[],
  interval: (tally: Tally) => Bounded,
): Band[] {
  const bands = ends.map(() => ({ from: Infinity, to: -Infinity, sum: 0, tally: new Tally(repeats) }));
  predictions.forEach((prediction, entry) => {
    const band = bands[placeOf(prediction, ends)];
    band.from = Math.min(band.from, prediction);
    band.to = Math.max(band.to, prediction);
    band.sum += weights[entry] * prediction;
    band.tally.add(outcomes[entry], weights[entry]);
  });
  return bands
    .filter(({ tally }) => tally.count > 0)
    .map(({ from, to, sum, tally }) => ({
      from,
      to,
      rows: Math.ceil(tally.count / repeats),
      at: sum / tally.weight,
      found: interval(tally),
    }));
}
