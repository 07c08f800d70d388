import type { ModelResult, Study } from '$shared/results';

export type RowSet = 'learning' | 'cv' | 'test';

export const ROW_SETS: Record<RowSet, { label: string; help: string }> = {
  learning: { label: 'Learning', help: 'The rows that the model was fitted on. These figures flatter it.' },
  cv: { label: 'Cross-validation', help: 'Each learning row, predicted by a model that was fitted without it.' },
  test: { label: 'Test', help: 'Rows held back from all fitting and choosing.' },
};

export const rowSetsOf = (study: Study): RowSet[] =>
  study.testRows > 0 ? ['learning', 'cv', 'test'] : ['learning', 'cv'];

/** A model that searches its learning rows is scored on only some of them. */
export const isSample = (set: RowSet, { learning }: ModelResult, study: Study): boolean =>
  set === 'learning' && learning.rows < study.learningRows;
