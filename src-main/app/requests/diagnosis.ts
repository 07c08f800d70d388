import type { DiagnosisQuestions, JudgedModel } from '$shared/diagnosis';
import { InputError } from '$shared/errors';
import type { Jobs } from '../jobs';

const QUIETLY = { hiddenForMilliseconds: 700 };

export function diagnosisQuestions(jobs: Jobs, sourceOf: (modelId: string) => JudgedModel): DiagnosisQuestions {
  return {
    async curves(ids, view) {
      const models = ids.map(sourceOf);
      const answers = await jobs.ask('Drawing curves', (job) => job.call('curves', job.id, models, [view]), QUIETLY);
      return answers.map(([curves]) => {
        if (!curves) throw new InputError('One of these models has not predicted those rows.');
        return curves;
      });
    },
    subgroups(ids, set, column) {
      const models = ids.map(sourceOf);
      return jobs.ask('Comparing subgroups', (job) => job.call('subgroups', job.id, models, set, column), QUIETLY);
    },
    chosenRows(id, ...rest) {
      const model = sourceOf(id);
      return jobs.ask('Finding rows', (job) => job.call('chosenRows', job.id, model, ...rest), QUIETLY);
    },
  };
}
