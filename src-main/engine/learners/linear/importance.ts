import { sharesOf, sumOf } from '$shared/numbers';
import { addMultiple, dot } from '../../algebra/vectors';
import { defineTask, partOf, type Run } from '../../run';
import { spacedRows } from '../../table/sample';
import { batchesOf, scoresOf, widthOf, withRows, type Problem } from './problem';
import type { Reading } from './terms';

const MOST_ROWS = 4000;

/**
 * Each feature's share of the standard deviations of what the features add to the scores. An interaction counts half
 * for each of its two. `features` is by parameter of a score.
 */
export const importanceTask = defineTask(
  'linear.importance',
  (input: { problem: Problem; point: Float64Array; features: number[][] }, context): number[] => {
    const { point, features } = input;
    const problem = withRows(input.problem, spacedRows(input.problem.data.rows, MOST_ROWS));
    const [width, scores] = [widthOf(problem), scoresOf(problem)];
    const termsBy = problem.data.features.map((): number[] => []);
    features.forEach((own, term) => own.forEach((feature) => termsBy[feature].push(term)));
    // Among classes, each score is measured from their mean, so that the reference class is like any other.
    const sides = scores > 1 ? scores + 1 : scores;
    const coefficientOf = (side: number, term: number): number => point[side * width + term] ?? 0;
    const means = new Float64Array(width);
    for (let side = 0; scores > 1 && side < scores; side++)
      addMultiple(means, 1 / sides, point.subarray(side * width, (side + 1) * width));

    const sums = new Float64Array(termsBy.length * sides);
    const squares = new Float64Array(termsBy.length);
    let weight = 0;
    for (const { count, values, weights } of batchesOf(problem, context)) {
      const added = new Float64Array(count);
      weight += sumOf(weights);
      termsBy.forEach((terms, feature) => {
        for (let side = 0; terms.length > 0 && side < sides; side++) {
          added.fill(0);
          for (const term of terms)
            addMultiple(
              added,
              (coefficientOf(side, term) - means[term]) / features[term].length,
              values.subarray(term * count, (term + 1) * count),
            );
          sums[feature * sides + side] += dot(added, weights);
          for (let row = 0; row < count; row++) squares[feature] += weights[row] * added[row] * added[row];
        }
      });
    }
    const spreads = Array.from(squares, (square, feature) =>
      Math.sqrt(Math.max(0, square - dot(sums, sums, sides, feature * sides, feature * sides) / weight)),
    );
    return sharesOf(spreads);
  },
);

/** Principal components mix all the features, and leave none of them an importance. */
export async function importanceOf(
  problem: Problem,
  point: Float64Array,
  readings: Reading[],
  run: Run,
): Promise<number[] | undefined> {
  if (problem.basis.preparation.loadings) return undefined;
  return partOf(run, 0).spawn(importanceTask, { problem, point, features: readings.map(({ features }) => features) });
}
