import { sharesOf } from '$shared/numbers';
import type { Linear } from '../../model/linear';
import { termCount } from '../../prepare/preparation';

/**
 * Each feature's share of the standard deviations of what the features add to the scores. The terms are standardised, and
 * a number is uncorrelated with its missing flag, so only a category's levels, which exclude each other, need more than
 * their squares. Principal components mix all the features, and leave none of them an importance.
 */
export function importanceOf(
  { preparation, intercepts, coefficients }: Linear,
  features: number,
): number[] | undefined {
  const { codings, centres, scales, width, loadings } = preparation;
  if (loadings) return undefined;
  const spreads = Array<number>(features).fill(0);
  let first = 0;
  for (const coding of codings) {
    const end = first + termCount(coding);
    let variance = 0;
    for (let score = 0; score < intercepts.length; score++) {
      let mean = 0;
      for (let term = first; term < end; term++) {
        const coefficient = coefficients[score * width + term];
        const share = centres[term];
        if (coding.kind === 'number') variance += coefficient ** 2;
        else {
          variance += share * (coefficient / scales[term]) ** 2;
          mean += (share * coefficient) / scales[term];
        }
      }
      variance -= mean ** 2;
    }
    spreads[coding.feature] = Math.sqrt(Math.max(0, variance));
    first = end;
  }
  return sharesOf(spreads);
}
