import type { MissingStep, OrderStep, Step } from '$shared/shaping';
import { editImportOptions } from '../../edits';
import { app, attempt } from '../../store.svelte';

export const currentSteps = (): Step[] => app.data?.options.steps ?? [];

export function setSteps(steps: Step[]): void {
  void attempt(editImportOptions({ ...app.data?.options, steps: steps.length > 0 ? steps : undefined }));
}

export const addSteps = (...steps: Step[]): void => setSteps([...currentSteps(), ...steps]);

/** A place past the end adds the step, and no step removes the one that is there. */
export const putStep = (place: number, ...step: Step[]): void => setSteps(currentSteps().toSpliced(place, 1, ...step));

type ColumnStep = MissingStep | OrderStep;

export const stepOf = <Kind extends ColumnStep['kind']>(
  kind: Kind,
  column: string,
): Extract<ColumnStep, { kind: Kind }> | undefined =>
  currentSteps().findLast(
    (step): step is Extract<ColumnStep, { kind: Kind }> => step.kind === kind && step.column === column,
  );

/**
 * A column has one order and one list of missing marks. Formulas should see them, so they go before the first that
 * reads the column, but after any merge, whose names they may use.
 */
export function withColumnStep(steps: Step[], step: ColumnStep): Step[] {
  const about = (other: Step, kind: Step['kind']): boolean =>
    other.kind === kind && 'column' in other && other.column === step.column;
  const others = steps.filter((other) => !about(other, step.kind));
  const readers = (app.data?.summary?.steps ?? [])
    .filter(({ uses }) => uses.includes(step.column))
    .flatMap((report) => ('formula' in report.step ? [report.step.formula] : []));
  const merged = others.findLastIndex((other) => about(other, 'merge'));
  const reader = others.findIndex(
    (other, place) => place > merged && 'formula' in other && readers.includes(other.formula),
  );
  return others.toSpliced(reader < 0 ? others.length : reader, 0, step);
}
