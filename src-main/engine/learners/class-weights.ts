import { vectorOf } from '$shared/by-class';
import { classWeights } from '$shared/learners/class-weights';
import { defineTask } from '../run';
import { classNamesOf, type Dataset } from '../table/dataset';
import { cellAt, toBlocks } from '../table/table';
import { targetMean } from '../table/target';
import type { Learner } from './learner';

/** Without `factors`, the classes are given equal total weights. */
const weighTask = defineTask('classWeights', ({ data, factors }: { data: Dataset; factors: number[] | null }) => {
  const { rows, target, weights } = data;
  factors ??= targetMean(data).map((share) => 1 / share);
  const weighted = new Float64Array(rows.at(-1)! + 1);
  for (const row of rows) weighted[row] = factors[cellAt(target, row)] * (weights ? cellAt(weights, row) : 1);
  return toBlocks(weighted);
});

/** Turns the `classWeights` setting into row weights, so that a learner need know only those. */
export function withClassWeights<Settings extends { classWeights: string }>(
  learner: Learner<Settings>,
): Learner<Settings> {
  return {
    ...learner,
    tasks: [...learner.tasks, weighTask],
    async fit(request, run) {
      const { data, settings } = request;
      if (data.classes === 0 || settings.classWeights === classWeights.initial) return learner.fit(request, run);
      const factors = vectorOf(classWeights.label, settings.classWeights, classNamesOf(data));
      const weights = await run.spawn(weighTask, { data: { ...data, features: [] }, factors });
      return learner.fit({ ...request, data: { ...data, weights }, judgedOn: data }, run);
    },
  };
}
