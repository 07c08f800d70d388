import { allOf, anyOf } from './format';
import type { LearnerKind } from './learners';
import { rankingMetric, tieBreaker, type Judged, type Metric } from './metrics';
import { pairedGaps, type Compared, type Gap } from './paired';
import type { ModelResult } from './results';
import type { Shape } from './studio';

export interface Contender {
  name: string;
  kind: LearnerKind;
  shape?: Shape;
  result: ModelResult;
}

/** With more close rivals than this, the sentence counts the rest. */
const NAMED_RIVALS = 3;

/** Best first, by cross-validation alone: the test rows steer no choice, and edited trees are left out. */
export function ranked<T extends Contender>(models: T[], study: Judged): T[] {
  const gap = (a: T, b: T, metric: Metric): number =>
    (a.result.cv?.metrics[metric]?.value ?? 0) - (b.result.cv?.metrics[metric]?.value ?? 0);
  return models
    .filter(({ result }) => result.cv)
    .sort((a, b) => gap(a, b, rankingMetric(study)) || gap(a, b, tieBreaker(study)));
}

/** The ranked models, and then those that have no rank. */
export const listed = <T extends Contender>(models: T[], study: Judged): T[] => [
  ...ranked(models, study),
  ...models.filter(({ result }) => !result.cv),
];

/** How far each ranked model is behind the best, nearest first. The best has no entry, nor has any with one split. */
export function gapsToBest<T extends Contender>(models: T[], study: Compared): Map<T, Gap> {
  const [best, ...others] = ranked(models, study);
  if (!best) return new Map();
  const results = others.map(({ result }) => result);
  return new Map(pairedGaps(best.result, results, study).flatMap((gap, place) => (gap ? [[others[place], gap]] : [])));
}

function namesOf(models: Contender[]): string[] {
  const names = models.map(({ name }) => name);
  if (names.length > NAMED_RIVALS)
    names.splice(NAMED_RIVALS - 1, Infinity, `${models.length - NAMED_RIVALS + 1} others`);
  return names;
}

/** The comparison in one sentence, and a second where a gap is unclear though a smaller one is clear. */
export function verdict(models: Contender[], study: Compared): string {
  const [best, ...others] = ranked(models, study);
  if (!best) return '';
  if (others.length === 0) return `${best.name} is the only ${models.length > 1 ? 'ranked ' : ''}model so far.`;
  if (best.kind === 'baseline') return 'No model does better than the baseline.';
  const gaps = gapsToBest(models, study);
  const close = others.filter((other) => !gaps.get(other)?.clear);
  if (close.length === 0) return `${best.name} is best, clearly ahead of ${others[0].name}.`;
  const doubt = close.some(({ kind }) => kind === 'baseline')
    ? 'better than the baseline'
    : `ahead of ${anyOf(namesOf(close))}`;
  const firstClear = others.findIndex((other) => gaps.get(other)?.clear);
  const erratic = firstClear < 0 ? [] : close.filter((other) => others.indexOf(other) > firstClear);
  const reason =
    erratic.length > 0
      ? ` Its lead over ${allOf(namesOf(erratic))} is larger than its clear lead over ${others[firstClear].name}, but varies more between splits.`
      : '';
  return `${best.name} is best, but not clearly ${doubt}.${reason}`;
}
