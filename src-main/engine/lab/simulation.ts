import { normalQuantile } from '$shared/distributions';
import type { Simulation } from '$shared/lab/lab';
import { TRUTHS } from '$shared/lab/truths';
import type { Random } from '../random';
import { placesOf, sampleOf } from './fit';
import type { Drawn, Population } from './population';

const CURVE_POINTS = 201;

export const evenly = (count: number, from = 0, to = 1): Float64Array =>
  Float64Array.from({ length: count }, (_, place) => from + ((to - from) * place) / (count - 1));

/** Where a fit is drawn. */
export const curveBetween = (from: number, to: number): Float64Array => evenly(CURVE_POINTS, from, to);

export const uniform = (count: number, random: Random): Float64Array =>
  Float64Array.from({ length: count }, () => random.next());

/** Half of the generator's step keeps the share above 0, whose quantile is infinite. */
export const withNoise = (values: Float64Array, deviation: number, random: Random): Float64Array =>
  values.map((value) => value + deviation * normalQuantile(random.next() + 2 ** -33));

export function simulated({ truth, noise, spacing }: Simulation): Population & { x: Float64Array } {
  const { at } = TRUTHS[truth];
  const x = curveBetween(0, 1);
  return {
    x,
    judged: placesOf(x),
    actual: x.map(at),
    draw(rows, random): Drawn {
      const own = spacing === 'even' ? evenly(rows) : uniform(rows, random);
      const y = withNoise(own.map(at), noise, random);
      return { data: sampleOf(placesOf(own), y), x: own, y };
    },
  };
}
