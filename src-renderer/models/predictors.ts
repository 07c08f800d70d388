import { toFailure } from '$shared/errors';
import type { ColumnSummary } from '$shared/table';
import { app } from '../store.svelte';

export function plannedPredictors(): ColumnSummary[] {
  const names = new Set(app.plannedStudy?.predictors);
  return app.data?.summary?.columns.filter(({ name }) => names.has(name)) ?? [];
}

/** What a check of a setting against the predictors objects to, if anything. */
export function refusalOf(check: (predictors: ColumnSummary[]) => unknown): string | undefined {
  try {
    if (app.plannedStudy) check(plannedPredictors());
  } catch (refusal) {
    return toFailure(refusal).message;
  }
}
