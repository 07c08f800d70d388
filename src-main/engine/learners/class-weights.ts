import { vectorOf } from '$shared/by-class';
import { classWeights } from '$shared/learners/class-weights';
import { defineTask } from '../run';
import { classNamesOf, type Dataset } from '../table/dataset';
import type { BlockSink } from '../table/sink';
import { cellAt } from '../table/table';
import { targetMean } from '../table/target';
import { derivedColumn, sinkFor } from './budget/derived';
import type { Learner } from './learner';

/** Without `factors`, the classes are given equal total weights. */
const weighTask = defineTask(
  'classWeights',
  ({ data, factors, sink }: { data: Dataset; factors: number[] | null; sink?: BlockSink }) => {
    const { rows, target, weights } = data;
    factors ??= targetMean(data).map((share) => 1 / share);
    return derivedColumn(rows, sink, (row) => factors[cellAt(target, row)] * (weights ? cellAt(weights, row) : 1));
  },
);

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
      const weights = await run.spawn(weighTask, { data: { ...data, features: [] }, factors, sink: sinkFor(request) });
      return learner.fit({ ...request, data: { ...data, weights }, judgedOn: data }, run);
    },
  };
}
