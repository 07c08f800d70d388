import type { DiagnosisQuestions, JudgedModel } from '$shared/diagnosis';
import { InputError } from '$shared/errors';
import { UNLESS_SLOW, type Jobs } from '../jobs';

export function diagnosisQuestions(jobs: Jobs, sourceOf: (modelId: string) => JudgedModel): DiagnosisQuestions {
  return {
    async curves(ids, view) {
      const models = ids.map(sourceOf);
      const answers = await jobs.ask(
        'Drawing curves',
        (job) => job.call('curves', job.id, models, [view]),
        UNLESS_SLOW,
      );
      return answers.map(([curves]) => {
        if (!curves) throw new InputError('One of these models has not predicted those rows.');
        return curves;
      });
    },
    subgroups(ids, set, column) {
      const models = ids.map(sourceOf);
      return jobs.ask('Comparing subgroups', (job) => job.call('subgroups', job.id, models, set, column), UNLESS_SLOW);
    },
    chosenRows(id, ...rest) {
      const model = sourceOf(id);
      return jobs.ask('Finding rows', (job) => job.call('chosenRows', job.id, model, ...rest), UNLESS_SLOW);
    },
  };
}
