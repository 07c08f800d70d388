import { basename } from 'node:path';
import { classesByInterest, judgedSets, type Curves, type CurveView } from '$shared/diagnosis';
import type { ReportData } from '$shared/report';
import type { ModelResult, Study } from '$shared/results';
import { version } from '../../../package.json';

const REPORTED = { classes: 10, digits: 6 };

/** Stamps the results with the version and date, and leaves out the test file's folder. */
export function reportData(results: Omit<ReportData, 'version' | 'created'>): ReportData {
  const { design } = results;
  const test = design.test.kind === 'file' ? { ...design.test, path: basename(design.test.path) } : design.test;
  return { ...results, design: { ...design, test }, version, created: new Date().toISOString() };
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
