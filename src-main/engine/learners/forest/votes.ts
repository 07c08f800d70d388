import { predictedClass } from '$shared/predicted-class';
import type { Trees } from '../../trees/tree';

/** Makes each leaf, in place, give `say` to its commonest class and nothing to the others. */
export function castVotes({ values }: Trees, classes: number, say = 1): void {
  for (let leaf = 0, first = 0; first < values.length; leaf++, first += classes) {
    const chosen = predictedClass(values, leaf, classes);
    for (let k = 0; k < classes; k++) values[first + k] = k === chosen ? say : 0;
  }
}
