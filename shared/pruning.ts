import type { PruningStep } from './results';

/** The smallest tree within so many standard errors of the lowest error; the largest where there are no estimates. */
export function chooseStep(steps: PruningStep[], standardErrors: number): number {
  const errors = steps.flatMap(({ cvError }) => cvError ?? []);
  if (errors.length === 0) return steps.length - 1;
  const best = errors.reduce((lowest, error) => (error.value < lowest.value ? error : lowest));
  return errors.findIndex(({ value }) => !(value > best.value + standardErrors * best.standardError));
}
