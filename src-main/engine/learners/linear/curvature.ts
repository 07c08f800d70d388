import { factorise, type Cholesky } from '../../algebra/cholesky';
import { addMultiple } from '../../algebra/vectors';
import { sharedArray } from '../../memory';
import { defineTask } from '../../run';

/** Half of `strengths[term]` times the square of each coefficient is added to the loss. */
export interface Penalty {
  strengths: Float64Array;
  scores: number;
}

/**
 * How the penalty ties two scores. Among three classes or more it bears on each class's distance from the mean of all,
 * so that it does not matter which is the reference.
 */
export const tie = (scores: number, first: number, second: number): number =>
  +(first === second) - (scores > 1 ? 1 / (scores + 1) : 0);

export function total(parts: Float64Array[]): Float64Array {
  const sums = sharedArray('f64', parts[0].length);
  for (const part of parts) addMultiple(sums, 1, part);
  return sums;
}

/** The curvature between all parameters, from that of each pair of classes. */
function joinPairs(pairs: Float64Array, width: number, scores: number): Float64Array {
  const size = width * scores;
  const joined = sharedArray('f64', size * size);
  for (let high = 0, start = 0; high < scores; high++) {
    for (let low = -1; low < high; low++, start += width * width) {
      for (let i = 0; i < width; i++) {
        for (let j = 0; j < width; j++) {
          const cell = pairs[start + Math.max(i, j) * width + Math.min(i, j)];
          joined[(high * width + i) * size + high * width + j] += cell;
          if (low < 0) continue;
          joined[(low * width + i) * size + low * width + j] += cell;
          joined[(high * width + i) * size + low * width + j] -= cell;
        }
      }
    }
  }
  return joined;
}

/** Factors the curvature of the penalised loss. The terms that are `dropped` stay at zero. */
export const factorTask = defineTask(
  'linear.factor',
  (input: { parts: Float64Array[]; penalty: Penalty; dropped: boolean[] }, context): Cholesky => {
    const { strengths, scores } = input.penalty;
    const width = strengths.length;
    const size = width * scores;
    const matrix = scores === 1 ? total(input.parts) : joinPairs(total(input.parts), width, scores);
    for (let high = 0; high < scores; high++)
      for (let low = 0; low <= high; low++)
        for (let term = 0; term < width; term++)
          matrix[(high * width + term) * size + low * width + term] += strengths[term] * tie(scores, high, low);
    return factorise(matrix, size, (parameter) => input.dropped[parameter % width], context);
  },
);
