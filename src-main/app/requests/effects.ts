import type { JudgedModel } from '$shared/diagnosis';
import type { EffectQuestions } from '$shared/effects';
import type { Jobs } from '../jobs';

const QUIETLY = { hiddenForMilliseconds: 2000 };

export const effectQuestions = (jobs: Jobs, sourceOf: (modelId: string) => JudgedModel): EffectQuestions => ({
  dependence(id, ...rest) {
    const model = sourceOf(id);
    return jobs.ask('Averaging predictions', (job) => job.call('dependence', job.id, model, ...rest), QUIETLY);
  },
  interactions(id, ...rest) {
    const model = sourceOf(id);
    return jobs.ask('Measuring interactions', (job) => job.call('interactions', job.id, model, ...rest), QUIETLY);
  },
  fitted(ids, ...rest) {
    const models = ids.map(sourceOf);
    return jobs.ask('Drawing fitted functions', (job) => job.call('fitted', job.id, models, ...rest), QUIETLY);
  },
});
