import type { Equation } from '$shared/linear';
import { whiten, type Cholesky } from '../../algebra/cholesky';
import { twoSidedP } from '$shared/distributions';
import { dot } from '../../algebra/vectors';
import { defineTask } from '../../run';
import type { Response } from './problem';
import type { Reading } from './terms';

interface Input {
  point: Float64Array;
  response: Response;
  parts: Reading['parts'][];
  dropped: boolean[];
  /** The parameters' covariance is `dispersion` times the inverse of the curvature. */
  spread?: { curvature: Cholesky; dispersion: number; freedom: number };
}

/** A coefficient in the columns' own units is a sum of multiples of the fitted ones, which gives its variance too. */
export const equationsTask = defineTask('linear.equations', (input: Input, context): Equation[] => {
  const { point, response, parts, dropped, spread } = input;
  const width = parts.length;
  const sources = parts.map((): Reading['parts'] => []);
  parts.forEach((own, term) => {
    if (!dropped[term]) for (const [to, factor] of own) sources[to].push([term, factor]);
  });

  return (response.present.length > 0 ? response.present.slice(1) : [0]).map((code, score) => {
    const estimates = sources.map((own, term) => {
      const sum = own.reduce((sum, [from, factor]) => sum + factor * point[score * width + from], 0);
      return own.length > 0 ? response.spread * sum + (term === 0 ? response.centre : 0) : null;
    });
    if (!spread) return { class: code, estimates };
    const standardErrors = sources.map((own) => {
      context.advance(0);
      const multiples = new Float64Array(point.length);
      for (const [from, factor] of own) multiples[score * width + from] = factor;
      whiten(spread.curvature, multiples);
      return own.length > 0 ? response.spread * Math.sqrt(spread.dispersion * dot(multiples, multiples)) : null;
    });
    const pValues = standardErrors.map((error, term) =>
      error ? twoSidedP(estimates[term]! / error, spread.freedom) : null,
    );
    return { class: code, estimates, standardErrors, pValues };
  });
});
