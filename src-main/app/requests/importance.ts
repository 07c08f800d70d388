import type { JudgedModel } from '$shared/diagnosis';
import { LONGEST_ROUND_SECONDS, type ImportanceQuestions } from '$shared/importance';
import type { Jobs } from '../jobs';

/** The view shows the rounds' progress itself, so only a fit that has to be made first is listed as a job. */
const QUIETLY = { hiddenForMilliseconds: 1000 * LONGEST_ROUND_SECONDS };

export const importanceQuestions = (jobs: Jobs, sourceOf: (modelId: string) => JudgedModel): ImportanceQuestions => ({
  importance(id, ...rest) {
    const model = sourceOf(id);
    return jobs.ask('Measuring importance', (job) => job.call('importance', job.id, model, ...rest), QUIETLY);
  },
});
