import type { Task } from '$shared/analysis';
import { metricsOf, rankingMetric, usualMetrics, type Metric } from '$shared/metrics';
import type { Study } from '$shared/results';
import type { Choice } from './columns';

/** The table's columns where the user has changed them. They outlast the screen. */
const byTask = $state<Partial<Record<Task, Choice[]>>>({});

export const usualColumns = (study: Study): Choice[] => [...usualMetrics(study), 'gap', 'seconds', 'bytes'];

/** The figure that ranks the models is always among them. */
export const chosenColumns = (study: Study): Choice[] => [
  rankingMetric(study),
  ...(byTask[study.task] ?? usualColumns(study)),
];

export const chosenMetrics = (study: Study, columns = chosenColumns(study)): Metric[] =>
  metricsOf(study).filter((metric) => columns.includes(metric));

export function chooseColumn(study: Study, choice: Choice, shown: boolean): void {
  const others = chosenColumns(study).filter((other) => other !== choice && other !== rankingMetric(study));
  byTask[study.task] = shown ? [...others, choice] : others;
}
