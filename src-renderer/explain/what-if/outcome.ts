import { hasTwoClasses, positiveOf, seenFrom } from '$shared/decisions';
import { intervalAt } from '$shared/intervals';
import type { ModelResult, Study } from '$shared/results';
import type { OpenRow, RowPrediction, WhatIf } from '$shared/what-if';

export interface ModelOutcome {
  id: string;
  name: string;
  own: RowPrediction;
  changed: RowPrediction;
  /** Around the changed row's prediction. */
  interval?: [number, number];
  /** Of two classes: on the probability of the class that is shown. */
  threshold?: number;
}

/** All that is drawn of a changed row, as plain data. */
export interface Outcome extends Pick<OpenRow, 'row' | 'actual' | 'part'> {
  target: string;
  /** Empty for a number. */
  classes: string[];
  /** The class whose probability is given; 0 for a number. */
  shown: number;
  /** What the scale spans at least. */
  span: [number, number];
  level: number;
  hasCosts: boolean;
  models: ModelOutcome[];
  changes: { column: string; from: string; to: string }[];
  /** Says how the row has left the training range, if it has. */
  flag: string | null;
}

/** Of two classes the positive one; of more, the row's own. */
export function firstClass(study: Study, actual: OpenRow['actual']): number {
  if (hasTwoClasses(study)) return positiveOf(study);
  return Math.max(0, study.classes.slice(0, study.learnedClasses).indexOf(String(actual)));
}

export function modelOutcome(
  { id, name, result: { intervals, decision } }: { id: string; name: string; result: ModelResult },
  { own, changed }: WhatIf['predictions'][number],
  { shown, level }: Pick<Outcome, 'shown' | 'level'>,
): ModelOutcome {
  const rule = intervals?.find(({ rule }) => rule.level === level)?.rule;
  return {
    id,
    name,
    own,
    changed,
    ...(rule && { interval: intervalAt(rule, changed.outputs[0]) }),
    ...(decision?.threshold !== undefined && { threshold: seenFrom(shown, decision.threshold) }),
  };
}

export function readingOf({ classes, shown, level, hasCosts, models }: Outcome): string {
  const dots = 'The ring is the row as it is, and the dot the row as changed.';
  if (classes.length === 0) {
    const band = ` The band is an interval meant to hold ${Math.round(100 * level)}% of actual values.`;
    return `${dots} The dashed line is the actual value.${models.some(({ interval }) => interval) ? band : ''}`;
  }
  const costs = hasCosts ? ' The project’s costs have a say in the class that is predicted.' : '';
  if (classes.length === 2) return `${dots} Right of its tick, a model predicts ${classes[shown]}.${costs}`;
  return `Each bar is shared among the classes by probability: the thin one for the row as it is, the thick one as changed.${costs}`;
}
