import { quantile } from '$shared/distributions';
import { CONFIDENCE } from '$shared/metrics';
import type { Estimate, Measure } from '$shared/results';

export function sumOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

export function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return sum;
}

/** How many equal rows would give a mean of the same variance as rows of these weights (Kish). */
export const worthOf = (weights: Float64Array): number => sumOf(weights) ** 2 / sumOfSquares(weights);

/** Rows that were scored, and how far they are independent. */
export interface Sampling {
  rows: number;
  /** By row. Their unit does not matter. */
  weights?: Float64Array;
  /** By row, a number from 0 that is shared by rows that are not independent. */
  groups?: Int32Array;
  /** How many times a row is met, where held-out sets overlap. It counts as one row all the same. */
  repeats?: number;
}

/**
 * Standard errors from a figure's parts: what each row adds to its departure from the truth, to first order. The parts
 * of one group are added up before they are squared.
 */
export class Sample {
  readonly weight: number;
  /** How many independent rows, or groups, of equal weight the sample is worth. */
  readonly worth: number;
  private readonly groupCount: number = 0;
  private readonly inflation: number;
  private critical?: number;

  constructor(readonly sampling: Sampling) {
    const { rows, weights, groups, repeats = 1 } = sampling;
    this.weight = weights ? sumOf(weights) : rows;
    if (groups) {
      this.groupCount = 1 + groups.reduce((most, group) => Math.max(most, group), 0);
      this.worth = worthOf(this.byGroup(groups, weights ?? new Float64Array(rows).fill(1)));
    } else this.worth = (weights ? worthOf(weights) : rows) / repeats;
    const units = groups ? this.worth : rows;
    this.inflation = units > 1 ? ((groups ? 1 : repeats) * units) / (units - 1) : 0;
  }

  errorOfParts(parts: Float64Array): number {
    const { groups } = this.sampling;
    return this.errorOfSquares(sumOfSquares(groups ? this.byGroup(groups, parts) : parts));
  }

  errorOfSquares(squaredParts: number): number {
    return Math.sqrt(squaredParts * this.inflation);
  }

  mean(values: Float64Array): Estimate {
    const { weights } = this.sampling;
    let sum = 0;
    for (let i = 0; i < values.length; i++) sum += weights ? weights[i] * values[i] : values[i];
    const value = sum / this.weight;
    const parts = new Float64Array(values.length);
    for (let i = 0; i < values.length; i++) parts[i] = ((weights ? weights[i] : 1) * (values[i] - value)) / this.weight;
    return { value, standardError: this.errorOfParts(parts) };
  }

  /** Adds an interval to a figure that cannot be negative. It is even on the log scale, as losses are skewed. */
  loss({ value, standardError }: Estimate, most = Infinity): Measure {
    const reach = this.reach();
    if (reach === null) return { value, standardError };
    const factor = value > 0 ? Math.exp((reach * standardError) / value) : 1;
    return { value, standardError, interval: [value / factor, Math.max(value, Math.min(most, value * factor))] };
  }

  /**
   * Adds Wilson's interval to a figure from 0 to 1, over as many trials as would give its standard error. A figure at
   * either end has none, and is taken as the outcome of the `part` of the sample that it is about.
   */
  share(estimate: Estimate, part = 1): Measure {
    const value = Math.min(1, Math.max(0, estimate.value));
    const { standardError } = estimate;
    const reach = this.reach();
    if (reach === null) return { value, standardError };
    const variance = value * (1 - value);
    const pull = reach ** 2 * (variance > 1e-12 ? standardError ** 2 / variance : 1 / (part * this.worth));
    const centre = (value + pull / 2) / (1 + pull);
    const half = Math.sqrt(pull * variance + pull ** 2 / 4) / (1 + pull);
    const interval: Measure['interval'] = [
      Math.min(value, Math.max(0, centre - half)),
      Math.max(value, Math.min(1, centre + half)),
    ];
    return { value, standardError, interval };
  }

  /** How many standard errors an interval reaches. One row, or one group, says nothing of how far others would differ. */
  private reach(): number | null {
    if (this.worth < 1.5) return null;
    const freedom = Math.max(1, this.worth - 1);
    return (this.critical ??= quantile((1 + CONFIDENCE) / 2, freedom > 1000 ? Infinity : freedom));
  }

  private byGroup(groups: Int32Array, values: Float64Array): Float64Array {
    const sums = new Float64Array(this.groupCount);
    for (let i = 0; i < values.length; i++) sums[groups[i]] += values[i];
    return sums;
  }
}

/** With weights, the standard error is that of a ratio of two sums over rows drawn at random. */
export const meanOf = (values: Float64Array, weights?: Float64Array): Estimate =>
  new Sample({ rows: values.length, weights }).mean(values);

/** The standard error counts two more rows of each kind (Agresti and Coull, 1998), so that no errors is not certainty. */
export function shareOf(flags: Float64Array, weights?: Float64Array): Estimate {
  const sample = new Sample({ rows: flags.length, weights });
  const { value } = sample.mean(flags);
  const adjusted = (value * sample.worth + 2) / (sample.worth + 4);
  return { value, standardError: Math.sqrt((adjusted * (1 - adjusted)) / (sample.worth + 4)) };
}

export function rootOf({ value: square, standardError }: Estimate): Estimate {
  const value = Math.sqrt(square);
  return { value, standardError: value > 0 ? standardError / (2 * value) : 0 };
}
