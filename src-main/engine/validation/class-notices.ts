// What the user should know about classes that are judged without having been learned.
import { someOf } from '$shared/format';
import type { Scheme } from '$shared/schemes';
import type { SplitTally } from './splits';

const NAMED_CLASSES = 5;

const naming = (classes: string[], message: (names: string) => string): string[] =>
  classes.length > 0 ? [message(someOf(classes, NAMED_CLASSES))] : [];

export const onlyTested = (classes: string[], inFile: boolean): string[] =>
  naming(classes, (names) => {
    const where = inFile ? 'the test file has' : 'the test rows have';
    return `Classes that only ${where} (${names}) cannot be predicted, and count as errors.`;
  });

/** A class with fewer learning rows is missing from some held-out sets. The health findings name those. */
export const enoughRows = (scheme: Scheme, splits: number): number =>
  scheme.kind === 'random' ? Math.max(2, Math.round(1 / scheme.share)) : splits;

/** `counts` are the learning rows of each class. */
export function hardToValidate(classes: string[], counts: Int32Array, scheme: Scheme, splits: SplitTally[]): string[] {
  const enough = enoughRows(scheme, splits.length);
  const unlearned = classes.filter(
    (_, k) => counts[k] >= enough && splits.some(({ kept, heldOut }) => heldOut[k] > 0 && kept[k] === 0),
  );
  return naming(
    unlearned,
    (names) => `Classes that a split holds out without having learned them (${names}) count as errors in that split.`,
  );
}
