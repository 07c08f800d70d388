/** No pair's chance is taken as nearer than this to 0 or 1. */
export const LEAST_CHANCE = 1e-7;

const chanceOf = (logOdds: number): number =>
  Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, 1 / (1 + Math.exp(-logOdds))));

/** 0 and 1, 0 and 2, … 1 and 2, …: the order of the machines. */
export const pairsOf = <T>(classes: T[]): [T, T][] =>
  classes.flatMap((first, place) => classes.slice(place + 1).map((second): [T, T] => [first, second]));

/**
 * The probabilities whose ratios agree best with those of each pair: the second method of Wu, Lin and Weng (2004).
 * They minimise pᵀQp given Σp = 1, and so are proportional to the solution of (Q + 11ᵀ)p = 1, whose matrix is positive definite.
 */
export class Coupling {
  private readonly matrix: Float64Array;
  private readonly chances: Float64Array;

  constructor(private readonly classes: number) {
    this.matrix = new Float64Array(classes * classes);
    this.chances = new Float64Array(classes);
  }

  /** The log odds of each pair's second class are at `first`, `first + step` and so on. The answer holds until the next call. */
  couple(logOdds: Float64Array, first: number, step: number): Float64Array {
    const { classes, matrix, chances } = this;
    if (classes === 2) {
      chances[0] = 1 - (chances[1] = chanceOf(logOdds[first]));
      return chances;
    }
    for (let i = 0; i < classes; i++) matrix[i * classes + i] = chances[i] = 1;
    for (let i = 0, at = first; i < classes; i++) {
      for (let j = i + 1; j < classes; j++, at += step) {
        const second = chanceOf(logOdds[at]);
        matrix[i * classes + i] += second * second;
        matrix[j * classes + j] += (1 - second) * (1 - second);
        matrix[i * classes + j] = 1 - second * (1 - second);
      }
    }
    // Elimination on the upper triangle, in place: this runs once for every row that is scored.
    for (let i = 0; i < classes; i++) {
      for (let j = i + 1; j < classes; j++) {
        const factor = matrix[i * classes + j] / matrix[i * classes + i];
        for (let k = j; k < classes; k++) matrix[j * classes + k] -= factor * matrix[i * classes + k];
        chances[j] -= factor * chances[i];
      }
    }
    let total = 0;
    for (let i = classes - 1; i >= 0; i--) {
      for (let k = i + 1; k < classes; k++) chances[i] -= matrix[i * classes + k] * chances[k];
      total += chances[i] = Math.max(0, chances[i] / matrix[i * classes + i]);
    }
    for (let i = 0; i < classes; i++) chances[i] /= total;
    return chances;
  }
}
