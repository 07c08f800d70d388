import type { JudgedModel } from '$shared/diagnosis';
import type { ReasonsQuestions } from '$shared/reasons';
import type { Jobs } from '../jobs';

const QUIETLY = { hiddenForMilliseconds: 1500 };

export function reasonsQuestions(jobs: Jobs, sourceOf: (modelId: string) => JudgedModel): ReasonsQuestions {
  return {
    rowReasons(id, ...rest) {
      const model = sourceOf(id);
      return jobs.ask('Explaining a row', (job) => job.call('rowReasons', job.id, model, ...rest), QUIETLY);
    },
    reasonsSummary(id, view) {
      const model = sourceOf(id);
      return jobs.ask('Explaining many rows', (job) => job.call('reasonsSummary', job.id, model, view), QUIETLY);
    },
    treePath(id, ...rest) {
      const model = sourceOf(id);
      return jobs.ask('Following a row', (job) => job.call('treePath', job.id, model, ...rest), QUIETLY);
    },
  };
}
