import { existsSync } from 'node:fs';
import { InputError } from '$shared/errors';
import type { ReportData, ReportRequests } from '$shared/report';
import { checkOutput } from '../../io/files';
import { renderReport, writeReport } from '../../io/report';
import { UNLESS_SLOW, type Jobs } from '../jobs';
import type { Project } from '../project';
import { pickedOf } from '../project/model-list';
import { reportData, reportedCurves } from '../project/report-data';
import { offerToPrint } from '../runtime/page-files';

export function reportRequests(jobs: Jobs, project: () => Project, changed: () => void): ReportRequests {
  return {
    setReport(change) {
      project().reportChoices = { ...project().reportChoices, ...change };
      changed();
    },
    reportData: () => reportOf(project(), jobs),
    async saveReport(path, format) {
      const reported = project();
      await checkOutput(path, inputsOf(reported));
      await writeReport(path, format, await reportOf(reported, jobs), reported.reportChoices);
    },
    async reportToPrint() {
      const reported = project();
      return offerToPrint(await renderReport(await reportOf(reported, jobs), reported.reportChoices));
    },
  };
}

async function reportOf(project: Project, jobs: Jobs): Promise<ReportData> {
  const { present, summary: table } = project.ready();
  const { comparison, added, checkup, searching } = project;
  const { study } = comparison;
  const current = comparison.current(present.key);
  if (!study || current.length === 0)
    throw new InputError('There are no current results to report. Run the models first.');
  const models = current.map((model) => {
    const { name, kind, shape, outcome } = model;
    return { name, kind, ...(shape && { shape }), ...pickedOf(model), result: outcome!.result, tree: outcome!.tree };
  });
  const sweeps = comparison.sweeps.forReport(present, current);
  const views = added.forReport();
  const { fileName } = project.openTable().state;
  const sources = current.map(({ id }) => project.modelSource(id));
  const findings = await checkup.settled();
  const curves = await reportedCurves(study, models[0].result, (views) =>
    jobs.ask('Making the report', (job) => job.call('curves', job.id, sources, views), UNLESS_SLOW),
  );
  const search = searching.state(present.key) ?? undefined;
  const { design } = present.analysis;
  return reportData({ search, fileName, table, design, study, findings, models, curves, sweeps, views });
}

/** The data may be a workbook too. A saved project's may have gone. */
function inputsOf(project: Project): string[] {
  const { test } = project.state().design;
  return [project.openTable().path, ...(test.kind === 'file' ? [test.path] : [])].filter((path) => existsSync(path));
}
