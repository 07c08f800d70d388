import type { Task } from './analysis';
import type { LearnerKind } from './learners';
import { TASK_METRICS } from './metrics';
import type { ModelResult } from './results';
import type { Shape } from './studio';

export interface Contender {
  name: string;
  kind: LearnerKind;
  shape?: Shape;
  result: ModelResult;
}

/** Best first, by cross-validation alone: the test rows steer no choice, and edited trees are left out. */
export function ranked<T extends Contender>(models: T[], task: Task): T[] {
  const [first, second] = TASK_METRICS[task];
  const gap = (a: T, b: T, metric: typeof first): number =>
    (a.result.cv?.metrics[metric]?.value ?? 0) - (b.result.cv?.metrics[metric]?.value ?? 0);
  return models.filter(({ result }) => result.cv).sort((a, b) => gap(a, b, first) || gap(a, b, second));
}

/** The ranked models, and then those that have no rank. */
export const listed = <T extends Contender>(models: T[], task: Task): T[] => [
  ...ranked(models, task),
  ...models.filter(({ result }) => !result.cv),
];

/** The 97.5% point of Student's t: exact for one and two degrees of freedom, within 1% beyond (Fisher's expansion). */
function criticalT(degrees: number): number {
  return [12.706, 4.303][degrees - 1] ?? 1.96 + 2.372 / degrees + 2.823 / degrees ** 2 + 2.556 / degrees ** 3;
}

/** A paired t-test over the folds at 5%, widened for their overlapping learning rows (Nadeau and Bengio, 2003). */
export function clearlyAhead(leader: ModelResult, other: ModelResult): boolean {
  const gaps = other.foldErrors.map((error, fold) => error - leader.foldErrors[fold]);
  const folds = gaps.length;
  const mean = gaps.reduce((sum, gap) => sum + gap, 0) / folds;
  const variance = gaps.reduce((sum, gap) => sum + (gap - mean) ** 2, 0) / (folds - 1);
  return mean > criticalT(folds - 1) * Math.sqrt(variance * (1 / folds + 1 / (folds - 1)));
}

/** The comparison in one sentence. */
export function verdict(models: Contender[], task: Task): string {
  const [best, ...others] = ranked(models, task);
  if (!best) return '';
  if (others.length === 0) return `${best.name} is the only ${models.length > 1 ? 'ranked ' : ''}model so far.`;
  if (best.kind === 'baseline') return 'No model does better than the baseline.';
  const close = others.filter((other) => !clearlyAhead(best.result, other.result));
  if (close.some(({ kind }) => kind === 'baseline'))
    return `${best.name} is best, but not clearly better than the baseline.`;
  if (close.length === 0) return `${best.name} is best, clearly ahead of ${others[0].name}.`;
  const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(close.map(({ name }) => name));
  return `${best.name} is best, but not clearly ahead of ${names}.`;
}
