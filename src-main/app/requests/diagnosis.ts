import {
  classesByInterest,
  judgedSets,
  type Curves,
  type CurveView,
  type DiagnosisQuestions,
  type JudgedModel,
} from '$shared/diagnosis';
import { InputError } from '$shared/errors';
import type { ReportData } from '$shared/report';
import type { ModelResult, Study } from '$shared/results';
import type { Jobs } from '../jobs';

const QUIETLY = { hiddenForMilliseconds: 700 };
const REPORTED = { classes: 10, digits: 6 };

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

/** Rounding halves the size of the classes' curves. */
export async function reportedCurves(
  study: Study,
  result: ModelResult,
  ask: (views: CurveView[]) => Promise<(Curves | null)[][]>,
): Promise<ReportData['curves']> {
  const positives = classesByInterest(study, result).slice(0, REPORTED.classes);
  const views = judgedSets(study).flatMap((set) => positives.map((positive) => ({ set, positive })));
  const text = JSON.stringify(await ask(views), (_key, value: unknown) => {
    const isShare = study.task === 'classification' && typeof value === 'number' && value < 1;
    return isShare ? Number(value.toPrecision(REPORTED.digits)) : value;
  });
  const byModel = JSON.parse(text) as (Curves | null)[][];
  return views.map((view, place) => ({ ...view, byModel: byModel.map((curves) => curves[place]) }));
}
