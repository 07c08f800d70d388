import { someOf } from './format';
import type { LearnerKind } from './learners';
import type { ModelResult, Study } from './results';

const NAMED_CLASSES = 5;

/** A warning if a model gave some class that it learned to no held-out row. The baseline is not meant to tell classes apart. */
export function neverPredicted(kind: LearnerKind, { cv }: ModelResult, study: Study): string[] {
  const confusion = cv?.confusion;
  if (!confusion || kind === 'baseline') return [];
  const missed = study.classes
    .slice(0, study.learnedClasses)
    .filter((_, k) => confusion[k]?.some(Boolean) && confusion.every((predicted) => predicted[k] === 0));
  if (missed.length === 0) return [];
  const [noun, pronoun] = missed.length === 1 ? ['class', 'its'] : ['classes', 'their'];
  return [
    `It never predicted the ${noun} ${someOf(missed, NAMED_CLASSES)} in cross-validation, so all ${pronoun} rows are errors.`,
  ];
}
